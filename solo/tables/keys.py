"""The numbers down the side of a table, and the dice that they imply."""

import re
from collections.abc import Sequence
from itertools import product

from solo.dice.notation import ARITHMETIC, Pool, Term, is_dice, parse, span

# An end that is None is open, as in "10+".
Span = tuple[int | None, int | None]

_DASHES = str.maketrans("–—−‒‑‐―~", "--------", "*_`\\\u200b\u00ad")
_N = r"([-+]?\d{1,9})(?:\.0+)?"
_RANGE = re.compile(rf"{_N}(?:\s*(?:--?\s|-|to|\.\.\.?|…|through)\s*{_N})?")
_DOWN = re.compile(rf"{_N}\s*(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))|(?:<=|≤|up to)\s*{_N}")
_UP = re.compile(rf"{_N}\s*(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))|(?:>=|≥)\s*{_N}")
_STRICT = re.compile(rf"([<>])\s*{_N}")
_DIGITS = re.compile(r"(\d)(?:-(\d))?\s*;\s*(\d)(?:-(\d))?")
_PAIR_OF_DICE = re.compile(r"(?i)\b1?d([2-9])\s*[;,/&]\s*1?d([2-9])\b")
_DIE = r"(?:\d{0,4}d(?:\d{1,7}|%)|\d{1,2}df)(?:k[hl]?\d+)?"
_NAMED_DICE = re.compile(rf"(?i)(?<![^\W_]){_DIE}(?:\s*[-+]\s*(?:{_DIE}|\d{{1,4}}))*(?![^\W_])")
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


def read_key(cell: str) -> list[Span]:
    """The ranges in "1–3", "**6**", "7,8", "10+" or "2 or less"; none if the cell isn't a key."""
    if len(cell) > 80:
        return []
    text = " ".join(cell.translate(_DASHES).lower().split()).strip("=\"'()[]").rstrip(".:%")
    if found := _DIGITS.fullmatch(text):
        tens = range(int(found[1]), int(found[2] or found[1]) + 1)
        low, high = sorted([int(found[3]), int(found[4] or found[3])])
        return [(ten * 10 + low, ten * 10 + high) for ten in tens]
    spans: list[Span] = []
    for piece in re.split(r"\s*(?:, or|, and|[,&/]|or|and)\s*(?=\d)", text):
        one = _read_span(piece)
        if one is None:
            return []
        if spans and one[0] is not None and spans[-1][1] == one[0] - 1:
            one = spans.pop()[0], one[1]
        spans.append(one)
    return spans


def _read_span(text: str) -> Span | None:
    if found := _RANGE.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        if found[2] and low > 0 and not found[2].strip("0"):  # 97-00, and 9-0 on a d10
            high = 10 ** max(len(found[2]), len(str(low)))
        elif not found[2] and len(found[1]) > 1 and not found[1].strip("0"):
            low = high = 10 ** len(found[1])
        return min(low, high), max(low, high)
    if found := _DOWN.fullmatch(text):
        return None, int(found[1] or found[2])
    if found := _UP.fullmatch(text):
        return int(found[1] or found[2]), None
    if found := _STRICT.fullmatch(text):
        return (None, int(found[2]) - 1) if found[1] == "<" else (int(found[2]) + 1, None)
    return None


def named_dice(text: str) -> str:
    """The dice that a header or title mentions, if any."""
    if found := _PAIR_OF_DICE.search(text[:300]):
        return _side_by_side(int(found[1]), int(found[2]))
    found = _NAMED_DICE.search(text[:300])
    return found[0] if found and is_dice(found[0]) else ""


def without_dice(title: str) -> str:
    """ "Weather (d6)" and "d6 Weather" are both called Weather."""
    die = rf"(?:roll |dice: ?)?{_DIE}"
    return re.sub(rf"(?i)^{die}[:.,]?(?:\s+[-–—]?|$)|[(\[]{die}[)\]]|[-–—:,]? {die}$", "", title).strip()


def one_die(sides: int) -> str:
    # A d66 is two digits, so a die that really has 66 sides is written d066.
    return f"1d{'0' * (sides in (66, 666))}{sides}"


def dice_for(named: str, spans: Sequence[Span]) -> str:
    """The dice to roll for these keys, given any that the table names."""
    numbers = {end for one in spans for end in one if end is not None}
    low, high = min(numbers), max(numbers)
    digits = _digit_dice(numbers)
    if named:
        lowest, highest = span(parse(named).left)
        if digits and (highest < 21 or (lowest == 1 and highest == high)):  # "2d6" or "d88" over 11, 12...
            return digits
        if re.fullmatch(r"1?d666?", named) and low < 11:
            return one_die(highest)
        return "1" + named if named[0] == "d" and "66" not in named else named
    if digits:
        return digits
    open_below = any(start is None for start, _ in spans)
    open_above = any(end is None for _, end in spans)
    if open_below and open_above and low >= 2 and 9 <= high <= 12:
        return "2d6"
    if low in (2, 3, 4) and high % low == 0 and high // low in _REAL_DICE:
        return f"{low}d{high // low}"
    low = min(low, 1) if open_below else low
    if open_above and low == 1:
        high = next((sides for sides in _REAL_DICE if sides >= high), high)
    return one_die(high - low + 1) + (f"{low - 1:+}" if low != 1 else "")


def _digit_dice(numbers: set[int]) -> str:
    low, high = min(numbers), max(numbers)
    if (low, high) == (111, 666) and all(set(str(number)) <= set("123456") for number in numbers):
        return "d666"
    tens, units = divmod(high, 10)
    if low == 11 and tens in (2, 3, 4, 6, 8) and units in (4, 6, 8):
        return _side_by_side(tens, units) if all(1 <= number % 10 <= units for number in numbers) else ""
    return ""


def _side_by_side(tens: int, units: int) -> str:
    return "d66" if tens == units == 6 else f"1d{tens}*10+1d{units}"


def totals(dice: str) -> Sequence[int]:
    """Every total that the dice can give, in order."""
    return _totals(parse(dice).left)


def _totals(term: Term) -> Sequence[int]:
    if isinstance(term, Pool):
        if term.digits > 1 and term.keep == 1:
            return [int("".join(faces)) for faces in product("123456", repeat=term.digits)]
    elif not isinstance(term, int):
        lefts, rights = _totals(term.left), _totals(term.right)
        if len(lefts) * len(rights) <= 2_000:
            return sorted({ARITHMETIC[term.sign](left, right) for left in lefts for right in rights})
    low, high = span(term)
    return range(low, high + 1)
