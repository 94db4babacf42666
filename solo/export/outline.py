"""What a book must know before its first page: its evenings and scenes, and who appears where."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from solo.core.blocks import Text
from solo.core.cell import BACKSTAGE, Cell, Entry
from solo.errors import Refusal
from solo.export.options import Options
from solo.referee.campaign import Whereabouts
from solo.story.retagging import is_tracked
from solo.story.tags import Tag, find_tags
from solo.words import folded

# Not the locale's, so that a log gives the same book on any machine.
_MONTHS = "January February March April May June July August September October November December"


@dataclass
class Evening:
    number: int
    date: str  # ISO 8601
    first_cell: int
    last_cell: int
    first_day: int
    last_day: int
    scenes: list[Entry] = field(default_factory=list)
    stops: dict[int, tuple[str, int]] = field(default_factory=dict)  # by cell: a place come to, and the day

    @property
    def title(self) -> str:
        return f"Evening {self.number}"

    @property
    def byline(self) -> str:
        first, last = self.first_day, self.last_day
        days = f"Day {first}" if first == last else f"Days {first}-{last}"
        return f"{spoken(self.date)} · {days}"


def spoken(day: str) -> str:
    try:
        when = date.fromisoformat(day)
    except ValueError:
        return day
    return f"{when.day} {_MONTHS.split()[when.month - 1]} {when.year}"


def key(kind: str, name: str) -> str:
    """One spelling for a tag, with characters counted among the people."""
    return f"{'N' if kind == 'PC' else kind}:{folded(name)}"


def in_the_book(entry: Entry) -> bool:
    return not (entry.undone or entry.hidden or entry.cell.kind in BACKSTAGE)


def _keys(entry: Entry) -> set[str]:
    """Who and what is in the cell, as it stands after any edit."""
    cell = entry.cell
    keys = {key(*tag.split(":", 1)) for tag in cell.tags if ":" in tag} | {key("N", n) for n in cell.who}
    if entry.edited is None or not is_tracked(entry):
        return keys
    return {meant(cell, tag) for tag in find_tags(entry.edited)}


def meant(cell: Cell, tag: Tag) -> str:
    """A tag may give part of a name. The cell has the whole of it."""
    short = key(tag.kind, tag.name)
    whole = [key(*other.split(":", 1)) for other in cell.tags if other.startswith(f"{tag.kind}:")]
    part = f" {short.partition(':')[2]} "
    return short if short in whole else next((k for k in whole if part in f" {k.partition(':')[2]} "), short)


def _whereabouts(entry: Entry, where: str) -> str:
    for change in () if entry.forked else entry.cell.changes:
        if change.at == [Whereabouts.KIND] and isinstance(change.now, dict):
            where = change.now.get("name", Whereabouts().name)
        elif change.at == [Whereabouts.KIND, "name"]:
            where = change.now if isinstance(change.now, str) else Whereabouts().name
    return where


def _comes_up(cell: Cell) -> bool:
    """The way out of a dungeon, or the end of a party in it, belongs to the delve."""
    return any(
        change.at == [Whereabouts.KIND, "realm"] and change.was == "dungeon" for change in cell.changes
    )


class Outline:
    def __init__(self, entries: Iterable[Entry], options: Options) -> None:
        self.evenings: list[Evening] = []
        self.appearances: defaultdict[str, list[int]] = defaultdict(list)  # by key, the evenings
        self.answered: set[int] = set()  # the cells whose writing prompt the player took up
        self._elsewhere: set[str] = set()  # the keys of those in cells that are left out
        spans = options.spans()
        number, wanted, day, prompted, where = 0, False, 1, None, Whereabouts().name
        for entry in entries:
            cell = entry.cell
            if entry.undone or cell.kind in BACKSTAGE:
                continue
            # A fork counts its own evenings, so its cells stay with the evening that they follow.
            if not number or (cell.evening > number and not entry.forked):
                number = cell.evening
                wanted = any(first <= number <= last for first, last in spans)
            keys, came_from, where = _keys(entry), where, _whereabouts(entry, where)
            if wanted and not entry.hidden:
                self._add(entry, number, day, keys, came_from if _comes_up(cell) else where)
                if prompted is not None and cell.kind in ("prose", "consequence"):
                    self.answered.add(prompted)
                prompts = any(isinstance(block, Text) and block.role == "prompt" for block in cell.blocks)
                prompted = cell.n if prompts else None
            else:
                self._elsewhere |= keys
            day = day if entry.forked else cell.day
        if options.evenings and not self.evenings:
            raise Refusal(
                f"There is nothing in evening {options.evenings}; the last is evening {number}. "
                f"Type --evenings {number}, or leave it out for them all."
            )
        self.latest = number

    def _add(self, entry: Entry, number: int, day: int, keys: set[str], where: str) -> None:
        cell = entry.cell
        if not self.evenings or self.evenings[-1].number != number:
            self.evenings.append(Evening(number, cell.at[:10], cell.n, cell.n, min(day, cell.day), cell.day))
        evening = self.evenings[-1]
        evening.last_cell = cell.n
        if not entry.forked:
            evening.last_day = max(evening.last_day, cell.day)
        if (words := entry.words) and words.role == "scene":
            evening.scenes.append(entry)
        if where != next(reversed(evening.stops.values()), ("", 0))[0]:
            evening.stops[cell.n] = (where, day)
        for one in keys:
            if self.appearances[one][-1:] != [number]:
                self.appearances[one].append(number)

    def includes(self, key: str) -> bool:
        """False for someone who appears only in hidden cells, or only on other evenings."""
        return key in self.appearances or key not in self._elsewhere
