"""The notebook's screen. It runs lines, and keeps the journal, the panels and the hint in step."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen

from solo.core.blocks import Block, Text
from solo.core.cell import BACKSTAGE
from solo.errors import Refusal
from solo.notebook.notebook import Notebook
from solo.notebook.reply import Reply
from solo.ui.drafts import DraftFile
from solo.ui.messages import FROM_EDITOR, error_message
from solo.ui.render import progress_bar
from solo.ui.settings import Settings
from solo.ui.styled_lines import Line, Span, clip, padded, width_of
from solo.ui.suggestions import is_option, suggestion_numbered, was_writing
from solo.ui.tui.completion_menu import CompletionMenu
from solo.ui.tui.input_bar import InputBar, offer_to_act
from solo.ui.tui.journal_layout import START, JournalLayout, Revision
from solo.ui.tui.journal_pane import JournalPane
from solo.ui.tui.keys import Mode, action_for, name_of
from solo.ui.tui.pane import Backdrop, LinkClicked, Pane
from solo.ui.tui.prompt import Prompt
from solo.ui.tui.side_panel import SidePanel
from solo.ui.typed_text import HISTORY_LENGTH
from solo.words import counted, lazy_pattern

WIDE = 100
_SIDE_WIDTHS = ((150, 46), (116, 38), (0, 36))  # by the least width of the terminal
_PAUSE = 0.04  # between a key and the work that follows from it: the hint, and saving the draft
_PAGE_MEASURE = 76
_POLL = 0.5
_LABELS = {"edit": "Edit", "retell": "Retell", "insert": "After"}
_REVISING = {
    "edit": "Enter keeps the change, and Esc leaves the cell as it was.",
    "retell": "Enter keeps your words and the dice. Empty, the referee's words return.",
    "insert": "Enter adds the paragraph here, and Esc gives it up.",
}
_REVISION = lazy_pattern(r"/(edit|retell|insert) (\d{1,9}) (.*)", re.DOTALL)


class NotebookScreen(Screen[None]):
    BLANK = True
    AUTO_FOCUS = ""

    class Rested(Message):
        """The player is reading, and no key is waiting."""

    def __init__(self, notebook: Notebook, settings: Settings) -> None:
        super().__init__()
        self.notebook, self.settings = notebook, settings
        self.drafts = DraftFile(notebook.home, notebook.name)
        self.journal_layout = JournalLayout(notebook.log, folded=settings.fold_dice)
        self.journal = JournalPane(self.journal_layout, menu := CompletionMenu())
        self.side = SidePanel(notebook)
        self.prompt = Prompt(
            self.drafts.draft,
            menu,
            self._completions,
            lambda: notebook.history(HISTORY_LENGTH),
            self._pressed,
        )
        self.input_bar = InputBar(self.prompt)
        self.ready = self.panels_due = False
        self._title = self._heading = notebook.title
        self._status = ""
        self._top = Pane(self._top_lines, id="heading")
        self.full_page = False
        self._side_open = False
        self._after_writing = False
        self._warned: list[str] = []
        self._hinted: str | None = ""  # the line that the hint, or a message, is about
        self._hint_due = False
        self._looked_ahead = -1  # to which cell

    def compose(self) -> ComposeResult:
        yield Backdrop(Backdrop(self._top, self.journal, id="page"), self.side, id="body")
        yield self.input_bar

    def on_mount(self) -> None:
        self._lay_out()
        if edit := _REVISION.fullmatch(self.drafts.draft.text):
            self.prompt.verb = edit[1]
            self.prompt.editing = self.journal.chosen = int(edit[2])
        self.prompt.put(edit[3] if edit else self.drafts.draft.text)
        self.prompt.focus()
        self._refresh_mode()
        # By way of the app, which paints nothing until it has started to take messages.
        self.app.call_later(self.call_after_refresh, self._load_rules)

    def _load_rules(self) -> None:
        """Everything that needs the rules loaded, which the first frame doesn't wait for."""
        with self.showing_errors():
            if recap := self.notebook.recap():
                choice = self.notebook.view().choice
                options = [option.label for option in choice.options] if choice else None
                self.journal.follow(self.journal_layout.add_reply("", recap, options))
            elif self.notebook.log.next_number == 1:
                self.journal.follow(START)
        self._refresh_panels()
        if self.drafts.from_editor:
            self.tell(FROM_EDITOR)
        self.ready = True
        self.set_interval(_POLL, self.catch_up)

    def on_unmount(self) -> None:
        self.save_draft()
        self.settings.remember(self.notebook.home, self.notebook.name)
        self.drafts.close()
        self.notebook.close()

    def on_resize(self) -> None:
        self._lay_out()
        self._place_menu()

    def _lay_out(self) -> None:
        width = self.app.size.width
        self.set_class(self.full_page, "full-page")
        self.side.display = (width >= WIDE or self._side_open) and not self.full_page
        # The full page keeps to a readable measure, in the middle of the screen.
        margin = max((width - _PAGE_MEASURE) // 2 - self.journal_layout.gutter, 0) if self.full_page else 0
        self.input_bar.query_one("#line").styles.padding = (0, margin + 6 if self.full_page else 0, 0, margin)
        self.side.styles.width = next(side for least, side in _SIDE_WIDTHS if width >= least)
        self._top.draw()

    def _top_lines(self, width: int) -> list[Line]:
        heading = clip(
            [Span(self._title, "scene"), Span(self._heading.removeprefix(self._title), "dim")], width
        )
        if self.side.display or self.full_page:
            return [heading]
        # What the status line has no room for goes up beside the title, from the last part back.
        parts, above = self._status.split(" · "), list[str]()
        room = width - width_of(heading) - 3
        while cell_len(" · ".join(parts)) > width and cell_len(" · ".join([parts[-1], *above])) <= room:
            above.insert(0, parts.pop())
        corner = [Span(" · ".join(above), "result", "panels")]
        status = clip([Span(" · ".join(parts), "result", "panels")], width)
        return [padded(heading, width - width_of(corner)) + corner, status]

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Whatever goes wrong becomes a message, and the evening goes on."""
        try:
            yield
        except Exception as error:
            self.tell(f"✗ {error_message(error)}", "bad")

    def tell(self, message: str, style: str = "story") -> None:
        """A passing message, which stays until the line changes."""
        self._hinted = self.prompt.line
        self.input_bar.say(Span(message, style), in_full=True)

    @property
    def mode(self) -> Mode:
        if self.full_page:
            return "Full page"
        if self.side.active:
            return "In a panel"
        return "On a cell" if self.journal.chosen is not None and self.prompt.editing is None else "Writing"

    async def _pressed(self, key: str, time: float) -> bool:
        """Runs the key's action. False if it has none, and so is the prompt's to type."""
        self._catch_panels_up()
        if self.side.active and not action_for(key, "In a panel"):
            self.leave_panel()
        action = action_for(key, self.mode)
        self.before_key(action, time)
        if action:
            await self.do(action)
        elif self.mode == "On a cell":
            self.journal.choose(None)
        return action is not None

    def leave_panel(self) -> None:
        """Gives the keys back to the prompt. The panel stays where it is."""
        self.side.set_active(False)
        self._refresh_mode()

    def before_key(self, action: str | None, time: float) -> None:
        """Told of each key, and of when it was read from the terminal."""

    async def do(self, action: str) -> None:
        self._catch_panels_up()
        owner, _, rest = action.partition(".")
        widget = {"prompt": self.prompt, "journal": self.journal, "side": self.side}.get(owner)
        with self.showing_errors():
            await (widget.run_action(rest) if widget else self.run_action(action))

    async def on_link_clicked(self, event: LinkClicked) -> None:
        await self.do(event.action)

    def run_line(self, line: str, *, from_prompt: bool = False) -> None:
        self.show(self.notebook.run(line), from_prompt=from_prompt)

    async def run_slowly(self, line: str) -> None:
        """Runs the prompt's line in a thread, with a progress bar in place of the hint."""

        def progress(share: float) -> None:
            self.app.call_from_thread(self.input_bar.say, *progress_bar(share, 40))

        self._hinted, self.notebook.progress = line, progress
        self.show(await asyncio.to_thread(self.notebook.run, line), from_prompt=True)

    def show(self, reply: Reply, *, from_prompt: bool) -> None:
        line = reply.input
        if reply.error is not None:
            self._keep_place()
            self._refresh_panels()
            raise Refusal(reply.error)
        if from_prompt:
            self.drafts.draft.aside = [text for text in self.drafts.draft.aside if not line.startswith(text)]
            self.prompt.done()
        self._hinted = None
        if self.full_page:  # what a key such as Ctrl+R did mustn't go unseen
            self.full_page = False
            self._lay_out()
        if reply.request == "quit":
            self.app.exit()
        elif reply.cell and reply.cell.kind in BACKSTAGE:
            self.tell(reply.text)
            self._keep_place(follow=reply.cell.kind in ("undo", "redo"))
        elif reply.cell or reply.blocks:
            self.journal.chosen = None
            layout = self.journal_layout
            if reply.cell is None:
                self.journal.follow(layout.add_reply(line, reply.blocks, reply.data.get("choice")))
            elif layout.place_of(reply.cell.n) == (reply.cell.n,):
                self.journal.follow((reply.cell.n,))
            else:
                self.journal.go_to(reply.cell.n)
        # The result is drawn first. The panels and suggestions follow a frame later, or before the next key.
        self.panels_due = True
        self._refresh_mode()
        self.call_after_refresh(self._catch_panels_up)

    def _catch_panels_up(self) -> None:
        if self.panels_due and self.is_running:
            self._refresh_panels()

    def _keep_place(self, *, follow: bool = False) -> None:
        if self.journal.chosen is not None and self.prompt.editing is None:
            entry = self.journal.entry
            self.journal.chosen = entry.cell.n if entry else None
        self.journal.follow() if follow else self.journal.redraw()

    def catch_up(self) -> None:
        """Shows what another process, or a sync tool, has done to the file."""
        with self.showing_errors():
            if self.notebook.log.refresh():
                self._keep_place()
                self._refresh_panels()

    def _refresh_panels(self) -> None:
        notebook, self.panels_due = self.notebook, False
        self.save_draft()
        warned, self._warned = self._warned, notebook.log.warnings
        if fresh := [warning for warning in self._warned if warning not in warned]:
            blocks: list[Block] = [Text(f"Warning: {warning}", tone="bad") for warning in fresh]
            self.journal.follow(self.journal_layout.add_reply("", blocks))
        with self.showing_errors():
            self._title, self._heading, self._status = notebook.title, notebook.heading(), notebook.status()
            self._top.draw()
            self.side.show(notebook.panels())
            self.input_bar.suggest(notebook.suggestions())
            self._place_menu()
            self._after_writing = self.ready and was_writing(notebook)
            self._quieten()
        self._refresh_mode()
        self.on_text_area_changed()

    def _place_menu(self) -> None:
        """A choice's options are shown once: in the input bar if they fit, or else in the cell that asked."""
        bar = self.input_bar
        options = [suggestion.label for suggestion in bar.suggestions if is_option(suggestion)]
        if self.journal_layout.show_menu([] if not options or bar.options_fit() else options):
            self.journal.redraw()

    def _quieten(self) -> None:
        prompt = self.prompt
        self.input_bar.keep_quiet(prompt.holds_writing if prompt.line else self._after_writing)

    def on_side_panel_scene_chosen(self, event: SidePanel.SceneChosen) -> None:
        self.journal.go_to(event.cell, context=0)

    def on_journal_pane_moved(self) -> None:
        if self.journal.chosen is not None and self.prompt.editing is None:
            self.side.set_active(False)  # a click on a cell takes the keys from the panel
        self._refresh_mode()

    def _refresh_mode(self) -> None:
        editing, number = self.prompt.editing, self.notebook.log.next_number
        label = f"{number} › " if editing is None else f"{_LABELS[self.prompt.verb]} {editing} › "
        below = (
            f"↓ more below: {name_of('journal.page(1)')}" if self.journal.top and not self.full_page else ""
        )
        self.input_bar.show_mode(self.mode, label, self.journal_layout.gutter, below)

    def on_text_area_changed(self) -> None:
        if not self._hint_due:
            self._hint_due = True
            self.set_timer(_PAUSE, self._after_typing)

    def on_prompt_wiped(self) -> None:
        self.tell(f"That text is kept: {name_of('prompt.step(-1)')} brings it back.", "dim")

    def _after_typing(self) -> None:
        self._catch_panels_up()
        self._hint_due, prompt = False, self.prompt
        self.save_draft()
        self._quieten()
        revision = None if prompt.editing is None else Revision(prompt.verb, prompt.editing, prompt.text)
        if revision != self.journal_layout.revision:
            self.journal_layout.revision = revision
            self.journal.go_to(revision.cell) if revision else self.journal.redraw()
        if prompt.line != self._hinted:
            self._hinted = prompt.line
            with self.showing_errors():
                self.input_bar.say(*self._hint())
        if not prompt.line and self._looked_ahead != self.notebook.next_number:
            self._looked_ahead = self.notebook.next_number
            self.set_timer(_PAUSE, self._look_ahead)

    def _look_ahead(self) -> None:
        if self.prompt.line:
            self._looked_ahead = -1
            return
        with suppress(Exception):  # a fault will show if a line of the player's meets it
            if self.notebook.look_ahead():
                self.set_timer(_PAUSE, self._look_ahead)
        self.post_message(self.Rested())

    def save_draft(self) -> None:
        self.drafts.draft.text = self.prompt.line
        self.drafts.save()

    def _hint(self) -> Line:
        prompt = self.prompt
        if self.full_page:
            return prompt.menu.on_one_line() or [Span(counted(len(prompt.text.split()), "word"), "dim")]
        if prompt.editing is not None:
            return [Span(_REVISING[prompt.verb], "dim")]
        if not prompt.text.strip():
            return (
                [Span("Your earlier writing is held: ↓ brings it back.", "dim")] if prompt.draft.held else []
            )
        taken = suggestion_numbered(prompt.text, self.input_bar.suggestions)
        hint = self.notebook.preview(taken.line if taken else prompt.text)
        if taken:
            return [Span("Enter ", "key"), Span(hint.text or taken.line, "result")]
        if hint.act:
            return offer_to_act(hint)
        if prompt.menu.options and hint.command is None:
            return [Span("Tab", "key"), Span(" completes, or ↑ and ↓ choose.", "dim")]
        if hint.problem:
            return [] if prompt.menu.options else [Span(hint.text, "sign")]
        return [Span(hint.text, "result")]

    def _completions(self, before: str) -> tuple[int, list[tuple[str, str]]]:
        if not before:
            return 0, [(suggestion.line, suggestion.label) for suggestion in self.input_bar.suggestions]
        with self.showing_errors():
            start, found = self.notebook.complete(before)
            return start, [(completion.text, completion.about) for completion in found]
        return 0, []
