"""The completion menu, which floats over the foot of the journal."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from solo.ui.styled_lines import Line, Span, clip, one_line, padded, width_of

_ROWS, _WIDEST = 8, 96


class CompletionMenu:
    """The journal draws it. As a widget of its own, it would have the screen laid out again at each key."""

    def __init__(self) -> None:
        self.options: Sequence[tuple[str, str]] = ()
        self.picked = -1
        self.changed: Callable[[], object] = lambda: None

    def open(self, options: Sequence[tuple[str, str]]) -> None:
        self.options, self.picked = options, -1
        self.changed()

    def close(self) -> None:
        if self.options:
            self.open(())

    def step(self, way: int) -> str | None:
        """The next option, or None on coming round to what was typed."""
        self.picked = (self.picked + 1 + way) % (len(self.options) + 1) - 1
        self.changed()
        return self.options[self.picked][0] if self.picked >= 0 else None

    def on_one_line(self) -> Line:
        """The options' names alone, for where there is no room for the menu itself."""
        shown = list(enumerate(self.options))[max(self.picked, 0) :][:_ROWS]
        names = [Span(f"  {text}", "match" if n == self.picked else "result") for n, (text, _) in shown]
        return [Span("Tab", "key"), *names] if names else []

    @property
    def _first(self) -> int:
        return max(0, min(self.picked - _ROWS // 2, len(self.options) - _ROWS))

    def lines(self, room: int) -> list[Line]:
        """With its frame."""
        if not self.options:
            return []
        width, unseen = min(room, _WIDEST) - 2, len(self.options) - self._first - _ROWS
        title = [Span(f" {unseen} more ", "sign"), Span("─", "faint")] if unseen > 0 else []
        top = [Span("╭" + "─" * (width - width_of(title)), "faint"), *title, Span("╮", "faint")]
        side, foot = Span("│", "faint"), [Span(f"╰{'─' * width}╯", "faint")]
        return [top, *([side, *padded(row, width), side] for row in self._rows(width)), foot]

    @property
    def picked_line(self) -> int | None:
        return 1 + self.picked - self._first if self.picked >= 0 else None

    def _rows(self, width: int) -> list[Line]:
        shown = self.options[self._first : self._first + _ROWS]
        column = min(max((cell_len(one_line(text)) for text, _ in shown), default=0), width * 2 // 3)
        lines = []
        for index, (text, about) in enumerate(shown, self._first):
            link = f"prompt.take({index})"
            mark = Span("› " if index == self.picked else "  ", "key")
            name = padded(clip([Span(text, "prose", link)], column), column + 2)
            lines.append(clip([mark, *name, Span(about, "dim", link)], width))
        return lines
