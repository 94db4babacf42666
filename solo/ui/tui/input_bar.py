"""The foot of the screen: suggestions, the prompt, the hint line and the key bar."""

from textual.app import ComposeResult

from solo.core.views import Suggestion
from solo.notebook.reply import Hint
from solo.ui.messages import act_hint
from solo.ui.render import run_together
from solo.ui.styled_lines import Line, Span, beside, clip, hanging, one_line, width_of
from solo.ui.suggestions import caption, is_option
from solo.ui.tui.keys import Mode, key_bar, name_of
from solo.ui.tui.pane import Backdrop, Pane
from solo.ui.tui.prompt import Prompt

_MOST_MESSAGE_LINES = 6
_LEAST_ECHO = 6  # columns
_INVITATION = "Write, or ? to ask, @ to act, / for a command"


class InputBar(Backdrop):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self.prompt = prompt
        prompt.placeholder = _INVITATION
        self.suggestions: list[Suggestion] = []
        self.said: Line = []
        self._in_full = self._quiet = False
        self._gutter = 7
        self._mode: Mode = "Writing"
        self._label, self._position = "", ""
        self._offers = Pane(self._offer_lines, id="suggestions")
        self._rule = Pane(self._rule_line)
        self._number = Pane(lambda width: [[Span(self._label.rjust(width), "key")]], id="number")
        self._hint = Pane(self._hint_lines, id="hint")
        self._keys = Pane(lambda width: [key_bar(self._mode, width)], id="keys")

    def compose(self) -> ComposeResult:
        yield self._offers
        yield self._rule
        yield Backdrop(self._number, self.prompt, id="line")
        yield self._hint
        yield self._keys

    def suggest(self, suggestions: list[Suggestion]) -> None:
        self.suggestions = suggestions
        self._offers.draw()
        self._invite()

    def keep_quiet(self, quiet: bool) -> None:
        """Hides the suggestions, though never a choice's options. Their row stays, so nothing moves."""
        if quiet != self._quiet:
            self._quiet = quiet
            self._offers.draw()
            self._invite()

    def _invite(self) -> None:
        if self.prompt.prefix or self._mode == "Full page":
            words = ""
        elif self._choosing:
            words = "Enter a number to pick, or write on"
        elif self.suggestions:
            words = _INVITATION + (", or Tab for ideas" if self._quiet else ", or a number to try it")
        else:
            words = _INVITATION
        self.prompt.placeholder = words

    def options_fit(self) -> bool:
        """Whether a waiting choice's options can be shown here. If not, the journal lists them."""
        return len(self._option_lines(self.app.size.width)) <= max(self.app.size.height // 4, 1)

    @property
    def _choosing(self) -> bool:
        return bool(self.suggestions) and is_option(self.suggestions[0])

    def say(self, *spans: Span, in_full: bool = False) -> None:
        """A hint keeps to one line, so that the screen holds still. A message is given in full."""
        if (list(spans), in_full) != (self.said, self._in_full):
            self.said, self._in_full = list(spans), in_full
            self._hint.draw()

    def show_mode(self, mode: Mode, label: str, gutter: int, position: str) -> None:
        """Shows the mode, the prompt's label, and where the journal is scrolled to."""
        if (label, gutter) != (self._label, self._gutter):
            self._label, self._gutter = label, gutter
            self._number.styles.width = max(gutter, len(label) + 1)
            self._number.draw()
            self._invite()
        if mode != self._mode:
            self._mode = mode
            self.prompt.set_class(mode in ("On a cell", "In a panel"), "resting")
            self._invite()
            self._keys.draw()
        if position != self._position:
            self._position = position
            self._rule.draw()

    def _rule_line(self, width: int) -> list[Line]:
        tail = (
            [Span(f" {self._position} ", "sign", "journal.page(1)"), Span("──", "faint")]
            if self._position
            else []
        )
        return [[Span("─" * (width - width_of(tail)), "faint"), *tail]]

    def _hint_lines(self, width: int) -> list[Line]:
        margin = [Span(" " * self._gutter)]
        if self._in_full:
            return hanging(margin, self.said, width - 1)[:_MOST_MESSAGE_LINES]
        return [_stakes_first(margin + self.said, width - 1)]

    def _lead(self, word: str, style: str) -> Line:
        return [Span(f"{word:>{self._gutter - 2}}  ", style)]

    def _offer_lines(self, width: int) -> list[Line]:
        if not self.suggestions:
            return [[]]
        if self._choosing:
            last = sum(map(is_option, self.suggestions))
            pointer = [
                Span(f"1 to {last}", "key"),
                Span(" from the list above. /choose shows it again.", "dim"),
            ]
            return [
                [],
                *(self._option_lines(width) if self.options_fit() else [self._lead("Pick", "odd") + pointer]),
            ]
        if self._quiet:
            return [[], []]
        room = width - self._gutter - 1
        # As many are explained as leaves them all on one line.
        for explained in range(len(self.suggestions), -1, -1):
            items = [
                clip(_offer(number, suggestion, number <= explained), room)
                for number, suggestion in enumerate(self.suggestions, 1)
            ]
            if len(lines := run_together(items, room, Span("   "))) == 1:
                break
        return [[], self._lead("Try", "dim") + lines[0]]

    def _option_lines(self, width: int) -> list[Line]:
        """Every option in full, run together if they are short. Other suggestions follow, set apart."""
        room, joint = width - self._gutter - 1, Span("   ")
        items = [_offer(number, suggestion, False) for number, suggestion in enumerate(self.suggestions, 1)]
        last = sum(map(is_option, self.suggestions))
        options, others = items[:last], items[last:]
        if all(width_of(item) <= room // 2 for item in options):
            lines = run_together(options, room, joint)
        else:
            lines = [line for item in options for line in hanging(item[:2], item[2:], room)]
        lines = beside(self._lead("Pick", "odd"), lines)
        return lines + beside(self._lead("or", "dim"), run_together(others, room, joint)[:1])


def _offer(number: int, suggestion: Suggestion, explained: bool) -> Line:
    link, words = f"suggestion({number})", caption(suggestion)
    line = [
        Span(str(number), "key", link),
        Span(" ", "", link),
        Span(one_line(words), "story" if is_option(suggestion) else "result", link),
    ]
    if explained and suggestion.label not in ("", words):
        line.append(Span(f" ({one_line(suggestion.label)})", "dim", link))
    return line


def _stakes_first(line: Line, width: int) -> Line:
    """Where a hint doesn't fit, its echo of what was typed is cut before its chance and its stakes are."""
    *before, last = line
    reading, dot, stakes = last.text.partition(" · ")
    if (over := width_of(line) - width) > 0 and dot and reading.startswith(("/try", "/talk")):
        [cut] = clip([Span(reading)], max(_LEAST_ECHO, width_of([Span(reading)]) - over))
        last = last._replace(text=f"{cut.text}{dot}{stakes}")
    return clip([*before, last], width)


def offer_to_act(hint: Hint) -> Line:
    before, after = act_hint(hint)
    return [Span(before, "dim"), Span(name_of("act"), "key", "act"), Span(after, "result", "act")]
