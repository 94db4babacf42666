"""The journal pane. It holds only the rows on screen, and keeps its place by cell, never by line number."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.selection import Selection
from textual.strip import Strip

from solo.core.cell import Entry, StoryPlace
from solo.ui.styled_lines import Line, Span, text_of, width_of
from solo.ui.tui.completion_menu import CompletionMenu
from solo.ui.tui.journal_layout import START, JournalLayout, WrappedItem
from solo.ui.tui.pane import Inked, LinkClicked, inked, link_at
from solo.ui.tui.themes import styles

_WHEEL = 3


class JournalRow(NamedTuple):
    place: StoryPlace
    depth: int  # within its cell or reply
    line: Line
    in_body: bool  # neither a divider nor the space above a cell
    number: int | None  # of the cell whose body this is


def _rows(item: WrappedItem) -> list[JournalRow]:
    return [
        JournalRow(item.place, n, line, n >= item.body, item.number if n >= item.body else None)
        for n, line in enumerate(item.lines)
    ]


class JournalPane(Inked):
    class Moved(Message):
        """The view scrolled, or the chosen cell changed."""

    def __init__(self, layout: JournalLayout, menu: CompletionMenu) -> None:
        super().__init__()
        self._menu, menu.changed = menu, self._draw_menu
        self._menu_lines: list[Line] = []
        self.journal_layout = layout
        self.top: tuple[StoryPlace, int] | None = None  # None follows the end
        self.chosen: int | None = None
        self.rows: list[JournalRow] = []
        self._fitted = Size()
        self._selection: Selection | None = None  # as the frame began

    @property
    def text(self) -> str:
        return "\n".join(text_of(row.line) for row in self.rows)

    @property
    def entry(self) -> Entry | None:
        """The chosen cell, or else the last."""
        return next(self.journal_layout.cells(self.chosen, reverse=True), None)

    def _after(self, place: StoryPlace, depth: int) -> Iterator[JournalRow]:
        rows = chain.from_iterable(map(_rows, self.journal_layout.forwards(place)))
        return (row for row in rows if row.place != place or row.depth >= depth)

    def _before(self, top: tuple[StoryPlace, int] | None) -> Iterator[JournalRow]:
        items: Iterable[WrappedItem] = self.journal_layout.backwards(top[0] if top else None)
        rows = (row for item in items for row in reversed(_rows(item)))
        return (row for row in rows if top is None or (row.place, row.depth) < top)

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height):
            return
        self.journal_layout.width = width
        rows = list(islice(self._after(*self.top), height + 1)) if self.top else []
        if len(rows) <= height:
            self.top = None
            rows = list(islice(self._before(None), height))[::-1]
        if rows[:height] != self.rows and self.text_selection:
            self.screen.clear_selection()
        self.rows = rows[:height]
        self.refresh()
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        self._fit()

    def render_lines(self, crop: Region) -> list[Strip]:
        # The first frame is drawn before any resize is announced, and shouldn't be blank.
        self._fit()
        self._selection = self.text_selection
        return super().render_lines(crop)

    def _fit(self) -> None:
        if self._fitted == self.size:
            return
        self._fitted = self.size
        self._draw_menu()
        if self.top and self.size.width != self.journal_layout.width:
            place, depth = self.top
            before = self._length(place)
            self.journal_layout.width = self.size.width
            self.top = (place, depth * self._length(place) // max(before, 1))
        self.redraw()
        if self.chosen is not None:
            self._reveal(self.journal_layout.place_of(self.chosen))

    def _draw_menu(self) -> None:
        width, height = self._fitted
        before, self._menu_lines = self._menu_lines, self._menu.lines(width - 2) if width > 8 else []
        if rows := max(len(before), len(self._menu_lines)):
            self.refresh(Region(0, height - rows, width, rows))

    def _menu_row(self, y: int) -> int | None:
        """Which of the menu's lines covers this row."""
        row = y - self._fitted.height + len(self._menu_lines)
        return row if 0 <= row < len(self._menu_lines) else None

    def _length(self, place: StoryPlace) -> int:
        return next((len(item.lines) for item in self.journal_layout.forwards(place)), 0)

    def move(self, distance: int) -> None:
        if not self.rows:
            return
        top = (self.rows[0].place, self.rows[0].depth)
        passed = list(
            islice(self._after(*top), distance + 1) if distance > 0 else islice(self._before(top), -distance)
        )
        if passed:
            self.top = (passed[-1].place, passed[-1].depth)
            self.redraw()

    def follow(self, newest: StoryPlace | None = None) -> None:
        """Goes to the end, or to the start of the newest item if that is taller than the pane."""
        self.top = None
        self.redraw()
        if newest and not (self.rows and (self.rows[0].place, self.rows[0].depth) <= (newest, 1)):
            self.top = (newest, 1)
            self.redraw()

    def choose(self, number: int | None, *, centre: bool = False) -> None:
        self.chosen = number
        if number is None:
            self.redraw()
        else:
            self.go_to(number, context=self.size.height // 3 if centre else None)

    def go_to(self, number: int, context: int | None = None) -> None:
        """Brings a cell into view, with this many rows above it, or else scrolling as little as it can."""
        place = self.journal_layout.place_of(number)
        if context is not None:
            above = list(islice(self._before((place, 0)), context))
            self.top = (above[-1].place, above[-1].depth) if above else (place, 0)
        self.redraw()
        self._reveal(place)

    def _reveal(self, place: StoryPlace) -> None:
        seen = sum(row.place == place and row.in_body for row in self.rows)
        item = next(self.journal_layout.forwards(place), None)
        if item is None or not self.rows or seen in (len(item.lines) - item.body, len(self.rows)):
            return
        spare = self.size.height - len(item.lines)
        above = list(islice(self._before((place, 0)), max(spare, 0))) if place > self.rows[0].place else []
        self.top = (above[-1].place, above[-1].depth) if above else (place, 0)
        self.redraw()

    def action_step(self, way: int) -> None:
        layout = self.journal_layout
        if entry := self.entry if self.chosen is None else layout.neighbour(self.chosen, way):
            self.choose(entry.cell.n)
        elif way > 0:
            self.chosen = None
            self.follow()

    def action_first(self) -> None:
        self.top = (START, 0)
        self.choose(next((entry.cell.n for entry in self.journal_layout.cells(0)), None))

    def action_last(self) -> None:
        self.chosen = self.top = None
        self.action_step(-1)

    def choose_last_shown(self) -> None:
        """Chooses the last cell on screen."""
        number = next((row.number for row in reversed(self.rows) if row.number is not None), None)
        if number is None:
            self.action_last()
        else:
            self.choose(number)

    def action_page(self, way: int) -> None:
        self.move(way * max(self.size.height - 2, 1))
        cells = [row.number for row in self.rows if row.number is not None]
        if self.chosen is not None and cells and self.chosen not in cells:
            self.chosen = cells[0 if way < 0 else -1]
            self.redraw()

    def action_fold(self, folded: bool) -> None:
        if self.chosen is not None:
            self.journal_layout.folds[self.chosen] = folded
            self.choose(self.chosen)

    def on_mouse_scroll_up(self) -> None:
        self.move(-_WHEEL)

    def on_mouse_scroll_down(self) -> None:
        self.move(_WHEEL)

    async def _on_click(self, event: events.Click) -> None:
        # Textual would select the whole pane on a double click.
        event.prevent_default()
        if (covered := self._menu_row(event.y)) is not None:
            if link := link_at(self._menu_lines[covered], event.x - 1):
                self.post_message(LinkClicked(link))
            return
        if self.text_selection or self.journal_layout.revision:
            return
        row = self.rows[event.y] if event.y < len(self.rows) else None
        self.chosen = row.number if row else None
        self.redraw()
        if event.chain == 2 and self.chosen is not None:
            self.post_message(LinkClicked("edit"))

    def render_line(self, y: int) -> Strip:
        """Textual reads from this which letter the mouse is on."""
        return self.row_strip(y).apply_offsets(0, y)

    def row_strip(self, y: int) -> Strip:
        if (covered := self._menu_row(y)) is not None:
            return self._floating(self._menu_lines[covered], picked=covered == self._menu.picked_line)
        if y >= len(self.rows):
            return self.strip([])
        row = self.rows[y]
        chosen = self.chosen is not None and row.number == self.chosen
        line = row.line
        if chosen:
            line = [Span("▌", "sign"), line[0]._replace(text=line[0].text[1:]), *line[1:]]
        drawn = self.strip(line, chosen=chosen)
        if self._selection and (span := self._selected(self._selection, y)):
            start, end = (cell_len(text_of(line)[:edge]) for edge in span)
            look = styles(self.app.theme)["selection"]
            middle = Strip(
                part._replace(style=look if part.style is None else part.style + look)
                for part in drawn.crop(start, end)
            )
            drawn = Strip.join([drawn.crop(0, start), middle, drawn.crop(end)])
        return drawn

    def _floating(self, line: Line, *, picked: bool) -> Strip:
        ink, page = self.ink, self.strip([])
        panel = ink._replace(base=ink.base + styles(ink.theme)["panel"], width=width_of(line))
        return Strip.join([page.crop(0, 1), inked(tuple(line), panel, picked), page.crop(1 + panel.width)])

    def _selected(self, selection: Selection, y: int) -> tuple[int, int] | None:
        """The selected part of a row, leaving out the margin."""
        if (span := selection.get_span(y)) is None:
            return None
        start = max(span[0], self.journal_layout.gutter if self.rows[y].in_body else 0)
        return start, max(start, len(text_of(self.rows[y].line)) if span[1] == -1 else span[1])

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        spans = ((row, self._selected(selection, y)) for y, row in enumerate(self.rows))
        return "\n".join(text_of(row.line)[span[0] : span[1]].rstrip() for row, span in spans if span), "\n"
