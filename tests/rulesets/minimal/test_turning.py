"""Turning the undead, and a cleric's taboo."""

import pytest

from solo.referee.fights import foes


def turn(t, band, face):
    t(f"/fight {band} --attacks 0 --engaged")
    return t(f"/turn --dice {face}")


def left(t):
    return [foe.monster.name for foe in foes.standing(t.game)]


def test_a_result_of_11_destroys_five_zombies(make):
    t = make("cleric", level=7)
    assert turn(t, "8 zombies", 6).data["destroyed"] == 5
    assert [foe.state for foe in foes.enemies(t.game)] == ["dead"] * 5 + ["up"] * 3


def test_a_result_of_11_destroys_ten_skeletons(make):
    t = make("cleric", level=6)
    assert turn(t, "12 skeletons", 6).data["destroyed"] == 10
    assert len(left(t)) == 2


@pytest.mark.parametrize(
    ("level", "face", "turned", "destroyed"), [(1, 5, 0, 0), (1, 6, 2, 0), (5, 6, 4, 0), (6, 6, 0, 5)]
)
def test_five_turns_and_ten_destroys(make, level, face, turned, destroyed):
    t = make("cleric", level=level)
    reply = turn(t, "8 zombies", face)
    assert (reply.data["turned"], reply.data["destroyed"]) == (turned, destroyed)
    assert (reply.outcome, len(left(t))) == (
        "success" if turned + destroyed else "failure",
        8 - turned - destroyed,
    )


def test_at_least_one_creature_is_affected(make):
    t = make("cleric", level=8)
    assert t("/turn 2 vampires --dice 5").data["turned"] == 1


def test_a_mixed_group_shares_the_die_lowest_first(make):
    t = make("cleric", level=5)
    t("/fight 2 wights and 4 zombies and 3 skeletons and an orc --engaged")
    t("/set Ash ac 40")
    reply = t("/turn --dice 6")  # 10 against skeletons, and 9 against zombies: 3 HD, and then 6
    assert (reply.data["destroyed"], reply.data["turned"]) == (3, 3)
    assert sorted(left(t)) == ["orc", "wight", "wight", "zombie"]


def test_turning_is_once_a_minute_and_lasts_a_minute(make):
    t = make("cleric", level=2)
    t("/orders --style hold")
    assert sum("d20" in roll.dice for roll in turn(t, "8 zombies", 5).rolls) == 0
    for _ in range(5):
        assert "once a minute" in t.refused("/turn")
        t("/round")
    assert len(left(t)) == 6
    assert "come back" in t("/turn --dice 1").text
    assert len(left(t)) == 8


def test_turning_takes_a_cleric_a_symbol_and_the_undead(make):
    t = make("fighter", name="Bo")
    assert "Only a cleric" in t.refused("/turn")
    make("cleric")
    assert "no undead here" in t.refused("/turn")
    assert "are not" in t.refused("/turn goblins")
    t("/fight 2 goblins")
    assert "none here" in t.refused("/turn")
    t("/drop holy symbol")
    assert "holy symbol" in t.refused("/turn")


def test_undead_from_a_printed_adventure_need_no_fight(make):
    t = make("cleric", level=7)
    assert "up to five" in t("/turn 2 --dice 6").text
    assert "three zombies" in t("/turn 3 zombies --dice 6").text


def test_an_edge_breaks_the_taboo_until_atonement(make, dummies):
    t = make("cleric", "elf", 2, "mace", "sword")
    assert t.game.lead.equipped("weapon").name == "mace"
    dummies(hp=4)
    t("/attack --dice 2")
    assert not t.sheet()["lapsed"]
    assert t("/attack --with sword --dice 19,8").rolls[0].total == 20  # the taboo outranks an elf's +1
    for line in ("/turn zombies", "/cast light"):
        assert "/atone" in t.refused(line)
    coins = t.sheet()["coins"]
    t("/atone")
    assert t.sheet()["coins"] == coins - 50
    assert t("/cast light --dice 20").outcome == "success"
    assert "No one has" in t.refused("/atone")


def test_the_penniless_atone_with_a_week(make):
    t = make("cleric")
    t("/set Ash taboo broken")
    t("/set Ash coins 0")
    t("/atone")
    assert (t.sheet()["lapsed"], t.game.calendar.day) == (False, 8)
