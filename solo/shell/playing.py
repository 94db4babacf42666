"""The three ways of playing a campaign: the TUI, the REPL, and lines from a file or a pipe."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from solo.errors import Refusal
from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.shell.printing import print_reply, progress_bar, warn


def opened(arguments: Namespace, name: str) -> closing[Notebook]:
    notebook = Notebook.open(
        Home(arguments.home), name, seed=arguments.seed, progress=progress_bar("Opening")
    )
    warn(f"Warning: {warning}" for warning in notebook.log.warnings)
    return closing(notebook)


def play(arguments: Namespace) -> None:
    home = Home(arguments.home)
    name = None if arguments.name is None else home.existing_journal(arguments.name).stem
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "The full-screen notebook needs a terminal. For a pipe or a script, use `solo run NAME`."
        )
    from solo.ui.tui import app

    app.play(home, name, arguments.seed)


def repl(arguments: Namespace) -> None:
    from solo.notebook.opening import suggested_name
    from solo.ui.repl import repl

    home = Home(arguments.home)
    if arguments.name is None and not home.campaigns():
        Notebook.create(home, suggested_name(home), seed=arguments.seed).close()
    name = home.campaigns()[0].stem if arguments.name is None else arguments.name
    with closing(
        Notebook.open(home, name, seed=arguments.seed, progress=progress_bar("Opening"))
    ) as notebook:
        repl(notebook)


def run(arguments: Namespace) -> bool:
    done = True
    with opened(arguments, arguments.name) as notebook:
        for number, line in enumerate(_lines(arguments.file), 1):
            reply = notebook.run(line.removesuffix("\n"))
            done &= print_reply(reply, arguments.json, f"Line {number}: ")
            if reply.request == "quit" or not (done or arguments.keep_going):
                break
    return done


def _lines(file: str | None) -> Iterator[str]:
    """A saved file is decoded whole. A pipe is read as it comes, so that a program can converse."""
    from solo.tables.decode import decode, read_text

    if file not in (None, "-"):
        yield from io.StringIO(read_text(file), newline=None)
    elif sys.stdin.seekable() and not sys.stdin.isatty():
        yield from io.StringIO(decode(sys.stdin.buffer.read()), newline=None)
    else:
        # Bad bytes are held back until their line's turn, so that every line before it is run.
        piped = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
        for number, line in enumerate(piped, 1):
            if re.search(r"[\udc80-\udcff]", line):
                raise Refusal(
                    f"Line {number}: standard input isn't UTF-8, so nothing from here on was run. "
                    "Name a file instead: `solo run NAME FILE`."
                )
            yield line
