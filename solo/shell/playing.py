"""The three ways of playing a campaign: the TUI, the REPL, and lines from a file or a pipe."""

import sys
from argparse import Namespace
from contextlib import closing

from solo.errors import Refusal
from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.shell.opening import opened
from solo.shell.printing import print_reply, progress_bar


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def play(arguments: Namespace) -> None:
    home = Home(arguments.home)
    name = None if arguments.name is None else home.existing_journal(arguments.name).stem
    if not _at_terminal():
        raise Refusal(
            "The full-screen notebook needs a terminal. For a pipe or a script, use `solo run NAME`."
        )
    from solo.ui.tui import app

    app.play(home, name, arguments.seed)


def repl(arguments: Namespace) -> None:
    from solo.notebook.opening import suggested_name
    from solo.shell.script_lines import script_lines
    from solo.ui.repl import repl

    home = Home(arguments.home)
    if arguments.name is None and not home.campaigns():
        Notebook.create(home, suggested_name(home), seed=arguments.seed).close()
    name = home.campaigns()[0].stem if arguments.name is None else arguments.name
    with closing(
        Notebook.open(home, name, seed=arguments.seed, progress=progress_bar("Opening"))
    ) as notebook:
        repl(notebook, None if _at_terminal() else script_lines(None))


def run(arguments: Namespace) -> bool:
    from solo.shell.script_lines import script_lines

    done = True
    with opened(Notebook, arguments, arguments.name) as notebook:
        for number, line in enumerate(script_lines(arguments.file), 1):
            reply = notebook.run(line)
            done &= print_reply(reply, arguments.json, f"Line {number}: ")
            if reply.request == "quit" or not (done or arguments.keep_going):
                break
    return done
