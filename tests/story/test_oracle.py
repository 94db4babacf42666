from itertools import product
from random import Random

import pytest

from solo.dice.roller import Roller
from solo.errors import Refusal
from solo.story.oracle import ODDS, ask, chance

OUTCOMES = ["no-and", "no", "no-but", "yes-but", "yes", "yes-and"]
# The last face of each outcome in turn: fifths of each side of the line.
BANDS = {
    "remote": [18, 72, 90, 92, 98, 100],
    "unlikely": [15, 60, 75, 80, 95, 100],
    "even": [10, 40, 50, 60, 90, 100],
    "likely": [5, 20, 25, 40, 85, 100],
    "certain": [2, 8, 10, 28, 82, 100],
}


def answer(faces, odds="even", kind="d100"):
    roller = Roller(Random(1), faces)
    result = ask(roller, odds, kind)
    roller.finish()
    return result


@pytest.mark.parametrize("odds", BANDS)
def test_every_face_of_the_d100(odds):
    for face in range(1, 101):
        expected = next(word for word, last in zip(OUTCOMES, BANDS[odds], strict=True) if face <= last)
        assert answer([face], odds).outcome == expected, face


def test_only_doubles_twist():
    assert [n for n in range(1, 101) if answer([n]).twist] == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]


def test_words_and_aside():
    result = answer([78], "Unlikely")
    assert (result.text, result.aside) == ("Yes, but…", "unlikely; d100 78")


def test_unknown_odds_are_refused_with_the_nearest():
    with pytest.raises(Refusal, match="Did you mean likely"):
        answer([], "likley")


def test_d6_reads_its_faces_in_order_and_keeps_by_the_odds():
    assert [answer([face, 2], kind="d6").outcome for face in range(1, 7)] == OUTCOMES
    assert answer([2, 5, 2], "likely", "d6").outcome == "yes"
    assert answer([6, 6, 2, 2], "remote", "d6").outcome == "no"
    assert [answer([4, face], kind="d6").twist for face in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("faces", "outcome", "twist"),
    [
        ([4, 3], "yes-but", False),
        ([5, 2], "yes", False),
        ([5, 1], "yes-and", False),
        ([1, 2], "no-but", False),
        ([2, 4], "no", False),
        ([1, 6], "no-and", False),
        ([4, 4], "yes-but", True),
        ([3, 3], "no-but", True),
    ],
)
def test_opposed_dice(faces, outcome, twist):
    result = answer(faces, kind="opposed")
    assert (result.outcome, result.twist) == (outcome, twist)


def test_stated_chances():
    assert [chance(odds) for odds in ODDS] == [0.1, 0.25, 0.5, 0.75, 0.9]
    assert [chance(odds, "d6") for odds in ODDS] == [1 / 8, 1 / 4, 1 / 2, 3 / 4, 7 / 8]
    for odds, dice in zip(ODDS, (4, 3, 2, 3, 4), strict=True):
        yeses = [answer(faces, odds, "opposed").yes for faces in product(range(1, 7), repeat=dice)]
        assert chance(odds, "opposed") == sum(yeses) / len(yeses)


def test_an_opposed_tie_goes_with_the_odds():
    assert answer([3, 1, 3], "likely", "opposed").outcome == "yes-but"
    assert answer([4, 4, 1], "unlikely", "opposed").outcome == "no-but"
