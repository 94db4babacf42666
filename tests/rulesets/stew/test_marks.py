"""Being struck at 0 HP, dying, injuries, and rest."""

import pytest

ALL_THREE = ["Out of Luck", "Out of Action", "Out of Options"]


def strike(t, times, name="Ash"):
    """Brings them to 0 HP, and then strikes so many times more."""
    for damage in (99, *[1] * times):
        t(f"/hurt {name} {damage}")


def test_the_blow_to_0_marks_nothing_and_each_later_one_marks_once(plain):
    t = plain()
    strike(t, 0)
    assert (t.sheet()["marks"], t.sheet()["status"]) == ([], "ok")
    for count in (1, 2, 3):
        t("/hurt Ash 50")
        assert (t.sheet()["marks"], t.sheet()["status"]) == (ALL_THREE[:count], "wounded")
    t("/hurt Ash 1")
    assert t.sheet()["status"] == "dying"


def test_out_of_luck_is_disadvantage_only_at_0_hp(plain):
    t = plain()
    strike(t, 1)
    assert t("/check might --dice 20,1").outcome == "failure"
    t("/heal Ash 1")
    assert len(t("/check might").rolls[0].faces) == 1


def test_out_of_action_lasts_until_an_ally_spends_an_action(plain, dummies):
    t = plain("sword")
    plain("sword", name="Bo")
    dummies()
    strike(t, 2)
    assert "out of action" in t.refused("/attack --as Ash")
    assert t("/rouse Ash").rolls == []
    t("/attack --as Ash")


@pytest.mark.parametrize("face", range(1, 13))
def test_out_of_options_is_an_injury_that_outlasts_rest(plain, face):
    t = plain()
    strike(t, 2)
    t(f"/hurt Ash 1 --dice {face}")
    t("/rest week")
    assert (t.sheet()["marks"], len(t.sheet()["injuries"]), t.sheet()["hp"]) == ([], 1, 30)


def test_the_player_can_order_or_pick_the_marks(plain):
    t = plain()
    t("/set Ash mark_order options, action")
    strike(t, 1)
    assert t.sheet()["marks"] == ["Out of Options"]
    t("/rule marks ask")
    assert len(t("/hurt Ash 1").data["choice"]) == 2
    t("/choose 2")
    assert t.sheet()["marks"] == ["Out of Options", "Out of Luck"]


@pytest.fixture
def dying(plain, dummies, t):
    """Ash is dying, with Gumption 12 and Out of Luck, and Bo is told to /heavy instead of helping."""
    plain(gumption=12)
    plain("sword", name="Bo")
    dummies()
    strike(t, 2)
    t("/hurt Ash 1 --dice 1")
    t("/hurt Ash 1")
    return t


def test_after_a_rounds_grace_a_failed_gumption_save_is_death(dying):
    t = dying
    assert len(t("/heavy --as Bo --dice 1").rolls) == 1
    t("/heavy --as Bo --dice 1,15,15")
    assert t.sheet("Ash")["status"] == "dying"
    t("/heavy --as Bo --dice 1,14,20")
    assert t.sheet("Ash")["status"] == "dead"


@pytest.mark.parametrize("line", ["/bind Ash", "/round"])
def test_an_ally_binds_the_dying(dying, line):
    dying(line)
    assert dying.sheet("Ash")["status"] == "wounded"


def test_monsters_can_mark_a_party_until_it_is_beaten(plain, dummies):
    t = plain(hp=1)
    t("/orders --style hold")
    t("/set Ash mark_order luck, options, action")
    dummies("--attacks 8 --damage 1", hd=9)
    reply = t("/round --dice 1,1,1,1,1,1,1,1")
    assert (reply.data["ended"], t.sheet("Ash")["marks"][-1]) == ("lost", "Out of Action")


def test_the_dying_with_no_one_left_to_bind_them_bleed_out(dying):
    strike(dying, 1, "Bo")
    reply = dying("/hurt Bo 1 --dice 1,1")
    assert (reply.data["ended"], dying.sheet("Ash")["status"]) == ("lost", "dead")


def test_hardened_by_adversity_is_2_hp_once_ever(plain):
    t = plain()
    for _ in range(2):
        strike(t, 2)
        t("/hurt Ash 1 --dice 1")
        t("/downtime convalesce")
        assert (t.sheet()["injuries"], t.sheet()["max_hp"]) == ([], 32)


def test_a_supply_restores_d6_and_clears_a_mark(plain):
    t = plain("3 supplies")
    strike(t, 1)
    t("/rest breather --dice 4")
    assert (t.sheet()["hp"], t.sheet()["marks"], t.game.lead.pack[0].count) == (4, [], 2)


def test_clearing_a_mark_leaves_its_effect(make):
    t = make("ember", "supply")
    t("/set Ash magic_dice 0")
    strike(t, 1)
    t("/rest breather --for magic")
    assert (t.sheet()["marks"], t.sheet()["hp"]) == ([], 0)
    assert t("/check might --dice 20,1").outcome == "failure"


@pytest.mark.parametrize("rest", ["breather", "night"])
@pytest.mark.parametrize(("want", "hp", "dice"), [("hp --dice 4", 14, 0), ("magic", 10, 1)])
def test_a_supply_or_a_safe_sleep_is_d6_hp_or_one_die(make, rest, want, hp, dice):
    t = make("ember", "supply")
    t("/set Ash magic_dice 0")
    t("/set Ash hp 10")
    t(f"/rest {rest} --for {want}")
    assert (t.sheet()["hp"], t.sheet()["magic_dice"]) == (hp, dice)


def test_a_comfort_adds_d6(plain):
    t = plain()
    t("/set Ash hp 10")
    t("/rest --comfort --dice 4,5")
    assert t.sheet()["hp"] == 19


def test_a_full_day_in_town_restores_everything(make):
    t = make("ember", level=3)
    t("/set Ash magic_dice 0")
    strike(t, 2)
    t("/rest day")
    assert (t.sheet()["hp"], t.sheet()["magic_dice"], t.sheet()["status"]) == (30, 4, "ok")


@pytest.mark.parametrize(("how", "price"), [("luxury", 10), ("vice", 2), ("shrine", 0), ("research", 0)])
def test_each_indulgence_restores_a_die_once_a_day(make, how, price):
    t = make("ember", "3 torches")
    t("/set Ash magic_dice 0")
    t(f"/indulge {how}")
    assert (t.sheet()["magic_dice"], t.sheet()["coins"]) == (1, 500 - price)
    assert "once a day" in t.refused(f"/indulge {how}")


@pytest.mark.parametrize(
    ("gear", "faces", "hp"), [("rope", "4,5", 19), ("bedroll", "4,5,3", 22), ("tent", "4,5,6", 25)]
)
def test_a_camp_is_a_supply_and_a_sleep_and_any_bedding(plain, gear, faces, hp):
    t = plain("supply", gear)
    t("/set Ash hp 10")
    with t.arrange() as game:
        game.where.realm = "road"
    t(f"/camp --dice {faces}", hidden=[6])
    assert t.sheet()["hp"] == hp
