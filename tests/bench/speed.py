"""Measures every speed promise side by side, and prints the table in docs/measurements.md.

python -m tests.bench.speed FOLDER      The campaigns are grown in FOLDER, and kept there for the next run.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from solo.paths import Home
from tests.bench.growing import RARE_WORD, grow
from tests.bench.terminal import Terminal

BIN = Path(sys.executable).parent
SOLO, PYTHON = str(BIN / "solo"), sys.executable
# Each line, with text that only its result draws.
ENTERED = {"Rain for [[1d1+7776]] days.": "7777", "/roll 1d1+8887": "8888", "/check --dice 6": "success"}
PROMPT = "for a command"  # the end of the empty prompt
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("Evening")
Empty().run()
"""


def timed(*command, stdin=b"", before=lambda: None):
    def once():
        before()
        began = perf_counter()
        subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        return perf_counter() - began

    return once


def side_by_side(*works, runs=21):
    """The median of each, in ms. They take turns, after one round to warm the caches."""
    rounds = [[work() for work in works] for _ in range(runs + 1)][1:]
    return [1000 * median(times) for times in zip(*rounds, strict=True)]


def row(work, measured, target, met):
    print(f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |", flush=True)


def ratio(work, ours, theirs, of, most):
    row(
        work,
        f"{ours:,.0f} ms, {ours / theirs:.2f}x {of} ({theirs:,.0f} ms)",
        f"{most:.3g}x",
        ours / theirs <= most,
    )


def quick_rolls(home):
    library = home.root / "oracles"
    library.mkdir(exist_ok=True)
    for number in range(500):
        (library / f"list-{number}.txt").write_text("".join(f"Thing {number}-{n}\n" for n in range(100)))
    bare, d20, roll, ask, table = side_by_side(
        timed(PYTHON, "-c", "pass"),
        timed(PYTHON, "-c", "import d20; print(d20.roll('2d6'))"),
        timed(SOLO, "roll", "2d6"),
        timed(SOLO, "ask", "--seed", "1"),
        timed(SOLO, "table", "trinket"),
        runs=41,
    )
    for name, ours in (("`solo roll 2d6`", roll), ("`solo ask`", ask)):
        ratio(name, ours, bare, "bare Python", 5)
        ratio(name, ours, d20, "`d20`", 0.5)
    ratio("`solo table`, with 500 more files of 100 rows", table, bare, "bare Python", 6)


def logged_rolls(home, small, year, large):
    entries, config = home.root / "jrnl.txt", home.root / "jrnl.yaml"
    entry = "Water drips somewhere ahead. Hild does not like it, and says so at some length."
    entries.write_text("".join(f"[2020-01-01 20:{n % 60:02}] {entry}\n\n" for n in range(year)))
    config.write_text(f"journals:\n  default: {entries}\ntimeformat: '%Y-%m-%d %H:%M'\n")
    jrnl, *ours = side_by_side(
        timed(str(BIN / "jrnl"), "--config-file", str(config), "A roll of 2d6."),
        *(timed(SOLO, "roll", "2d6", "-c", str(size)) for size in (small, year, large)),
    )
    ratio(f"A logged roll at {year:,} cells", ours[1], jrnl, "`jrnl`", 1 / 3)
    ratio(f"A logged roll at {large:,} cells", ours[2], ours[0], f"at {small}", 1.25)


def first_frame(*command):
    def once():
        terminal = Terminal(command)
        seconds = terminal.until("Evening" if command[0] == PYTHON else PROMPT)
        terminal.close()
        return seconds

    return once


def first_frames(small, large):
    empty, few, many = side_by_side(
        first_frame(PYTHON, "-c", EMPTY_APP), *(first_frame(SOLO, "play", str(n)) for n in (small, large))
    )
    ratio("The first frame", few, empty, "an empty Textual app", 2)
    ratio(f"The first frame at {large:,} cells", many, few, f"at {small}", 1.25)


def typing(size):
    """Types at 120 words a minute. Each key is a letter that the screen doesn't otherwise show."""
    terminal = Terminal([SOLO, "play", str(size)])
    terminal.until(PROMPT)
    terminal.rest(3)
    keys, enters = [], []
    for letter in range(0x410, 0x450):
        terminal.type(chr(letter))
        keys.append(terminal.until(chr(letter)))
        terminal.rest(0.1)
    terminal.type("\r")
    for _ in range(10):
        for line, drawn in ENTERED.items():
            terminal.rest(0.3)
            terminal.type(line)
            terminal.rest(0.4)
            terminal.type("\r")
            enters.append(terminal.until(drawn))
    terminal.rest(0.3)
    memory = terminal.close()
    for name, times, most in (("Key to screen", keys, 16), ("Enter to result", enters, 50)):
        middle, slow = 1000 * median(times), 1000 * quantiles(times, n=20)[-1]
        measured = f"{middle:.0f} ms; 95th percentile {slow:.0f} ms"
        row(f"{name} at {size:,} cells", measured, f"{most} ms", middle < most)
    return memory


def whole_campaign(home, year, large):
    def forget():
        shutil.rmtree(os.environ["SOLO_CACHE"])

    works = {
        "Export": lambda name: timed(SOLO, "export", name),
        "Search": lambda name: timed(SOLO, "run", name, stdin=f"/find {RARE_WORD} zzz".encode()),
        "Opening with no checkpoint": lambda name: timed(SOLO, "run", name, before=forget),
    }
    for name, work in works.items():
        few, many = side_by_side(work(str(year)), work(str(large)), runs=3)
        ratio(f"{name} at {large:,} cells", many, few, f"at {year:,}", 12)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs=3, default=[100, 10_000, 100_000])
    options = parser.parse_args()
    small, year, large = options.sizes
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ |= {"SOLO_HOME": str(options.folder / "home"), "SOLO_CACHE": str(options.folder / "cache")}
    grown, home = Home(options.folder), Home(options.folder / "home")
    grow(grown, options.sizes)
    shutil.rmtree(home.root, ignore_errors=True)
    (home.root / "journals").mkdir(parents=True)
    for size in options.sizes:
        shutil.copy(grown.journal(f"grown-{size}"), home.journal(str(size)))
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    logged_rolls(home, small, year, large)
    first_frames(small, large)
    typing(small)
    memory = typing(large)
    row(f"The TUI's memory at {large:,} cells", f"{memory:.0f} MB", "150 MB", memory < 150)
    whole_campaign(home, year, large)
    quick_rolls(home)


if __name__ == "__main__":
    main()
