"""One draw from a table or generator, with every roll that it leads to."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solo.dice.notation import is_dice, parse
from solo.dice.roller import Roller
from solo.errors import Refusal
from solo.tables.loops import MAX_DEPTH, Follow, Loops, Place
from solo.tables.model import BRACES, Link, Row, Table, folded, written_range

MAX_DRAWS = 2_000
MAX_TEXT = 100_000
_MAX_GAPS = 200
_MAX_REPEATS = 20
# Past either of these, a loop that could run on is steered to a row that ends it.
_LONG_LOOP_DEPTH = 40
_LONG_LOOP_DRAWS = 300


class Draw(NamedTuple):
    table: str
    text: str
    parts: list[tuple[str, str]]  # a generator's, in order
    aside: str  # every roll made, such as "d6 5"
    notes: list[str]


class Drawing:
    def __init__(self, follow: Follow, roller: Roller) -> None:
        self._follow = follow
        self._roller = roller
        self._notes: list[str] = []
        self._path: list[Place] = []
        self._loops: Loops | None = None
        self._draws = self._length = self._dice = 0

    def draw(self, place: Place, dice: str | None = None, mod: int = 0) -> Draw:
        table = place.table
        if (dice or mod) and not table.rows:
            raise Refusal(f"{table.name} is a generator, with no dice to change. Leave out --with and --mod.")
        if dice and parse(dice).comparison:
            raise Refusal("A table is rolled with a total, not a comparison. Type it like --with 1d8+4.")
        first = len(self._roller.rolls)
        text, parts = self._result(place, (dice or table.dice).strip() + (f"{mod:+}" if mod else ""))
        aside = "; ".join(roll.shown for roll in self._roller.rolls[first:])
        return Draw(table.name, text, parts, aside, list(dict.fromkeys(self._notes)))

    def _result(self, place: Place, dice: str) -> tuple[str, list[tuple[str, str]]]:
        table = place.table
        ending = self._way_out(place) if place in self._path else None
        self._path.append(place)
        if len(self._path) > MAX_DEPTH:
            self._too_much(f"rolls tables more than {MAX_DEPTH} deep")
        parts: list[tuple[str, str]] = []
        if table.rows:
            text = self._row_text(place, ending or self._row(table, dice), dice)
        else:
            known: dict[str, str] = {}
            for name, part in table.parts:
                known[folded(name)] = self._filled(part, place, known)
                parts.append((name, known[folded(name)]))
            text = self._filled(table.text, place, known)
            text = text or ("; " if self._path[1:] else "\n").join(f"{name}: {part}" for name, part in parts)
        self._path.pop()
        return text, parts

    def _checked_loops(self, place: Place) -> Loops:
        self._loops = self._loops or Loops(self._path[:1], self._follow)
        if not self._loops.endings(place):
            self._loops = Loops([*self._path, place], self._follow)  # --mod can reach rows the dice can't.
        if not self._loops.endings(place):
            raise Refusal(self._loops.fault(place))
        return self._loops

    def _way_out(self, place: Place) -> Row | None:
        endings = self._checked_loops(place).endings(place)
        if len(self._path) < _LONG_LOOP_DEPTH and self._draws < _LONG_LOOP_DRAWS:
            return None
        self._notes.append(f"{place.table.name} kept coming round, so a row that ends it was picked")
        return self._roller.random.choice(endings)

    def _row(self, table: Table, dice: str) -> Row:
        for _ in range(_MAX_GAPS):
            total = self._roll(dice)
            if row := _covering(table.rows, total):
                return row
            low, high = min(row.low for row in table.rows), max(row.high for row in table.rows)
            if row := _covering(table.rows, min(max(total, low), high)):
                self._notes.append(f"{total} is past the end, so it counts as {low if total < low else high}")
                return row
            self._notes.append(f"{total} is in a gap, rolled again")
        raise Refusal(
            f"{dice} keeps landing in the gaps of {table.name}, whose rows are within "
            f"{written_range(low, high)}. Fill the gaps, or roll other dice using --with."
        )

    def _row_text(self, place: Place, row: Row, dice: str) -> str:
        text = self._filled(row.text, place, {})
        if not row.again:
            return text
        each = [self._filled(more.text, place, {}) for more in self._more(place, row.again, dice)]
        results = (" " if all(one.endswith((".", "?", "!")) for one in each) else "; ").join(each)
        if text and not text.lower().startswith(("roll", "reroll", "re-roll")):
            return f"{text} {results}" if text[-1] in ".:" else f"{text}: {results}"
        self._notes += [text] if text else []
        return results

    def _more(self, place: Place, count: int, dice: str) -> list[Row]:
        """The rows for "roll twice", which ignores itself and, where it can, repeats."""
        self._checked_loops(place)
        table = place.table
        plain = [row for row in table.rows if not row.again]
        rows: list[Row] = []
        for _ in range(count):
            fresh = {row for row in plain if row not in rows} or set(plain)
            tries = (self._row(table, dice) for _ in range(_MAX_REPEATS))
            row = next((row for row in tries if row in fresh), None)
            rows.append(row or self._roller.random.choice(sorted(fresh)))
        return rows

    def _filled(self, text: str, place: Place, parts: Mapping[str, str]) -> str:
        def fill(found: re.Match[str]) -> str:
            if not found[1]:
                return found[0][0]
            if is_dice(found[1]):
                return str(self._roll(found[1]))
            link = Link.read(found[1])
            if (part := parts.get(folded(link.target))) is not None:
                self._spend(part)
                return part
            if (other := self._follow(link.target, place.file)) is not None:
                return self._result(other, other.table.dice)[0]
            self._notes.append(f'there is no table called "{link.words}"')
            return link.words

        self._draws += 1
        self._spend(text)
        return BRACES.sub(fill, text)

    def _roll(self, dice: str) -> int:
        roll = self._roller.roll(dice)
        self._dice += len(roll.faces) or 1
        self._spend("")
        return roll.total

    def _spend(self, text: str) -> None:
        self._length += len(text)
        if self._draws > MAX_DRAWS or self._dice > 5 * MAX_DRAWS:
            self._too_much(f"takes more than {MAX_DRAWS:,} rows or {5 * MAX_DRAWS:,} dice")
        if self._length > MAX_TEXT:
            self._too_much(f"makes more than {MAX_TEXT:,} characters")

    def _too_much(self, cause: str) -> None:
        raise Refusal(f"One draw from {self._path[0].table.name} {cause}. Give its rows fewer links.")


def _covering(rows: Sequence[Row], total: int) -> Row | None:
    return next((row for row in rows if row.low <= total <= row.high), None)
