"""F1: the keys, then everything that /help says."""

from typing import get_args

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen

from solo.notebook.help import overview
from solo.notebook.notebook import Notebook
from solo.ui.lines import Line, Span, hanging
from solo.ui.render import render
from solo.ui.tui.keys import KEYS, Mode, legend
from solo.ui.tui.pane import Followed, Pane


class Help(ModalScreen[None]):
    BINDINGS = [Binding("escape,f1,q", "dismiss"), Binding("tab,left,right", "turn")]

    def __init__(self, notebook: Notebook) -> None:
        super().__init__()
        blocks = overview(notebook)
        self._pages = {"Playing": lambda width: render(blocks, width), "Keys": _keys}
        self._page = "Playing"
        self._tabs = Pane(self._tab_line)
        self.text = Pane(self._pages[self._page])

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialogue") as box:
            box.border_title = "Help"
            yield self._tabs
            yield VerticalScroll(self.text)
            keys = legend(("↑↓", "Scroll", ""), ("Tab", "Turn the page", "turn"), ("Esc", "Close", "dismiss"))
            yield Pane(lambda width: [[], keys])

    def _tab_line(self, width: int) -> list[Line]:
        tabs = (
            Span(name, "match") if name == self._page else Span(name, "dim", "turn") for name in self._pages
        )
        return [[span for tab in tabs for span in (tab, Span("   "))], []]

    def action_turn(self) -> None:
        self._page = next(name for name in self._pages if name != self._page)
        self._tabs.draw()
        self.text.draw(self._pages[self._page])
        self.query_one(VerticalScroll).scroll_home(animate=False)

    async def on_followed(self, event: Followed) -> None:
        await self.run_action(event.action)


def _keys(width: int) -> list[Line]:
    column = max(len(key.name) for key in KEYS) + 2
    lines: list[Line] = []
    for mode in get_args(Mode):
        lines += [[], [Span(mode, "heading")]]
        for key in (key for key in KEYS if key.mode == mode):
            lines += hanging([Span(key.name.ljust(column), "key")], [Span(key.help, "result")], width)
    return lines[1:]
