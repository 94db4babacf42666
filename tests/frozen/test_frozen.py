"""Campaigns as players have stored them. The files are never regenerated: a new format adds new ones.

Beside each is what its own version showed of it: every sheet, and the text of every cell.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from solo.cli import main
from solo.core.plain import plain
from solo.core.state import Entity, to_stored
from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.rulesets.catalogue import GAMES
from tests.autoplayer.player import Cautious

FROZEN = sorted(Path(__file__).parent.glob("*.jsonl"))


@pytest.fixture(params=FROZEN, ids=lambda path: path.stem)
def saved(request):
    return request.param


@pytest.fixture
def notebook(saved, tmp_path):
    home = Home(tmp_path / "home")
    home.journals.mkdir(parents=True)
    shutil.copy(saved, home.journals)
    with closing(Notebook.open(home, saved.stem, seed=1)) as opened:
        yield opened


def descendants(cls):
    return [each for child in cls.__subclasses__() for each in (child, *descendants(child))]


def test_every_game_has_one():
    assert {path.stem.partition("-")[0] for path in FROZEN} == set(GAMES)


def test_it_shows_what_it_showed(saved, notebook):
    then = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    assert [plain(entry.blocks) for entry in notebook.log.entries()] == then["texts"]
    for sheet in then["sheets"]:
        assert notebook.run(f"/sheet {sheet['name']}").data.items() >= sheet.items()
    assert notebook.log.path.read_bytes() == saved.read_bytes()


def test_every_stored_field_is_still_read(saved, notebook):
    notebook.run("/help")  # loads the game's own kinds of entity
    kinds = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))["kinds"]
    ours = [cls for cls in descendants(Entity) if cls.__module__.startswith("solo.")]
    for kind in kinds:
        classes = [cls for cls in ours if getattr(cls, "KIND", "") == kind]
        classes = [c for c in classes if ".rulesets." not in c.__module__ or notebook.rules in c.__module__]
        stored = list(notebook.state.every(kind).values())
        assert stored
        for entity in stored:
            assert entity in [to_stored(msgspec.convert(entity, cls)) for cls in classes], kind


def test_it_verifies_exports_and_plays_on(saved, notebook, tmp_path):
    prose = [entry.cell.input for entry in notebook.log.entries() if entry.cell.kind == "prose"]
    assert not notebook.run("/undo").error
    player = Cautious(notebook)
    for _ in range(30):
        player.play_a_line()
    assert main(["verify", saved.stem]) == 0
    assert main(["export", saved.stem, "-o", str(tmp_path / "book.md")]) == 0
    assert prose[0] in (tmp_path / "book.md").read_text(encoding="utf-8")
