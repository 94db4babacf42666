"""Experience, levels, rest and healing."""

import pytest

THRESHOLDS = [2000, 4000, 8000, 16000, 32000, 64000, 120000, 240000, *range(360000, 1560001, 120000)]


@pytest.mark.parametrize(("cls", "late"), [("cleric", 1), ("expert", 2), ("fighter", 2), ("mage", 1)])
def test_one_xp_table_to_level_20_and_no_hit_dice_after_9(make, cls, late):
    t = make(cls, constitution=13)
    for level, needed in enumerate(THRESHOLDS, 2):
        t(f"/xp {needed - 1 - t.sheet()['xp']}")
        before = t.sheet()
        t("/xp 1 --dice 3" if level <= 9 else "/xp 1")
        after = t.sheet()
        assert (before["level"], after["level"]) == (level - 1, level)
        assert after["max_hp"] - before["max_hp"] == (4 if level <= 9 else late)
    t("/xp 9000000")
    assert t.sheet()["level"] == 20
    assert "highest" in t.refused("/milestone One more")


def test_a_milestone_levels_at_once(make):
    t = make("mage")
    t("/milestone Crossed the flats --dice 4")
    assert [t.sheet()[key] for key in ("level", "xp", "max_hp")] == [2, 2000, 34]
    assert t.game.choice is None


def test_monsters_give_xp_and_carousing_does_not(make, dummies):
    t = make("fighter")
    dummies(hp=1)
    t("/attack --dice 20")
    t("/carouse 5")
    assert t.sheet()["xp"] == 15


def test_a_night_heals_a_d3(make):
    t = make("fighter")
    t("/set Ash hp 1")
    assert t("/rest --dice 2").rolls[0].dice == "1d3"
    t("/rest --comfort")
    t("/rest week --dice 1,1,1,1,1,1,3")
    assert t.sheet()["hp"] == 1 + 2 + 3 + 9


def test_a_grievous_wound_takes_a_week(make):
    t = make("fighter")
    make("fighter", name="Bo")
    t("/hurt Ash 30 --dice 20")
    t("/rest")
    assert (t.sheet("Ash")["status"], t.sheet("Ash")["hp"]) == ("wounded", 0)
    t("/rest week --dice 2,2,2,2,2,2,2")
    assert (t.sheet("Ash")["status"], t.sheet("Ash")["hp"]) == ("ok", 14)


def test_healing_tends_each_patient_once_a_day(make):
    t = make("fighter")
    t("/set Ash hp 5")
    assert "training in Healing" in t.refused("/tend")
    make("cleric", name="Bo", wisdom=13)
    assert t("/tend --dice 10,3").outcome == "success"
    assert t.sheet("Ash")["hp"] == 8
    assert "once a day" in t.refused("/tend Ash")
    t("/rest --dice 1")
    assert (t("/tend Ash --dice 9").outcome, t.sheet("Ash")["hp"]) == ("failure", 9)


@pytest.mark.parametrize(
    ("cls", "seat"),
    [("cleric", "temple"), ("expert", "hideout"), ("fighter", "stronghold"), ("mage", "tower")],
)
def test_level_9_brings_a_seat(make, cls, seat):
    t = make(cls, level=8)
    assert seat in t("/milestone Held the pass").text
    t("/set Ash coins 90000")
    assert seat in t("/build").text.casefold()


def test_shelter_gives_the_better_of_two_dice_and_comfort_the_most(make):
    t = make("fighter", "human", 1, "bedroll", "3 rations")
    t("/set Ash hp 1")
    t("/rest --comfort")
    assert t.sheet()["hp"] == 1 + 3
    t("/travel 3 hours", [6] * 8)
    t("/camp --dice 1,2", [6] * 8)
    assert t.sheet()["hp"] == 4 + 2


def test_each_coin_brought_back_to_town_is_one_xp(make):
    t = make("fighter", "dwarf")
    t("/delve The Well --printed", [6] * 8)
    t("/take 120 coins")
    t("/take jade idol --worth 300")
    assert t.sheet()["xp"] == 0
    t("/leave", [6] * 8)
    assert t.sheet()["xp"] == 420


@pytest.mark.parametrize(("hp", "line"), [(24, "/rest"), (23, "/rest week")])
def test_a_week_is_suggested_for_more_than_two_nights_can_mend(make, hp, line):
    t = make("fighter")
    t(f"/set Ash hp {hp}")
    assert t.notebook.suggestions()[0].line == line
