"""Campaigns of realistic cells: the automatic player plays, and writes and asks the oracle between moves."""

import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from random import Random

from solo.notebook.notebook import Notebook
from solo.tables.library import Library
from tests.autoplayer.player import Cautious, Stuck

EVENING = 200  # cells
RARE_WORD = "quincunx"


def _writing(random, sentences, number):
    if number % EVENING == 0:
        return "/end"
    if number % 40 == 1:
        return f"/scene {random.choice(sentences)[:40]}"
    if random.random() < 0.2:
        return f"? Is it true that {random.choice(sentences)}?"
    tag = f" [N:Stranger {random.randrange(number // 100 + 1)}|wary]" if random.random() < 0.05 else ""
    rare = f" A {RARE_WORD}." if number % 100 == 50 else ""
    return " ".join(f"{s.rstrip('.')}." for s in random.sample(sentences, random.randint(1, 6))) + tag + rare


def grow(home, sizes):
    """Leaves a campaign named for each size, each the beginning of the next. Those already there are kept."""
    random, library = Random(1), Library(None)
    sentences = [
        row for table in ("Twist", "Complication", "Trinket") for row in library.rows(table) if "[" not in row
    ]
    for smaller, size in zip([None, *sizes], sizes, strict=False):
        if home.journal(f"grown-{size}").exists():
            continue
        home.journal("growing").unlink(missing_ok=True)
        if smaller:
            shutil.copy(home.journal(f"grown-{smaller}"), home.journal("growing"))
        opener = Notebook.open if smaller else Notebook.create
        with closing(opener(home, "growing", seed=1)) as notebook:
            player, began = Cautious(notebook), datetime(2016, 1, 1, 20, tzinfo=UTC)
            notebook.now = lambda n=notebook, began=began: began + timedelta(weeks=n.next_number // EVENING)
            while notebook.next_number < size:
                if random.random() < 0.4:
                    with suppress(Stuck):
                        player.play_a_line()
                else:
                    notebook.run(_writing(random, sentences, notebook.next_number))
        home.journal("growing").rename(home.journal(f"grown-{size}"))
