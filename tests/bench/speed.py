"""Measures every speed promise side by side, and prints the table in docs/measurements.md."""

import argparse
import gc
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.rulesets.catalogue import GAMES
from tests.bench.growing import RARE_WORD, SIZES, census, come_home, grow
from tests.bench.programs import Program, Stopwatch, side_by_side, timed
from tests.bench.terminal import Terminal
from tests.bench.typist import PROMPT, type_in_turn

ROOT, PYTHON = Path(__file__).parents[2], sys.executable
FLAT = 1.25  # the most that a long campaign may cost, as against a short one
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("Evening")
Empty().run()
"""
GROW_AS_RELEASED = """
import sys
from solo.paths import Home
from tests.bench.growing import grow
grow(Home(sys.argv[1]), [int(size) for size in sys.argv[2:]])
"""


def row(work, measured, target, met):
    print(f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |", flush=True)


def ratio(work, ours, theirs, of, most):
    digits = int(ours < 20)
    measured = f"{ours:,.{digits}f} ms, {ours / theirs:.2f}x {of} ({theirs:,.{digits}f} ms)"
    row(work, measured, f"{most:.3g}x", ours / theirs <= most)


def slow_end(timings):
    """The 95th percentile, in ms."""
    return 1000 * quantiles([seconds for seconds, _ in timings], n=20)[-1]


class Bench:
    """Each public method measures some rows."""

    def __init__(self, folder, release, sizes):
        self.folder, self.release, self.sizes = folder, release, sizes
        self.small, self.year, self.large = sizes
        self.grown = Home(folder)
        self.solo = Program(ROOT, folder / "scratch" / "now")
        os.environ["SOLO_CACHE"] = str(self.solo.cache)
        grow(self.grown, sizes)
        self._ready = set()

    def _at_home(self, size):
        """The name of a copy of that campaign, with its party in town."""
        if size not in self._ready:
            self.solo.take(self.grown.journal(f"grown-{size}"), size)
            with closing(Notebook.open(self.solo.home, str(size), seed=1)) as notebook:
                come_home(notebook)
            self._ready.add(size)
        return str(size)

    def quick_rolls(self):
        solo = Program(ROOT, self.folder / "scratch" / "quick")
        solo.home.oracles.mkdir()
        for number in range(500):
            rows = "".join(f"Thing {number}-{n}\n" for n in range(100))
            (solo.home.oracles / f"list-{number}.txt").write_text(rows)
        bare, d20, roll, ask, draw, table = side_by_side(
            timed(PYTHON, "-c", "pass"),
            timed(PYTHON, "-c", "import d20; print(d20.roll('2d6'))"),
            solo.timed("roll", "2d6"),
            solo.timed("ask", "--seed", "1"),
            solo.timed("draw"),
            solo.timed("table", "trinket"),
            runs=41,
        )
        for name, ours in (("`solo roll 2d6`", roll), ("`solo ask`", ask), ("`solo draw`", draw)):
            ratio(name, ours, bare, "bare Python", 3)
        ratio("`solo roll 2d6`", roll, d20, "`d20`", 0.5)
        ratio("`solo table`, with 500 more files of 100 rows", table, bare, "bare Python", 6)

    def logged_rolls(self):
        entries, config = self.solo.home.root / "jrnl.txt", self.solo.home.root / "jrnl.yaml"
        entry = "Water drips somewhere ahead. Hild does not like it, and says so at some length."
        entries.write_text("".join(f"[2020-01-01 20:{n % 60:02}] {entry}\n\n" for n in range(self.year)))
        config.write_text(f"journals:\n  default: {entries}\ntimeformat: '%Y-%m-%d %H:%M'\n")
        jrnl, small, year, large = side_by_side(
            timed(Path(PYTHON).with_name("jrnl"), "--config-file", config, "A roll of 2d6."),
            *(self.solo.timed("roll", "2d6", "-c", self._at_home(size)) for size in self.sizes),
            runs=15,
        )
        ratio(f"A logged roll at {self.year:,} cells", year, jrnl, "`jrnl`", 0.2)
        ratio(f"A logged roll at {self.large:,} cells", large, small, f"at {self.small}", FLAT)

    def first_frames(self):
        def first_frame(command, drawn):
            def once():
                terminal = Terminal(command, self.solo.environment)
                seconds = terminal.until(drawn)
                terminal.close()
                return seconds

            return once

        ours = (self.solo.command("play", self._at_home(size)) for size in (self.small, self.large))
        empty, few, many = side_by_side(
            first_frame([PYTHON, "-c", EMPTY_APP], "Evening"),
            *(first_frame(command, PROMPT) for command in ours),
            runs=15,
        )
        ratio("The first frame", few, empty, "an empty Textual app", 1.4)
        ratio(f"The first frame at {self.large:,} cells", many, few, f"at {self.small}", FLAT)

    def typing(self):
        (few, _), (many, memory) = type_in_turn(self.solo, map(self._at_home, (self.small, self.large)))
        for work, short, long, most in (
            ("Key to screen", few.echoes, many.echoes, 16),
            ("Key to screen, hint included", few.keys, many.keys, 16),
            ("Enter to result", few.enters, many.enters, 40),
        ):
            middle, slow = 1000 * median(seconds for seconds, _ in short), slow_end(short)
            measured = f"95th percentile {slow:.0f} ms of {len(short)}; median {middle:.0f} ms"
            row(f"{work}, at {self.small} cells", measured, f"{most} ms", slow <= most)
            ratio(f"{work}, at {self.large:,} cells", slow_end(long), slow, f"at {self.small}", FLAT)
            for timings in (short, long):
                slowest = (f"{1000 * seconds:.0f} ms {line!r}" for seconds, line in sorted(timings)[:-7:-1])
                print("Slowest:", "; ".join(slowest), file=sys.stderr)
        row(f"The TUI's memory at {self.large:,} cells", f"{memory:.0f} MB", "100 MB", memory < 100)

    def starts(self):
        solo, year = self.solo, b"/downtime 52"
        for game in GAMES:
            file = solo.home.journal(game)
            start, downtime = side_by_side(
                solo.timed("new", game, "--rules", game, before=lambda f=file: f.unlink(missing_ok=True)),
                solo.timed("run", game, stdin=year),
                runs=3,
            )
            row(f"Starting a campaign of {game}", f"{start:,.0f} ms", "1,000 ms", start < 1000)
            row("A year of downtime in it", f"{downtime:,.0f} ms", "1,000 ms", downtime < 1000)
        name = self._at_home(self.large)
        [downtime] = side_by_side(solo.timed("run", name, stdin=year + b"\n/undo"), runs=3)
        work = f"A year of downtime at {self.large:,} cells, and undoing it"
        row(work, f"{downtime:,.0f} ms", "1,000 ms", downtime < 1000)

    def whole_campaigns(self):
        """The release can't read the newer format, so it plays a campaign of its own, which both read."""
        release, theirs = Program(self.release, self.folder / "scratch" / "release"), self.folder / "release"
        growing = [PYTHON, "-P", "-c", GROW_AS_RELEASED, theirs, *map(str, self.sizes)]
        subprocess.run(growing, env=release.environment, check=True)
        solo = Program(ROOT, self.folder / "scratch" / "whole")
        file = self.grown.journal(f"grown-{self.large}")
        solo.take(file, "new")
        for program in (release, solo):
            program.take(Home(theirs).journal(f"grown-{self.large}"), "old")
            program.timed("new", "warm")()
            program.timed("export", "warm")()
        for work, verb in (("Opening with no checkpoint", "run"), ("Export", "export")):
            runs = ((release, "old"), (solo, "old"), (solo, "new"))
            afresh = verb == "run"
            before, same, grown = side_by_side(
                *(p.timed(verb, name, before=p.forget_checkpoints if afresh else int) for p, name in runs),
                runs=3,
            )
            ratio(f"{work}, of the release's {self.large:,} cells", same, before, "the release", 0.5)
            ratio(f"{work}, of this version's {self.large:,} cells", grown, before, "that", 0.5)
        [search] = side_by_side(solo.timed("run", "new", stdin=f"/find {RARE_WORD} zzz".encode()), runs=3)
        row(f"Searching all of {self.large:,} cells", f"{search:,.0f} ms", "1,000 ms", search < 1000)
        size = file.stat().st_size / self.large / 1000
        row("A cell on disk, on average", f"{size:.2f} kB", "2 kB", size < 2)
        with closing(Notebook.open(self.solo.home, self._at_home(self.large))) as notebook:
            held = ", ".join(f"{count:,} {what}" for what, count in census(notebook).items())
        print(f"The longest campaign holds {held}.", file=sys.stderr)

    def tests(self):
        seconds = timed(PYTHON, "-m", "pytest", "-q", "-n", "2", cwd=ROOT)()
        most = 480 if Stopwatch.by_processor else 240
        row("The tests, on two cores", f"{seconds:.0f} s", f"{most} s", seconds < most)


def main():
    parts = [name for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the campaigns are grown, and kept for the next run")
    parser.add_argument("release", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--sizes", type=int, nargs=3, default=SIZES)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--processor", action="store_true", help="count processor time, on a busy machine")
    options = parser.parse_args()
    Stopwatch.by_processor = options.processor
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(options.folder.absolute() / "bytecode")
    gc.set_threshold(50_000)
    bench = Bench(options.folder.absolute(), options.release.absolute(), options.sizes)
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for part in options.only:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
