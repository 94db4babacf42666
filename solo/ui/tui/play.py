"""What each key does in play. keys.py says which key that is."""

from solo.core.plain import plain
from solo.errors import Refusal
from solo.ui.manners import numbered
from solo.ui.tui.keys import name_of
from solo.ui.tui.prompt import Prompt
from solo.ui.tui.screen import NotebookScreen
from solo.ui.tui.side import NOW


class Play(NotebookScreen):
    async def action_enter(self) -> None:
        prompt = self.prompt
        prompt.menu.close()
        if prompt.editing is not None:
            self._finish_edit()
        elif taken := numbered(prompt.text, self.desk.suggestions):
            prompt.done()
            self._take(taken.line)
        elif prompt.text.casefold().startswith("/export"):
            await self.run_slowly(prompt.text)
        elif prompt.text.strip():
            self.run_line(prompt.text, from_prompt=True)
        else:
            self.journal.action_page(1)

    def action_suggestion(self, number: int) -> None:
        if taken := numbered(str(number), self.desk.suggestions):
            self._take(taken.line)

    def _take(self, line: str) -> None:
        """A suggestion that ends in a space is the start of a line, for the player to finish."""
        self.action_offer(line) if line.endswith(" ") else self.run_line(line)

    def action_offer(self, line: str) -> None:
        self.journal.choose(None)
        self.prompt.offer(line)

    def action_act(self) -> None:
        if self.prompt.editing is None and (line := self.notebook.preview(self.prompt.text).act):
            self.run_line(line, from_prompt=True)

    def action_back(self) -> None:
        if self.prompt.menu.options:
            self.prompt.menu.close()
            self._hinted = None
            self.on_text_area_changed()
        elif self.prompt.editing is not None:
            self._finish_edit(keep=False)
        elif self.journal.chosen is not None:
            self.journal.choose(None)
        elif self._side_open:
            self._open_side(False)
        else:
            self.journal.enter()

    def action_undo(self) -> None:
        if self.mode == "Writing" and (self.prompt.line or self.prompt.just_wiped):
            self.prompt.action_undo()
        else:
            self.run_line("/undo")

    def action_redo(self) -> None:
        before = self.prompt.text
        self.prompt.redo()
        if self.prompt.text == before and (self.mode == "On a cell" or not self.prompt.line):
            self.run_line("/redo")

    def action_edit(self) -> None:
        entry = self.journal.entry
        if entry is None or entry.words is None:
            raise Refusal("That cell has no words of yours to edit. It can be hidden, or rolled again.")
        self.prompt.offer(entry.words.text, entry.cell.n)
        self.journal.choose(entry.cell.n)

    def _finish_edit(self, *, keep: bool = True) -> None:
        entry = self.notebook.log.entry(self.prompt.editing or 0)
        changed = entry is None or entry.words is None or entry.words.text != self.prompt.text
        if changed and keep:
            self.run_line(self.prompt.line, from_prompt=True)
        else:
            if changed:
                self.drafts.draft.set_aside(self.prompt.line)
                self.prompt.post_message(Prompt.Wiped())
            self.prompt.done()
        self.flow.rewriting = None
        self.journal.choose(None)

    def action_editor(self) -> None:
        from solo.ui.tui.editor import edited

        if self.mode == "On a cell":
            self.action_edit()
        self.save_draft()
        written = edited(self.app, self.prompt.text, self.notebook.home.drafts)
        self.prompt.rewrite(written)
        if self.prompt.editing is not None:
            self._finish_edit()

    def action_hide(self) -> None:
        if entry := self.journal.entry:
            self.run_line(f"/hide {entry.cell.n}")

    def action_again(self) -> None:
        self.run_line(f"/again {self.journal.chosen}" if self.mode == "On a cell" else "/again")

    def action_copy(self) -> None:
        entry = self.journal.entry if self.mode == "On a cell" else None
        if text := self.get_selected_text() or (plain(entry.blocks) if entry else self.prompt.selected_text):
            self.app.copy_to_clipboard(text)
            self.tell("Copied.")
        else:
            self.tell(f"Nothing is selected to copy. {name_of('app.quit')} quits.")

    def action_fold_all(self) -> None:
        self.flow.folded = self.settings.fold_dice = not self.flow.folded
        self.flow.folds.clear()
        self.settings.save(self.notebook.home)
        self.journal.redraw()
        self.tell("The dice are folded away." if self.flow.folded else "The dice are shown.")

    def action_panels(self) -> None:
        if not self.side.display:
            self._open_side(True)
        elif not self.side.turn():
            self._open_side(False)

    def action_panel(self, page: str) -> None:
        self.side.turn_to(page)

    def _open_side(self, opened: bool) -> None:
        self._side_open = opened
        self.side.turn_to(NOW)
        self._lay_out()

    def action_help(self) -> None:
        from solo.ui.tui.help import Help

        self.app.push_screen(Help(self.notebook))

    def action_search(self) -> None:
        from solo.ui.tui.lists import search

        def jump(number: int | None) -> None:
            if number is not None:
                self.journal.choose(number, centre=True)

        self.app.push_screen(search(self.notebook, self.flow), jump)

    def action_palette(self) -> None:
        from solo.ui.tui.lists import palette

        async def chosen(action: str | None) -> None:
            if action:
                await self.do(action)

        self.app.push_screen(palette(self.notebook), chosen)
