"""Doors, with the book's figures. A hidden 6 on the event die is a quiet turn."""

import pytest

from solo.referee.dungeon.here import inside
from solo.referee.dungeon.hidden_state import Lair
from solo.referee.dungeon.views import surroundings
from solo.referee.fights.state import Encounter
from solo.referee.gear import pack
from solo.referee.model.campaign import TURN
from solo.referee.services import Underground

QUIET = [6] * 8


def exits(t):
    return surroundings(t.game).exits


@pytest.mark.parametrize(("face", "outcome"), [(4, "failure"), (5, "success")])
def test_a_door_bursts_on_five(delve, face, outcome):
    t = delve()
    before = t.game.calendar.seconds
    reply = t(f"/force east --as {t.fighter} --dice {face}", QUIET)
    assert (reply.outcome, len(reply.rolls)) == (outcome, 1)
    assert ("It is the hall." in reply.text) == (outcome == "success")
    assert t.game.calendar.seconds == before + TURN


def test_everyone_tries_in_one_turn_until_it_opens(delve):
    t = delve()
    before = t.game.calendar.seconds
    assert t("/force --dice 1,2,3", QUIET).outcome == "failure"
    assert "left over" in t.refused("/force --dice 1,5,3", QUIET)
    assert t("/force --dice 1,5", QUIET).outcome == "success"
    assert t.game.calendar.seconds == before + 2 * TURN


def test_the_preview_gives_the_chance_for_one_or_for_all(delve):
    t = delve()
    assert t.notebook.preview(f"/force east --as {t.mage}").chance == pytest.approx(1 / 3)
    hint = t.notebook.preview("/go e")
    assert hint.chance == pytest.approx(1 - (2 / 3) ** 3)
    assert "forces the door" in hint.text


def test_a_crowbar_adds_one(delve):
    t = delve(kit=["crowbar"])
    assert t(f"/force the oak door --as {t.fighter} --dice 4", QUIET).outcome == "success"


@pytest.mark.parametrize(("dice", "side"), [("5,5", "foe"), ("1,5,5", "pc")])
def test_only_the_first_try_can_surprise(delve, dice, side):
    t = delve(hall={"lair": Lair("skeleton", 1)})
    t(f"/force east --dice {dice}", QUIET)
    assert {id.partition(":")[0] for id in t.game.maybe(Encounter).surprised} == {side}


def test_under_the_house_rule_most_doors_just_open(delve):
    t = delve()
    t("/rule stuck-doors third")
    assert t.notebook.preview("/go east").chance is None
    reply = t("/go east", QUIET)
    assert not reply.rolls
    assert reply.data["room"] == "hall"


def test_a_locked_door_needs_its_key(delve):
    t = delve()
    assert "iron key" in t.refused("/force north")
    t("/go south", QUIET)
    t("/loot")
    t("/go back", QUIET)
    assert t("/unlock", QUIET).data["room"] == "cell"
    assert pack.holder(t.game, "iron key") is None


def test_a_thief_picks_a_lock_on_thievery(delve):
    t = delve()
    assert "thief" in t.refused(f"/pick north --as {t.fighter}")
    assert t("/pick --dice 4", QUIET).outcome == "failure"
    assert t("/pick --dice 5", QUIET).data["room"] == "cell"


def test_a_lost_key_is_back_where_it_was_found(delve):
    t = delve()
    t("/go south", QUIET)
    t("/loot")
    t("/leave", QUIET)
    with t.arrange() as game:
        pack.spend(game, "iron key")
    t("/delve")
    assert "iron key" in t("/go south", QUIET).text


def test_listening_hears_the_living_and_not_the_dead(delve):
    t = delve(hall={"lair": Lair("goblin", 3)}, larder={"lair": Lair("zombie", 2)})
    assert "goblin" not in t("/listen east --dice 4", QUIET).text
    heard = t("/listen --dice 5", QUIET)
    assert heard.outcome == "success"
    assert "three goblins" in heard.text
    assert "zombie" not in heard.text


@pytest.mark.parametrize(("spiked", "state"), [(False, "shut"), (True, "wedged")])
def test_doors_swing_shut_after_leaving_unless_spiked(delve, spiked, state):
    t = delve(kit=["spike"])
    t("/go east --dice 5", QUIET)
    if spiked:
        t("/spike west open", QUIET)
        assert pack.stock(t.game, "spike") == 0
    t("/leave", QUIET)
    t("/delve")
    assert exits(t)["east"] == state


@pytest.mark.parametrize(("face", "gets_in"), [(4, False), (5, True)])
def test_a_monster_needs_five_to_burst_a_spiked_door(delve, face, gets_in):
    t = delve(kit=["spike"])
    t("/go east --dice 5", QUIET)
    t("/spike shut", QUIET)
    t("/wait", [1, face])
    assert (t.game.maybe(Encounter) is not None) == gets_in


def test_spiking_needs_a_spike_and_a_door(delve):
    t = delve()
    assert "No one has a spike" in t.refused("/spike east")
    assert "no door to spike" in t.refused("/spike south")
    assert "opened first" in t.refused("/spike east open")


@pytest.mark.parametrize(("spiked", "barrier"), [(False, "stuck"), (True, "")])
def test_a_chase_meets_the_door_unless_it_is_spiked_open(delve, spiked, barrier):

    t = delve(kit=["spike"])
    t("/go east --dice 5", QUIET)
    if spiked:
        t("/spike open", QUIET)
    with t.arrange() as game:
        chase = Underground.of(game).escape(game, 1)
        assert chase.barrier == barrier
        chase.go()
    assert t("/look").data["room"] == "porch"


@pytest.mark.parametrize(
    ("what", "target", "direction", "state"),
    [("open", "", "north", "open"), ("hold", "east", "east", "held")],
)
def test_spells_open_and_hold(delve, what, target, direction, state):

    t = delve()
    with t.arrange() as game:
        assert Underground.of(game).work_magic(game, what, target)
    assert exits(t)[direction] == state


def test_listening_at_what_is_on_a_door_is_listening_at_the_door(delve):
    t = delve()
    with t.arrange() as game:
        inside(game).exits["east"].look = "a door with a sleeping face"
    assert t.notebook.preview("@ I listen at the sleeping face").text.startswith("/listen east")
