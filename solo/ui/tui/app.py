"""The application: which campaign is open, and in which theme."""

import asyncio
import gc

from textual.app import App
from textual.binding import Binding

from solo.errors import Refusal
from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.ui.messages import error_message
from solo.ui.settings import Settings
from solo.ui.styled_lines import shown
from solo.ui.tui.loading_screen import LoadingScreen
from solo.ui.tui.play_screen import PlayScreen
from solo.ui.tui.terminal_input import correct_parser
from solo.ui.tui.themes import COLOURS, theme

PATIENCE = 0.7  # seconds before a progress bar is shown
_RESTS_TO_SETTLE = 16


class SoloApp(App[None], inherit_bindings=False):
    TITLE = "solo"
    CSS_PATH = "solo.tcss"
    ENABLE_COMMAND_PALETTE = False
    # The play screen takes its own keys. These are for the dialogues.
    BINDINGS = [Binding("ctrl+q,alt+q", "quit"), Binding("ctrl+t", "switch_theme")]

    def __init__(self, home: Home, name: str | None = None, seed: int | None = None) -> None:
        super().__init__()
        correct_parser()
        self.home, self.seed = home, seed
        self.settings = Settings.read(home)
        self.playing: PlayScreen | None = None
        self.refusal: Refusal | None = None
        self._named = name
        self._paused = ""  # a campaign that was closed to be renamed, and opens again as the picker closes
        self.animation_level = "none"
        for shade in COLOURS:
            self.register_theme(theme(shade))
        self.theme = self.settings.theme if self.settings.theme in COLOURS else "dark"
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_as = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Choosing the first theme would have every stylesheet parsed twice before the first frame."""
        if self._styled_as != self.theme:
            self._styled_as = self.theme
            super().refresh_css(animate)

    async def on_mount(self) -> None:
        if name := self._named or self.settings.last_campaign(self.home):
            await self._open(name)
        else:
            self._welcome()

    async def _open(self, name: str) -> None:
        waiting = LoadingScreen(name)

        def progress(share: float) -> None:
            if self.return_code is not None:
                raise Refusal("The campaign wasn't opened.")
            waiting.share = share

        reading = asyncio.ensure_future(
            asyncio.to_thread(Notebook.open, self.home, name, seed=self.seed, progress=progress)
        )
        await asyncio.wait([reading], timeout=PATIENCE)
        if reading.done():
            await self._opened(reading)
        else:
            await self.push_screen(waiting)
            reading.add_done_callback(lambda _: self.call_later(self._opened, reading))

    async def _opened(self, reading: "asyncio.Future[Notebook]") -> None:
        if isinstance(self.screen, LoadingScreen):
            await self.pop_screen()
        try:
            self._begin(reading.result())
        except (Refusal, OSError) as error:
            if self.playing:
                self.playing.tell(f"✗ {error_message(error)}", "bad")
            elif self._named:
                self.refusal = Refusal(error_message(error))
                self.exit()
            else:
                self._paused = ""
                self.notify(shown(error_message(error)), severity="error", timeout=20, markup=False)
                self.action_campaigns()

    def _begin(self, notebook: Notebook) -> None:
        self._named, self._paused = None, ""
        replacing, self.playing = self.playing, PlayScreen(notebook, self.settings)
        if replacing:
            self.switch_screen(self.playing)
        else:
            self.push_screen(self.playing)

    def _welcome(self) -> None:
        from solo.ui.tui.welcome_screen import WelcomeScreen

        def started(notebook: Notebook | None) -> None:
            if notebook:
                self._begin(notebook)
            elif not self.playing:
                self.action_campaigns()

        self.push_screen(WelcomeScreen(self.home, self.seed), started)

    def action_campaigns(self, notice: str = "") -> None:
        from solo.ui.tui.campaign_picker import CampaignPicker, PickedCampaign

        def picked(choice: PickedCampaign | None) -> None:
            verb, name = choice or ("open", self.playing.notebook.name if self.playing else self._paused)
            if verb == "new":
                self._welcome()
            elif verb != "open":
                self.run_worker(self._change_file(verb, name))
            elif not name:
                self.exit()
            elif not (self.playing and name == self.playing.notebook.name):
                self.call_later(self._open, name)

        self.push_screen(CampaignPicker(self.home, notice), picked)

    async def _change_file(self, verb: str, name: str) -> None:
        """Renames, copies or deletes, asking again after a refusal, and then goes back to the picker."""
        from solo.ui.tui.campaign_picker import FILE_CHANGES, ChangeDialog

        change, problem, notice = FILE_CHANGES[verb], "", ""
        question, new = change.question.format(name=name), change.default and change.default.format(name=name)
        while (answer := await self.push_screen_wait(ChangeDialog(verb, question, new, problem))) is not None:
            if verb != "copy" and self.playing and self.playing.notebook.name == name:
                # Its draft is saved and its files let go as the screen closes.
                self.playing, self._paused = None, name
                await self.pop_screen()
            try:
                path = await asyncio.to_thread(change.do, self.home, name, answer)
            except (Refusal, OSError) as error:
                problem, new = error_message(error), None if new is None else answer
                continue
            if self._paused == name and verb != "copy":
                self._paused = path.stem if verb == "rename" else ""
            notice = change.done.format(path=path)
            break
        self.action_campaigns(notice)

    def action_switch_theme(self) -> None:
        self.theme = self.settings.theme = next(shade for shade in COLOURS if shade != self.theme)
        self.settings.save(self.home)


class _WholeProcess(SoloApp):
    _rests = 0

    def on_notebook_screen_rested(self) -> None:
        """Looks for cycles while the player is reading, and so not in the middle of a line.

        What is loaded early on lives as long as the program, and is left out of later searches.
        """
        if self._rests:
            gc.collect()
        if self._rests < _RESTS_TO_SETTLE:
            gc.freeze()
            gc.set_threshold(30_000)
        self._rests += 1


def play(home: Home, name: str | None, seed: int | None) -> None:
    """With no name, the last campaign; on first use, a new one."""
    if name is not None:
        home.existing_journal(name)
    app = _WholeProcess(home, name, seed)
    # What is loaded by now lives as long as the program, and collecting it would only delay the first frame.
    gc.freeze()
    app.run()
    if app.playing and not app.playing.drafts.save():
        draft = app.playing.drafts.draft
        print(shown(f"Your half-typed text couldn't be saved in {home.drafts}, so here it is:"))
        print(shown(f"{draft.text}\n{draft.held}"))
    if app.refusal:
        raise app.refusal
