"""Traps, searches, features, lairs, routes and the map."""

import pytest

from solo.core.blocks import Picture
from solo.core.choice import Choice
from solo.referee.dungeon import tuning
from solo.referee.dungeon.here import inside
from solo.referee.dungeon.hidden_state import BOULDER, Feature, Lair, Treasure
from solo.referee.dungeon.mapping import known_floors
from solo.referee.dungeon.themes import Trap
from solo.referee.fights.foes import destroy, standing
from solo.referee.fights.state import Encounter, Foe
from solo.referee.model.campaign import DAY, TURN
from solo.referee.party.advancement import Milestones
from solo.referee.party.purse import pooled

QUIET = [6] * 8
PIT = Trap(
    "pit", "The dust lies oddly.", "The floor is a lid.", "The floor opens under {name}.", "It misses."
)


def lost_hp(t):
    return sum(member.max_hp - member.hp for member in t.game.party)


def win(t):
    with t.arrange() as game:
        for foe in standing(game):
            destroy(game, foe)
    return t("/xp 1")


@pytest.mark.parametrize(("face", "damage"), [(4, 0), (5, 3)])
def test_an_unfound_trap_goes_off_on_five_as_the_party_passes(delve, face, damage):
    t = delve(porch={"trap": PIT})
    t("/go south" + (" --dice 1,3" if damage else ""), [face, 6])
    assert lost_hp(t) == damage


def test_turning_back_does_not_pass_the_trap(delve):
    t = delve(larder={"trap": PIT})
    t("/go south", QUIET)
    assert not t("/go back", QUIET).rolls


def test_a_search_always_finds_and_a_found_trap_is_walked_round(delve):
    t = delve(porch={"trap": PIT})
    assert "/search" in t.refused("/disarm")
    found = t("/search", QUIET)
    assert (found.outcome, found.rolls) == ("success", [])
    assert PIT.found in found.text
    assert not t("/go south", QUIET).rolls


@pytest.mark.parametrize(("dice", "outcome", "damage"), [("5", "success", 0), ("4,1,2", "failure", 2)])
def test_a_failed_disarm_springs_the_trap_on_the_thief(delve, dice, outcome, damage):
    t = delve(porch={"trap": PIT})
    t("/search", QUIET)
    assert t(f"/disarm --dice {dice}", QUIET).outcome == outcome
    assert t.sheet(t.thief)["hp"] == 20 - damage
    assert "/search" in t.refused("/disarm")


def test_bait_risks_even_a_found_trap_and_a_pole_does_not(delve):
    t = delve(kit=["pole"], porch={"trap": PIT, "baited": True, "treasure": Treasure(90)})
    t("/search", QUIET)
    t("/loot --dice 1,4", [5])
    assert lost_hp(t) == 4
    t("/undo")
    t("/use pole", QUIET)
    assert not t("/loot", [5]).rolls


def test_a_search_finds_secret_doors_and_caches(delve):
    t = delve(hall={"treasure": Treasure(60, found="A stone lifts.")})
    t("/go east --dice 5", QUIET)
    assert "no way south" in t.refused("/go south")
    t.refused("/loot")
    assert "a false wall" in t("/search", QUIET).text
    before = pooled(t.game)
    t("/loot")
    assert pooled(t.game) == before + 60
    assert t("/go south", QUIET).data["room"] == "vault"


def test_a_feature_works_once(delve):
    t = delve(
        porch={"features": [Feature("stone font", "drink", "It is deep.", "heal", "{name} feels well.")]}
    )
    t(f"/hurt {t.mage} 7")
    assert "It is deep." in t("/look at the font").text
    assert "/drink" in t.refused("/pull font")
    t(f"/drink --as {t.mage}", QUIET)
    assert lost_hp(t) == 0
    assert "done all" in t.refused("/drink font")


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ("luck", "+2 to saves"),
        ("curse", "-1 to hit"),
        ("vigour", "21/21"),
        ("map", "on the map"),
        ("doors", "stands open"),
        ("dark", "flame goes out"),
        ("sleep", "half an hour"),
    ],
)
def test_what_features_do(delve, effect, told):
    t = delve(porch={"features": [Feature("lever", "pull", "", effect)]})
    assert told in t("/pull", QUIET).text


def test_the_boulder_is_a_milestone(delve):
    t = delve(porch={"features": [Feature(BOULDER, "touch", "", "fate")]})
    t("/touch boulder", QUIET)
    t("/choose 1")
    assert sorted(member.level for member in t.game.party) == [1, 1, 2]


def test_guarded_treasure_is_won_and_the_dead_stay_dead(delve):
    t = delve(hall={"lair": Lair("goblin", 2, reaction="uncertain"), "treasure": Treasure(90)})
    t("/go east --dice 5", QUIET)
    assert "guarded" in t.refused("/loot")
    assert "90 coins" in win(t).text
    t("/loot")
    t("/go back", QUIET)
    t("/go east", QUIET)
    assert not t.game.maybe(Encounter)
    t.refused("/loot")


@pytest.mark.parametrize(("face", "coins", "stage"), [(5, 90, "meeting"), (4, 0, "fight")])
def test_stealing_a_hoard(delve, face, coins, stage):
    t = delve(larder={"lair": Lair("goblin", 2, reaction="uncertain"), "treasure": Treasure(90)})
    t("/go south", QUIET)
    before = pooled(t.game)
    t(f"/steal --dice {face}", QUIET)
    assert (pooled(t.game) - before, t.game.maybe(Encounter).stage) == (coins, stage)


