"""Each sample is a campaign file. The lines typed and the Markdown beside it are generated from that."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from solo.export.book import render
from solo.export.options import Options
from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.rulesets.catalogue import GAMES

SAMPLES = Path(__file__).parents[2] / "journals" / "samples"


@pytest.mark.parametrize("game", GAMES)
def test_the_sample_is_current(game, tmp_path, kept_true):
    home = Home(tmp_path)
    home.journals.mkdir()
    shutil.copy(SAMPLES / f"{game}.jsonl", home.journals)
    with closing(Notebook.open(home, game)) as notebook:
        book = render(notebook.log, notebook.view(), Options("markdown", "rolls", ""))
        kept_true(SAMPLES / f"{game}.md", "".join(book))
        kept_true(SAMPLES / f"{game}.txt", "".join(f"{line}\n" for line in notebook.history()))
