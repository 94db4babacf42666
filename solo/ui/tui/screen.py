"""The notebook's screen. It runs lines, and keeps the journal, the panels and the hint in step."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from solo.core.blocks import Block, Text
from solo.core.cell import BACKSTAGE
from solo.errors import Refusal
from solo.notebook.notebook import Notebook
from solo.notebook.reply import Reply
from solo.ui.kept import Drafts, Settings
from solo.ui.lines import Line, Span, clip, padded, width_of
from solo.ui.manners import HISTORY, MOST_SUGGESTIONS, apology, numbered
from solo.ui.render import progress_bar
from solo.ui.tui.desk import Desk, offer_to_act
from solo.ui.tui.flow import Flow
from solo.ui.tui.journal import Journal
from solo.ui.tui.keys import Mode, action_for, name_of
from solo.ui.tui.menu import Menu
from solo.ui.tui.pane import Followed, Pane
from solo.ui.tui.prompt import Prompt
from solo.ui.tui.side import Side

WIDE = 100
_SIDE_WIDTHS = ((150, 46), (116, 38), (0, 36))  # by the least width of the terminal
_PAUSE = 0.04  # between a key and the work that follows from it: the hint, and saving the draft
_POLL = 0.5
_EDIT = re.compile(r"/edit (\d{1,9}) (.*)", re.DOTALL)


class NotebookScreen(Screen[None]):
    def __init__(self, notebook: Notebook, settings: Settings) -> None:
        super().__init__()
        self.notebook, self.settings = notebook, settings
        self.drafts = Drafts(notebook.home, notebook.name)
        self.flow = Flow(notebook.log, folded=settings.fold_dice)
        self.journal = Journal(self.flow)
        self.side = Side()
        self.prompt = Prompt(
            self.drafts.draft, Menu(), self._completions, lambda: notebook.history(HISTORY), self._pressed
        )
        self.desk = Desk(self.prompt)
        self.ready = False
        self._heading, self._status = notebook.title, ""
        self._top = Pane(self._top_lines, id="heading")
        self._side_open = False
        self._warned: list[str] = []
        self._hinted: str | None = ""  # the line that the hint, or a message, is about
        self._settling = False

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield Vertical(self._top, self.journal, self.prompt.menu, id="page")
            yield self.side
        yield self.desk

    def on_mount(self) -> None:
        self._lay_out()
        if edit := _EDIT.fullmatch(self.drafts.draft.text):
            self.prompt.editing, self.journal.chosen = int(edit[1]), int(edit[1])
        self.prompt.put(edit[2] if edit else self.drafts.draft.text)
        self.prompt.focus()
        self._stand()
        # By way of the app, which paints nothing until it has started to take messages.
        self.app.call_later(self.call_after_refresh, self._warm_up)

    def _warm_up(self) -> None:
        """Everything that needs the rules loaded, which the first frame doesn't wait for."""
        with self.caught():
            if recap := self.notebook.recap():
                self.journal.follow(self.flow.add("", recap))
            elif self.notebook.log.next_number == 1:
                self.journal.follow((0, 0))
        self._glance()
        self.ready = True
        self.set_interval(_POLL, self.catch_up)

    def on_unmount(self) -> None:
        self.save_draft()
        self.settings.remember(self.notebook.home, self.notebook.name)
        self.notebook.close()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        width = self.app.size.width
        self.side.display = width >= WIDE or self._side_open
        self.side.styles.width = next(side for least, side in _SIDE_WIDTHS if width >= least)
        self._top.draw()

    def _top_lines(self, width: int) -> list[Line]:
        title, dot, rest = self._heading.partition(" · ")
        heading = clip([Span(title, "scene"), Span(dot + rest, "dim")], width)
        if self.side.display:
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
    def caught(self) -> Iterator[None]:
        """Whatever goes wrong becomes a message, and the evening goes on."""
        try:
            yield
        except Exception as error:
            self.tell(f"✗ {apology(error)}", "bad")

    def tell(self, message: str, style: str = "story") -> None:
        """A passing message, which stays until the line changes."""
        self._hinted = self.prompt.line
        self.desk.say(Span(message, style), in_full=True)

    @property
    def mode(self) -> Mode:
        return "On a cell" if self.journal.chosen is not None and self.prompt.editing is None else "Writing"

    async def _pressed(self, key: str) -> bool:
        if action := action_for(key, self.mode):
            await self.do(action)
        elif self.mode == "On a cell":
            self.journal.choose(None)
        return action is not None

    async def do(self, action: str) -> None:
        owner, _, rest = action.partition(".")
        widget = {"prompt": self.prompt, "journal": self.journal}.get(owner)
        with self.caught():
            await (widget.run_action(rest) if widget else self.run_action(action))

    async def on_followed(self, event: Followed) -> None:
        await self.do(event.action)

    def run_line(self, line: str, *, from_prompt: bool = False) -> None:
        self.show(self.notebook.run(line), from_prompt=from_prompt)

    async def run_slowly(self, line: str) -> None:
        """Runs the prompt's line in a thread, with a progress bar in place of the hint."""

        def progress(share: float) -> None:
            self.app.call_from_thread(self.desk.say, *progress_bar(share, 40))

        self._hinted, self.notebook.progress = line, progress
        self.show(await asyncio.to_thread(self.notebook.run, line), from_prompt=True)

    def show(self, reply: Reply, *, from_prompt: bool) -> None:
        line = reply.input
        if reply.error is not None:
            self._keep_place()
            self._glance()
            raise Refusal(reply.error)
        if from_prompt:
            self.drafts.draft.aside = [text for text in self.drafts.draft.aside if not line.startswith(text)]
            self.prompt.done()
            self.save_draft()
        self._hinted = None
        if reply.request == "quit":
            self.app.exit()
        elif reply.cell and reply.cell.kind in BACKSTAGE:
            self.tell(reply.text)
            self._keep_place(follow=reply.cell.kind in ("undo", "redo"))
        elif reply.cell or reply.blocks:
            self.journal.chosen = None
            self.journal.follow((reply.cell.n, 0) if reply.cell else self.flow.add(line, reply.blocks))
        self._glance()

    def _keep_place(self, *, follow: bool = False) -> None:
        if self.journal.chosen is not None and self.prompt.editing is None:
            entry = self.journal.entry
            self.journal.chosen = entry.cell.n if entry else None
        self.journal.follow() if follow else self.journal.redraw()

    def catch_up(self) -> None:
        """Shows what another process, or a sync tool, has done to the file."""
        with self.caught():
            if self.notebook.log.refresh():
                self._keep_place()
                self._glance()

    def _glance(self) -> None:
        notebook = self.notebook
        warned, self._warned = self._warned, notebook.log.warnings
        if fresh := [warning for warning in self._warned if warning not in warned]:
            blocks: list[Block] = [Text(f"Warning: {warning}", tone="bad") for warning in fresh]
            self.journal.follow(self.flow.add("", blocks))
        with self.caught():
            self._heading, self._status = notebook.heading(), notebook.status()
            self._top.draw()
            self.side.show(notebook.panels())
            self.desk.suggest(notebook.suggestions()[:MOST_SUGGESTIONS])
        self._stand()
        self.on_text_area_changed()

    def on_journal_moved(self) -> None:
        self._stand()

    def _stand(self) -> None:
        editing, number = self.prompt.editing, self.notebook.log.next_number
        label = f"{number} › " if editing is None else f"Edit {editing} › "
        below = f"↓ more below: {name_of('journal.page(1)')}" if self.journal.top else ""
        self.desk.stand(self.mode, label, self.flow.gutter, below)

    def on_text_area_changed(self) -> None:
        if not self._settling:
            self._settling = True
            self.set_timer(_PAUSE, self._settle)

    def on_prompt_wiped(self) -> None:
        self.tell(f"That text is kept: {name_of('prompt.step(-1)')} brings it back.", "dim")

    def _settle(self) -> None:
        self._settling = False
        prompt = self.prompt
        self.save_draft()
        rewriting = None if prompt.editing is None else (prompt.editing, prompt.text)
        if rewriting != self.flow.rewriting:
            self.flow.rewriting = rewriting
            self.journal.redraw()
        if prompt.line != self._hinted:
            self._hinted = prompt.line
            with self.caught():
                self.desk.say(*self._hint())

    def save_draft(self) -> None:
        self.drafts.draft.text = self.prompt.line
        self.drafts.save()

    def _hint(self) -> Line:
        prompt = self.prompt
        if prompt.editing is not None:
            return [Span("Enter keeps the change, and Esc leaves the cell as it was.", "dim")]
        if not prompt.text.strip():
            return (
                [Span("Your earlier writing is held: ↓ brings it back.", "dim")] if prompt.draft.held else []
            )
        taken = numbered(prompt.text, self.desk.suggestions)
        hint = self.notebook.preview(taken.line if taken else prompt.text)
        if taken:
            return [Span("Enter ", "key"), Span(hint.text or taken.line, "result")]
        if hint.act:
            return offer_to_act(hint.text or hint.act)
        if prompt.menu.options and hint.command is None:
            return [Span("Tab", "key"), Span(" completes, or ↑ and ↓ choose.", "dim")]
        if hint.problem:
            return [] if prompt.menu.options else [Span(hint.text, "sign")]
        return [Span(hint.text, "result")]

    def _completions(self, before: str) -> tuple[int, list[tuple[str, str]]]:
        if not before:
            return 0, [(suggestion.line, suggestion.label) for suggestion in self.desk.suggestions]
        with self.caught():
            start, found = self.notebook.complete(before)
            return start, [(completion.text, completion.about) for completion in found]
        return 0, []
