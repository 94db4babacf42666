"""What every game must do, the toy one included."""

import json
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

from solo.core.state import MemoryState
from solo.export import book
from solo.export.options import Options
from solo.rulesets.catalogue import GAMES

SHEET_KEYS = {"name", "level", "xp", "hp", "max_hp", "coins", "status"}
# How each game spells a check and a save, and faces that pass and fail them whatever the sheet says.
ROLLS = {
    "barrows": {"/check climbing": (6, 1), "/save poison": (20, 1)},
    "minimal": {"/check strength --dc 12": (20, 2), "/save poison --dc 15": (20, 2)},
    "stew": {"/check strength": (20, 1), "/save strength": (20, 1)},
    "toy": {"/check marching": (2, 1), "/save rust": (2, 1)},
}


@pytest.fixture(params=[*GAMES, "toy"])
def game(request, monkeypatch):
    """The toy game is added as any would be: one folder, and one line in the catalogue."""
    if request.param == "toy":
        spec = spec_from_file_location("solo.rulesets.toy", Path(__file__).parent / "toy" / "__init__.py")
        monkeypatch.setitem(sys.modules, spec.name, module_from_spec(spec))
        monkeypatch.setitem(GAMES, "toy", "Tin soldiers.")
    return request.param


def state(t):
    replay = MemoryState()
    for entry in t.notebook.log.entries():
        replay.apply(entry.cell.all_changes)
    return {id: t.notebook.state.get(id) for id in replay.entities}, replay.entities


def sturdy(start, game, seed=1):
    t = start(game, seed=seed)
    for member in t("/party").data["members"]:
        t(f"/set {member['name']} max_hp 200"), t(f"/set {member['name']} hp 200")
    return t


def fight_it_out(t):
    for _ in range(60):
        if not t.game.present.fighting:
            return
        t("/choose 1" if t.game.choice and t.game.choice.blocking else "/auto")
    pytest.fail("The fight never ended.")


def test_a_new_campaign_has_a_party_of_three_in_town(start, game):
    t = start(game)
    members = t("/party").data["members"]
    assert len({member["name"] for member in members}) == 3
    assert all(set(m) >= SHEET_KEYS and m["hp"] == m["max_hp"] > 0 and m["status"] == "ok" for m in members)
    assert all(member.pack for member in t.game.party)
    assert t.game.where.realm == "town"


def test_a_character_is_rolled_in_one_line_or_entered(start, game):
    t = start(game, empty=True)
    assert t("/party").data["members"] == []
    t("/pc new Ada")
    t("/pc new Old Tam --level 2 --hp 9 --coins 33 --no-gear")
    assert t.sheet()["name"] == "Ada"
    assert [t.sheet("Old Tam")[key] for key in ("level", "hp", "max_hp", "coins")] == [2, 9, 9, 33]
    assert "already" in t.refused("/pc new Ada")
    assert "level" in t.refused("/pc new Bo --level 99").casefold()


def test_the_guided_walk_ends_in_a_character(start, game):
    t = start(game, empty=True)
    t("/pc guided")
    for _ in range(30):
        if t.game.choice:
            t("/choose 1")
    assert [member["level"] for member in t("/party").data["members"]] == [1]


def test_checks_and_saves_take_the_players_dice(start, game):
    t = start(game)
    for line, (passes, fails) in ROLLS[game].items():
        assert 0 < t(f"/preview {line}").data["chance"] < 1
        won, lost = t(f"{line} --dice {passes}"), t(f"{line} --dice {fails}")
        assert (won.outcome, won.rolls[0].faces) == ("success", [passes])
        assert (lost.outcome, lost.rolls[0].faces) == ("failure", [fails])


def test_reactions_and_morale(start, game):
    t = start(game, empty=True)
    outcomes = [t(f"/react --dice {faces}").outcome for faces in ("1,1", "2,2", "3,4", "5,5", "6,6")]
    assert outcomes == ["hostile", "negative", "uncertain", "positive", "enthusiastic"]
    assert [t(f"/morale 7 --dice {faces}").outcome for faces in ("3,4", "4,4")] == ["holds", "routs"]


@pytest.mark.parametrize("foes", ["4 goblins", '2 "bog thing" --hd 2 --ac 12'])
def test_a_fight_is_played_to_its_end(start, game, foes):
    t = sturdy(start, game)
    t(f"/fight {foes}")
    assert t.game.present.fighting
    fight_it_out(t)
    assert len(t.game.able) == 3
    assert not t.game.present.threat


def test_a_lost_fight_does_not_end_the_campaign(start, game):
    t = start(game)
    t("/fight 6 giant --hd 12 --ac 20")
    fight_it_out(t)
    t("/pc new Ada")
    assert t.sheet("Ada")["status"] == "ok"
    assert t.notebook.suggestions()


def test_a_milestone_levels_each_character_once(start, game):
    t = start(game, empty=True)
    t("/pc new Ada")
    t("/milestone Crossed the flats")
    assert t.sheet()["level"] == 2
    assert "already" in t.refused("/milestone Crossed the flats")


def test_the_shared_dungeon_and_town(start, game):
    t = sturdy(start, game)
    t("/delve")
    assert t.game.where.realm == "dungeon"
    assert "@" in t("/map").text
    t("/leave", hidden=[6] * 5)
    assert t.game.where.realm == "town"
    lead = t.sheet()["name"]
    t(f"/hurt {lead} 1")
    t("/rest week")
    assert t.sheet()["hp"] == 200


def test_undo_and_replay(start, game):
    t = sturdy(start, game)
    before, _ = state(t)
    first = t.notebook.next_number
    t("/milestone Crossed the flats"), t("/delve"), t("/fight 3 goblins")
    fight_it_out(t)
    played = t.notebook.next_number - first
    t.reopen()
    live, replayed = state(t)
    assert live == replayed != before
    for _ in range(played):
        t("/undo")
    assert state(t)[0] == before
    for _ in range(played):
        t("/redo")
    assert state(t)[0] == live


@pytest.mark.parametrize("form", ["markdown", "lonelog", "html", "json"])
def test_the_export_has_the_story_and_the_party(start, game, form):
    t = sturdy(start, game)
    t("Rain on the causeway."), t("/fight 2 goblins")
    fight_it_out(t)
    text = "".join(book.render(t.notebook.log, t.game, Options(form)))
    assert "Rain on the causeway." in text
    assert "goblin" in text
    assert all(member.name in text for member in t.game.party)
    if form == "json":
        assert len(json.loads(text)["cells"]) >= t.notebook.next_number - 1
