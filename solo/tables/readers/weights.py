"""A spreadsheet's column of weights or chances, as whole numbers of faces."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import gcd

_WEIGHT = re.compile(r"(?i)((?:\d{1,7}|(?=[.,]\d))(?:[.,]\d{1,20})?(?:e[-+]?0?\d)?) ?%?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,000 is a thousand in one country and one in the next.
_FINEST = 10_000


def read_weight(cell: str) -> Fraction | None:
    found = None if _THOUSANDS.fullmatch(cell) else _WEIGHT.fullmatch(cell)
    return Fraction(found[1].replace(",", ".")) if found else None


def in_faces(weights: Sequence[Fraction]) -> list[int]:
    """Whole weights stay as they are. Others keep their proportions, on as small a die as will do."""
    if all(weight.denominator == 1 for weight in weights):
        return [int(weight) for weight in weights]
    scaled = [max(round(weight * _FINEST), 1) if weight else 0 for weight in weights]
    common = gcd(*scaled)
    return [faces // common for faces in scaled]