def test_beating_one_faction_pleases_the_other(delve):
    t = delve(
        larder={"lair": Lair("goblin", 1, faction="the Reds", reaction="uncertain")},
        hall={"lair": Lair("orc", 1, faction="the Blues")},
    )
    t("/go south", QUIET)
    win(t)
    t("/go back", QUIET)
    assert "the Reds, and approve" in t("/go east --dice 5,5,4", QUIET).text
    assert t.game.maybe(Encounter).reaction == "positive"  # 9, less 2 in their own room, and 2 for the feud


def test_a_floor_cleared_is_a_milestone_without_its_secret_rooms(delve):
    t = delve()
    for line in ("/go s", "/loot", "/go n", "/go e --dice 5", "/go w"):
        t(line, QUIET)
    assert not t.game.the(Milestones).met
    t("/go n", QUIET)
    assert t.game.the(Milestones).met[0].startswith("Clear floor 1")


def test_a_lower_floor_is_left_and_entered_by_its_bolt_hole(delve):
    t = delve()
    for line in ("/go s", "/loot", "/go n", "/go n"):
        t(line, QUIET)
    assert "bolt-hole" in t("/go down", QUIET).text
    t("/leave")
    assert t.game.where.realm == "town"
    assert "no way in to floor 3" in t.refused("/delve --floor 3")
    assert t("/delve").data["floor"] == 2
    t("/leave")
    assert t("/delve --floor 1").data["floor"] == 1


def test_the_referee_does_not_repeat_what_the_player_declared(delve):
    cage = Feature("cage", "open", "It has kept one fist shut.", "noise")
    t = delve(porch={"features": [cage]})
    assert t("@ I peer at the cage", QUIET).text.splitlines()[1] == "It has kept one fist shut."
    assert t("/examine cage", QUIET).text.startswith(f"{t.fighter} looks the cage over.")


def test_time_away_restocks(delve, monkeypatch):
    monkeypatch.setattr(tuning, "RESTOCK_MOST", 1)
    t = delve()
    t("/go south", QUIET)
    t("/leave", QUIET)
    with t.arrange() as game:
        game.calendar.seconds += 30 * DAY
    t("/delve")
    t("/go south", QUIET)
    assert t.game.maybe(Encounter)


def test_a_known_route_takes_a_turn_a_room_and_stops_for_a_monster(delve):
    t = delve()
    for line in ("/go s", "/go n", "/go e --dice 5"):
        t(line, QUIET)
    before = t.game.calendar.seconds
    assert t("/go to the larder", QUIET).data["room"] == "larder"
    assert t.game.calendar.seconds == before + 2 * TURN
    t("/go 3", [1])
    assert inside(t.game).room.name == "porch"
    assert t.game.maybe(Encounter)


def test_the_first_site_is_an_hour_from_town(delve):
    t = delve()
    t("/go south", QUIET)
    t("/leave", QUIET)
    assert t.game.where.realm == "town"


def test_the_wounded_can_still_get_out(delve):
    t = delve()
    t("/go east --dice 5", QUIET)
    t("/close")
    with t.arrange() as game:
        for member in game.party:
            member.status = "wounded"
    t("/leave --dice 5", QUIET)
    assert t.game.where.realm == "town"


def test_the_map_shows_only_what_is_known(delve):
    t = delve()
    t("/go east --dice 5", QUIET)
    [picture] = [block for block in t("/map").blocks if isinstance(block, Picture)]
    assert picture.lines == ["  ?", "  #", "┌─┴─┐ ┌───┐", "│1< ├─┤2@ │", "└─┬─┘ └───┘", "  │", "  ?"]
    assert picture.focus == (8, 3)
    assert "vault" not in picture.alt
    [floor] = known_floors(t.game)
    assert [room.name for room in floor.rooms] == ["porch", "hall"]
    assert sorted(way.state for way in floor.ways) == ["locked", "open", "open"]


def test_suggestions_lead_to_a_tell_and_home_when_hurt(delve):
    t = delve(porch={"trap": PIT, "tell": PIT.tell})
    assert {"/search", "/go east", "/go south"} <= {s.line for s in t.notebook.suggestions()}
    for name in (t.fighter, t.thief):
        t(f"/hurt {name} 16")
    assert "/leave" in [s.line for s in t.notebook.suggestions()[:2]]


def test_a_room_named_like_a_shop_is_not_the_way_home(delve):
    t = delve()
    with t.arrange() as game:
        inside(game).room.name = "forge"
    t("/go south", QUIET)
    assert t.notebook.preview("@ we go back to the forge").command == "go"


def test_to_force_a_chests_hasp_is_to_open_it(delve):
    t = delve(porch={"features": [Feature("tool chest", "open", "It is shut.", "heal", "All is well.")]})
    assert "All is well." in t("@ I prise the hasp off the tool chest", QUIET).text


def test_one_left_in_peace_can_be_spoken_to_by_any_word_for_them(delve):
    t = delve(larder={"lair": Lair("hedge wizard", 1, reaction="uncertain")})
    t("/go south", QUIET)
    with t.arrange() as game:
        for entity in [game.the(Encounter), *game.all(Foe), *game.all(Choice)]:
            game.remove(entity)
    assert t.notebook.preview("@ ask the wizard where the stairs are").command == "talk"
