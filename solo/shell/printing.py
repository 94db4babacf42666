"""Writing results to a terminal or a pipe."""

import sys
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from solo.words import printable

if TYPE_CHECKING:
    from solo.core.blocks import Block
    from solo.notebook.reply import Reply

_BAR = 30


def print_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def print_blocks(blocks: "list[Block]", number: int | None = None) -> None:
    if sys.stdout.isatty():
        from solo.ui import render

        render.print_blocks(blocks, number)
    elif blocks:
        from solo.core.plain import plain

        print(plain(blocks), flush=True)


def print_reply(reply: "Reply", as_json: bool, where: str = "") -> bool:
    """False if the line was refused."""
    if as_json:
        print_json(reply.as_json())
    else:
        print_blocks(reply.blocks, reply.cell.n if reply.cell else None)
    if reply.error:
        warn([where + reply.error])
    return reply.error is None


def progress_bar(doing: str) -> Callable[[float], None]:
    """Draws on a terminal's standard error, once the work has taken a second."""
    began, drawn = time.monotonic(), -1

    def report(share: float) -> None:
        nonlocal drawn
        filled = int(share * _BAR)
        if filled != drawn and time.monotonic() - began > 1 and sys.stderr.isatty():
            drawn = filled
            bar = f"{doing} [{'#' * filled:{_BAR}}] {share:.0%}"
            print(f"\r{bar if share < 1 else ' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)

    return report
