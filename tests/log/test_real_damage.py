"""Damage to the lines that a real game leans on most, on a machine with no checkpoint to fall back on."""

import shutil

import pytest

from solo.cli import main
from solo.log.repair import repair
from solo.log.verify import verify
from solo.notebook.registry import entity_kinds
from solo.rulesets.catalogue import GAMES
from tests.autoplayer.player import Cautious
from tests.log.cells import lines_of, replace


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("making", "cut"),
    [
        (b'"at":["campaign"]', b""),
        (b'"at":["campaign"]', b"-sheet:2"),
        (b'"at":["campaign"]', b'"at":["sealed-site:1"]'),
        (b'"at":["chart:1-1"]', b""),
        (b'"at":["chart:1-1"]', b'"at":["sealed-floor:1-1"]'),
        (b'"at":["chart:1-1","rooms"', b""),
    ],
    ids=["the opening", "a sheet", "a site's secrets", "the way in", "a floor", "a room"],
)
def test_it_exports_and_plays_on_without(start, tmp_path, capsys, game, making, cut):
    player = start(game, name="salt")
    cautious, path = Cautious(player.notebook), player.notebook.log.path
    for _ in range(20):
        cautious.play_a_line()
    player("The last words.")
    player.notebook.close()
    shutil.rmtree(tmp_path / "cache")
    lines = lines_of(path)
    at = next(at for at, line in enumerate(lines) if making in line)
    lines[at] = lines[at][: lines[at].index(cut)] + b"\0\n"
    replace(path, b"".join(lines))

    assert main(["export", "salt", "--debug"]) == 0
    out, err = capsys.readouterr()
    assert "The last words." in out and f"Line {at + 1} is damaged" in err

    repair(path, kinds=entity_kinds())
    assert verify(path).ok
    assert main(["export", "salt", "--debug"]) == 0
    player.reopen()
    cautious = Cautious(player.notebook)
    cautious.type("/look")
    for _ in range(15):
        cautious.play_a_line()
