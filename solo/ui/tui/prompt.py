"""The prompt: a text area with history and completion, from which no single key can lose writing."""

from collections.abc import Awaitable, Callable, Sequence

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import TextArea

from solo.ui.drafts import PromptDraft
from solo.ui.highlighting import in_writing
from solo.ui.tui.completion_menu import CompletionMenu
from solo.ui.tui.themes import styles
from solo.ui.typed_text import clean_text, is_wipe
from solo.words import lazy_pattern

Completer = Callable[[str], tuple[int, Sequence[tuple[str, str]]]]
_EDITING_KEYS = {
    key: b.action for b in TextArea.BINDINGS if isinstance(b, Binding) for key in b.key.split(",")
}
# A command's name, or a tag's, is worth a menu before Tab is pressed.
_BEGUN = lazy_pattern(r"\A/\S*\Z|\[#?\w+:[^\]|\n]*\Z")
# Terminals with the kitty protocol report Ctrl, Alt or Shift going down as a key of its own.
_MODIFIER = lazy_pattern(
    r"(?:left|right|iso)_(?:shift|control|alt|super|hyper|meta|level\w+)|.*(?:caps|num)_lock"
)


class Prompt(TextArea, inherit_bindings=False):
    """It keeps the focus, and takes every key in the order typed, however fast they come.

    Textual's own bindings run a key only after it has bubbled up to the app, by when later
    letters may have gone in ahead of it.
    """

    _styled: object = None  # the text area's theme, once it has been given its colours

    class Wiped(Message):
        """A stretch of writing was removed at a stroke, and has been set aside."""

    def __init__(
        self,
        draft: PromptDraft,
        menu: CompletionMenu,
        completer: Completer,
        earlier: Callable[[], list[str]],
        pressed: Callable[[str, float], Awaitable[bool]],
    ) -> None:
        super().__init__(compact=True, highlight_cursor_line=False)
        self.disable_messages(
            TextArea.SelectionChanged
        )  # no one listens, and each would visit every ancestor
        self.cursor_blink = False
        self.match_cursor_bracket = False
        self.draft = draft
        self.menu = menu
        self.editing: int | None = None  # the cell that the text is bound for
        self.verb = "edit"  # or "retell" or "insert": what it does there
        self.just_wiped = False
        self._completer, self._earlier, self._pressed = completer, earlier, pressed
        # While the history keys are in use. The last is what was being written.
        self._recalled: list[str] = []
        self._position = 0
        self._as_recalled = ""
        # While completing: where the word starts, the text before the cursor, and the text after.
        self._word = (0, "", "")

    @property
    def prefix(self) -> str:
        """The start of the line, which isn't shown while a cell is being revised."""
        return "" if self.editing is None else f"/{self.verb} {self.editing} "

    @property
    def line(self) -> str:
        """What Enter would run."""
        return self.prefix + self.text

    @property
    def holds_writing(self) -> bool:
        """Prose or a note, as against a command, a question, an action, a number or nothing."""
        text = self.text
        return bool(self.prefix) or text.startswith("/note ") or not (text[:1] in "/?@" or text.isdecimal())

    def get_line(self, line_index: int) -> Text:
        """A tag lights up as soon as it is one that will be tracked."""
        line = super().get_line(line_index)
        if self.editing is not None or not self.text.startswith(("/", "?", "@", "\\")):
            looks = styles(self.app.theme)
            for start, end, style in in_writing(line.plain):
                line.stylize(looks[style], start, end)
        return line

    def notify_style_update(self) -> None:
        self._styled = None
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """A text area works out all its colours again for every frame, unless it is passed over."""
        styled, self._styled = self._styled is self._theme, self._theme
        return ScrollView.render_lines(self, crop) if styled else super().render_lines(crop)

    def put(self, text: str) -> None:
        self.menu.close()
        self.load_text(clean_text(text))
        self.move_cursor(self.document.end)
        self.just_wiped = False

    def offer(self, text: str, editing: int | None = None, verb: str = "edit") -> None:
        """Puts another line in the prompt. What was being written is held until that one is done with."""
        self._leave_history()
        if self.text.strip() and self.editing is None and not self.draft.held:
            self.draft.held = self.text
        elif self.text.strip():
            self.draft.set_aside(self.line)
        self.editing, self.verb = editing, verb
        self.put(text)

    def done(self) -> None:
        """The line has been entered or given up: back comes whatever it displaced."""
        self._as_recalled = self.text
        self._leave_history()
        self.editing = None
        self.put(self.draft.held)
        self.draft.held = ""

    async def _on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if _MODIFIER.fullmatch(event.key) or await self._pressed(event.key, event.time):
            return
        before = self.text
        if event.is_printable and event.character:
            self._type(event.character)
        elif action := _EDITING_KEYS.get(event.key):
            await self.run_action(action)
        else:
            return
        self._keep_if_wiped(before, self.text)
        if self.text != before and _BEGUN.search(self.prefix + self._before_cursor):
            self._open_menu()
        else:
            self.menu.close()

    async def _on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        await self._pressed("paste", event.time)
        before = self.text
        self.menu.close()
        self._type(clean_text(event.text))
        self._keep_if_wiped(before, self.text)

    async def on_click(self, event: events.Click) -> None:
        await self._pressed("click", event.time)

    def _type(self, text: str) -> None:
        if is_wipe(self.selected_text, ""):
            self._keep_if_wiped(self.text, "")
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def _keep_if_wiped(self, before: str, after: str) -> None:
        self.just_wiped = len(before) - len(after) > 1
        if is_wipe(before, after):
            self.draft.set_aside(self.prefix + before)
            self.post_message(self.Wiped())

    def action_undo(self) -> None:
        before = self.text
        self.undo()
        self._keep_if_wiped(before, self.text)

    def rewrite(self, text: str) -> None:
        """Replaces the text in a way that undo can take back."""
        before = self.text
        self.replace(clean_text(text), (0, 0), self.document.end, maintain_selection_offset=False)
        self._keep_if_wiped(before, self.text)

    def action_new_line(self) -> None:
        self.menu.close()
        self._type("\n")

    @property
    def _before_cursor(self) -> str:
        return self.get_text_range((0, 0), self.cursor_location)

    def _open_menu(self) -> None:
        before = self._before_cursor
        start, options = self._completer(before) if before or self.editing is None else (0, ())
        self._word = (start, before, self.text[len(before) :])
        self.menu.open(options)

    def action_complete(self, way: int) -> None:
        if not self.menu.options:
            self._open_menu()
        if len(self.menu.options) == 1:
            self.action_take(0)
        elif self.menu.options:
            self._fill(self.menu.step(way))

    def action_take(self, index: int) -> None:
        text = self.menu.options[index][0]
        self._fill(text + " " if text.startswith("/") and not self._word[2] and " " not in text else text)
        self.menu.close()

    def _fill(self, word: str | None) -> None:
        start, before, after = self._word
        head = before if word is None else before[:start] + clean_text(word)
        self.replace(head + after, (0, 0), self.document.end)
        self.move_cursor((head.count("\n"), len(head.rpartition("\n")[2])))

    def action_step(self, way: int) -> None:
        """Through an open menu, else through the text's own lines, else through the history."""
        navigator, cursor = self.navigator, self.cursor_location
        at_edge = (
            navigator.is_first_wrapped_line(cursor) if way < 0 else navigator.is_last_wrapped_line(cursor)
        )
        untouched = bool(self._recalled) and self.text == self._as_recalled and self.cursor_at_end_of_text
        if self.menu.options:
            self._fill(self.menu.step(way))
        elif self.editing is None and (at_edge or untouched):
            self._recall(way)
        elif way < 0:
            self.action_cursor_up()
        else:
            self.action_cursor_down()

    def _recall(self, way: int) -> None:
        if not self._recalled:
            if way > 0:
                if self.draft.held and not self.text:
                    self.done()
                return
            lines = [*self._earlier(), *self.draft.aside]
            self._recalled = [*reversed(dict.fromkeys(reversed(lines))), self.text]
            self._position = len(self._recalled) - 1
            if self.text.strip():
                if self.draft.held:
                    self.draft.set_aside(self.draft.held)
                self.draft.held = self.text
        elif self.text != self._as_recalled:
            self._recalled[self._position] = self.text
            self.draft.set_aside(self.text)
        self._position = max(0, self._position + way)
        self.put(self._recalled[self._position])
        self._as_recalled = self.text
        if self._position == len(self._recalled) - 1:
            self._recalled = []
            self.draft.held = "" if self.draft.held == self.text else self.draft.held

    def _leave_history(self) -> None:
        if self._recalled and self.text == self._as_recalled:
            self.put("")
        self._recalled = []
