"""The yes-or-no oracle, on a d100, a d6 or opposed dice. It needs no campaign."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from solo.dice.roller import Roll, Roller
from solo.errors import Refusal, did_you_mean

ODDS = ("remote", "unlikely", "even", "likely", "certain")
KINDS = ("d100", "d6", "opposed")
ANSWERS = {
    "no-and": "No, and…",
    "no": "No.",
    "no-but": "No, but…",
    "yes-but": "Yes, but…",
    "yes": "Yes.",
    "yes-and": "Yes, and…",
}

_LOWEST_YES = dict(zip(ODDS, (91, 76, 51, 26, 11), strict=True))
# A pool of d6s is a count: positive keeps the highest of so many, negative the lowest.
_D6_POOL = dict(zip(ODDS, (-3, -2, 1, 2, 3), strict=True))
_OPPOSED_POOLS = dict(zip(ODDS, ((-2, 2), (1, 2), (1, 1), (2, 1), (2, -2)), strict=True))


class Answer(NamedTuple):
    outcome: str
    odds: str
    dice: str  # every face rolled, such as "d100 78"
    twist: bool

    @property
    def text(self) -> str:
        return ANSWERS[self.outcome]

    @property
    def yes(self) -> bool:
        return self.outcome.startswith("yes")

    @property
    def aside(self) -> str:
        return f"{self.odds}; {self.dice}"


def ask(roller: Roller, odds: str = "even", kind: str = "d100") -> Answer:
    word = odds.strip().casefold()
    if word not in ODDS:
        raise Refusal(
            f'The oracle has no odds called "{odds[:40]}".{did_you_mean(word, ODDS)} '
            f"Type {', '.join(ODDS[:-1])} or {ODDS[-1]}."
        )
    return _ORACLES[kind](roller, word)


def chance(odds: str, kind: str = "d100") -> float:
    """The exact chance of any sort of yes."""
    if kind == "d100":
        return (101 - _LOWEST_YES[odds]) / 100
    if kind == "d6":
        yeses = [face >= 4 for face in _kept(_D6_POOL[odds])]
    else:
        yeses = [
            _contest(yes, no, odds).startswith("yes")
            for yes, no in product(*map(_kept, _OPPOSED_POOLS[odds]))
        ]
    return sum(yeses) / len(yeses)


def needs(odds: str, kind: str = "d100") -> str:
    """What makes a yes, for the hint line."""
    if kind == "d100":
        return f"yes on {_LOWEST_YES[odds]}+ on d100"
    if kind == "d6":
        return f"yes on 4+ on {_notation(_D6_POOL[odds])}"
    return " against ".join(map(_notation, _OPPOSED_POOLS[odds]))


def _d100(roller: Roller, odds: str) -> Answer:
    roll = roller.roll("1d100")
    line = _LOWEST_YES[odds]
    if roll.total >= line:
        side, width, steps = "yes", 101 - line, roll.total - line
    else:
        side, width, steps = "no", line - 1, line - 1 - roll.total
    # Of each side, the fifth nearest the line adds "but" and the farthest adds "and".
    shade = {0: "-but", 4: "-and"}.get(steps * 5 // width, "")
    return Answer(side + shade, odds, roll.shown, roll.total % 11 == 0 or roll.total == 100)


def _d6(roller: Roller, odds: str) -> Answer:
    roll, twist = _throw(roller, _D6_POOL[odds]), roller.roll("1d6")
    return Answer(list(ANSWERS)[roll.total - 1], odds, f"{roll.shown}; twist {twist.shown}", twist.total == 1)


def _opposed(roller: Roller, odds: str) -> Answer:
    yes, no = (_throw(roller, pool) for pool in _OPPOSED_POOLS[odds])
    return Answer(
        _contest(yes.total, no.total, odds), odds, f"{yes.shown} against {no.shown}", yes.total == no.total
    )


def _contest(yes: int, no: int, odds: str) -> str:
    if yes == no:
        # A tie goes with the odds; at even odds, by whether the number is even.
        return "yes-but" if odds in ("likely", "certain") or (odds == "even" and yes % 2 == 0) else "no-but"
    margin = abs(yes - no)
    return ("yes" if yes > no else "no") + ("-but" if margin == 1 else "-and" if margin >= 4 else "")


def _notation(pool: int) -> str:
    return "1d6" if pool == 1 else f"{abs(pool)}d6k{'h' if pool > 0 else 'l'}1"


def _throw(roller: Roller, pool: int) -> Roll:
    return roller.roll(_notation(pool))


def _kept(pool: int) -> list[int]:
    return [max(faces) if pool > 0 else min(faces) for faces in product(range(1, 7), repeat=abs(pool))]


_ORACLES: dict[str, Callable[[Roller, str], Answer]] = {"d100": _d100, "d6": _d6, "opposed": _opposed}
