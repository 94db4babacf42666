"""A widget that shows styled lines: the one way that text reaches the screen."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from solo.ui.styled_lines import Line, Span
from solo.ui.tui.themes import styles

Drawing = Callable[[int], list[Line]]


class LinkClicked(Message):
    """A link was clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.action = action


class Ink(NamedTuple):
    """All that decides how a widget's lines look."""

    theme: str
    base: Style
    margin: int
    width: int  # within the margins


@lru_cache(maxsize=256)
def inked(line: tuple[Span, ...], ink: Ink, chosen: bool) -> Strip:
    """A strip remembers its own terminal codes, so a line that has only moved costs next to nothing."""
    looks, margin = styles(ink.theme), [Segment(" " * ink.margin, ink.base)] if ink.margin else []
    base = ink.base + looks["chosen"] if chosen else ink.base
    segments = [Segment(span.text, base + looks.get(span.style)) for span in line if span.text]
    segments = Segment.adjust_line_length(segments, ink.width, base)
    return Strip([*margin, *segments, *margin], ink.width + 2 * ink.margin)


class Inked(Widget):
    """Turns styled lines into strips. It takes padding at the sides, and no other decoration.

    Textual asks most of the screen for its rows at every key, and its own way of answering is slow.
    """

    _ink: Ink | None = None

    def row_strip(self, y: int) -> Strip:
        raise NotImplementedError

    def notify_style_update(self) -> None:
        self._ink = None
        super().notify_style_update()

    @property
    def ink(self) -> Ink:
        self._ink = self._ink or self._mix_ink()
        return self._ink

    def _mix_ink(self) -> Ink:
        margin = self.styles.padding.left
        return Ink(self.app.theme, self.rich_style, margin, max(self.outer_size.width - 2 * margin, 0))

    def strip(self, line: Line, *, chosen: bool = False) -> Strip:
        return inked(tuple(line), self.ink, chosen)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.ink.width + 2 * self.ink.margin != self.outer_size.width:
            self._ink = None
        strips = list(map(self.row_strip, crop.line_range))
        if self.app.no_color:
            for each in self.get_line_filters():
                strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]


class Backdrop(Widget):
    """A container whose children cover it, or leave only its colour showing."""

    BLANK = True


def link_at(line: Line, column: int) -> str:
    for span in line:
        if (column := column - cell_len(span.text)) < 0:
            return span.link
    return ""


def tabs(names: Iterable[str], current: str, action: str) -> Line:
    named = (
        Span(name.title(), "match" if name == current else "dim", f"{action}({name!r})") for name in names
    )
    return [span for tab in named for span in (tab, Span("  "))]


class Pane(Inked):
    """Its drawing is a function of the width, so it reflows by itself. It is as tall as what it shows."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Pane { height: auto; }"

    def __init__(self, drawing: Drawing | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.chosen: int | None = None
        self._drawing: Drawing = drawing or (lambda width: [])
        self._drawn: tuple[int, list[Line]] | None = None

    def draw(self, drawing: Drawing | None = None) -> None:
        before = self._drawn
        self._drawing, self._drawn = drawing or self._drawing, None
        # Laying the screen out again is the slow part of a keystroke, so only a new height does it.
        fixed = self.is_mounted and not self.styles.is_auto_height
        self.refresh(layout=before is None or (len(before[1]) != len(self.lines(before[0])) and not fixed))

    def lines(self, width: int | None = None) -> list[Line]:
        width = self.size.width if width is None else width
        if self._drawn is None or self._drawn[0] != width:
            self._drawn = (width, self._drawing(width))
        return self._drawn[1]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def row_strip(self, y: int) -> Strip:
        lines = self.lines(self.ink.width)
        return self.strip(lines[y] if y < len(lines) else [], chosen=y == self.chosen)

    def on_click(self, event: events.Click) -> None:
        place, lines = event.get_content_offset(self), self.lines()
        if place is not None and place.y < len(lines) and (link := link_at(lines[place.y], place.x)):
            self.post_message(LinkClicked(link))
