"""The whole book, in any format, a piece at a time."""

from collections.abc import Iterator

from solo.export import seal
from solo.export.database import database
from solo.export.html import html
from solo.export.lonelog import lonelog
from solo.export.manuscript import Manuscript, Progress
from solo.export.markdown import markdown
from solo.export.options import Options
from solo.log.log import Log
from solo.referee.game import Game

_WRITERS = {
    "markdown": (markdown, seal.IN_MARKDOWN),
    "lonelog": (lonelog, seal.IN_MARKDOWN),
    "html": (html, seal.IN_HTML),
    "json": (database, seal.IN_JSON),
}


def render(log: Log, game: Game, options: Options, progress: Progress | None = None) -> Iterator[str]:
    """`game` is only looked at. Anything refused is refused before the first piece."""
    writer, last_line = _WRITERS[options.format]
    book = Manuscript(log, game, options, progress)
    yield from seal.sealed(writer(book), last_line)
    book.progress(1)
