from fractions import Fraction

import pytest
from icepool import Die, d

from solo.dice.odds import chance, describe, distribution
from solo.errors import Refusal


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        ("2d6+1", 2 @ d(6) + 1),
        ("30d10", 30 @ d(10)),
        ("d%", d(100)),
        ("d66", d(6) * 10 + d(6)),
        ("3d6x10", (3 @ d(6)) * 10),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2)),
        ("7d8dl2", d(8).highest(7, 5)),
        ("5d4dh1", d(4).lowest(5, 4)),
        ("2d6ro1", 2 @ d(6).reroll([1], depth=1)),
        ("4d6ro<3kh3", d(6).reroll([1, 2], depth=1).highest(4, 3)),
        ("4dF", 4 @ Die([-1, 0, 1])),
        ("(1d4-1d6)/2", (d(4) - d(6)) // 2),
        ("1d6*1d6", d(6) * d(6)),
    ],
)
def test_distributions_agree_with_icepool(dice, die):
    assert distribution(dice) == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@pytest.mark.parametrize(
    ("comparison", "expected"),
    [
        ("1d20+3>=18", 6 / 20),
        ("2d6=7", 1 / 6),
        ("2d6 != 7", 5 / 6),
        ("2d6<=4", 1 / 6),
        ("1d6>1d6", 15 / 36),
        ("2d20kh1>=20", 39 / 400),
        ("1d6!>=8", 5 / 36),
        ("1d6!>=61", 1 / 6**10),
        ("1d6>6", 0),
        ("2d6!>=15", float((2 @ d(6).explode(depth=4) >= 15).probability(True))),
    ],
)
def test_chances(comparison, expected):
    assert chance(comparison) == expected
    assert describe(comparison).data["chance"] == expected


def test_a_comparison_reads_as_a_percentage_and_a_fraction():
    assert describe("1d20+3>=18 to hit").lines == ["1d20+3>=18 to hit: 30% (3/10)"]


def test_a_total_has_a_range_a_mean_and_a_histogram():
    lines = describe("2d6").lines
    assert lines[0] == "2d6: 2 to 12, mean 7"
    assert lines[7].split()[:3] == ["7", "16.67%", "58.33%"]
    assert describe("1d6!").lines[0] == "1d6!: 1 or more, mean 4.2"


def test_a_wide_histogram_stays_small():
    lines = describe("50d100").lines
    assert len(lines) <= 23
    assert max(map(len, lines)) < 60


@pytest.mark.parametrize("dice", ["1000d1000", "1d1000000", "500d20kh250", "1d9999*1d9999", "200d100!"])
def test_too_much_work_is_refused(dice):
    with pytest.raises(Refusal, match="limits"):
        describe(dice)
