"""An open campaign, as every front end sees it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self

from solo.core.blocks import Block
from solo.core.cell import Entry
from solo.core.declare import Command
from solo.core.views import Panels, Status, Suggestion
from solo.errors import Refusal
from solo.log.log import Log
from solo.notebook.open_campaign import Evening, Now, OpenCampaign, as_text
from solo.notebook.reply import Hint, Reply
from solo.paths import Home, campaign_title
from solo.rulesets.catalogue import GAMES

if TYPE_CHECKING:
    from solo.notebook.completion import Completions
    from solo.notebook.running_line import RunningLine
    from solo.play import Mode
    from solo.referee.model.hero_design import HeroDesign

# Each is played once on a draft that is thrown away, to load the content and the columns that its like needs.
_ANYWHERE = ("@ I push the wall", "@ I climb the wall", "/fight 1 goblin", "/check")
_REHEARSALS = {
    "town": (
        "@ I ask the smith who rules here",
        "@ I ask the smith for news",
        "@ I ask the smith about the priest",
        "@ We travel east",
        *_ANYWHERE,
    ),
    "road": ("@ We travel east", "@ We forage", "/town", *_ANYWHERE),
    "dungeon": ("@ I search the room", *_ANYWHERE),
}


class Notebook(OpenCampaign):
    """The rules are imported only as they are needed, so that the first frame doesn't wait for them."""

    def __init__(self, home: Home, path: Path, rules: str, seed: int | None, now: Now | None) -> None:
        super().__init__(home, path, rules, seed, now)
        self.progress: Callable[[float], None] | None = None  # told the share done, during an export
        self.surveys: dict[object, tuple[str, Any]] = {}  # kept for hints, with the cell that each follows
        self._rehearsals = {realm: list(lines) for realm, lines in _REHEARSALS.items()}

    @classmethod
    def create(
        cls,
        home: Home,
        name: str,
        rules: str = next(iter(GAMES)),
        *,
        empty: bool = False,
        blank: bool = False,
        hero: "HeroDesign | None" = None,
        seed: int | None = None,
        now: Now | None = None,
    ) -> Self:
        from solo.notebook.opening import open_campaign

        path = home.new_journal(name)
        notebook = cls(home, path, rules, seed, now)
        running = notebook._start_line("play")
        open_campaign(running, campaign_title(name), empty=empty, blank=blank, hero=hero)
        notebook.log = Log.create(path, notebook._cell(running, "", parent=""))
        return notebook

    def run(self, line: str, hidden: Sequence[int] = ()) -> Reply:
        """Runs a typed line. Its cell is on disk when this returns. `hidden` scripts the secret dice."""
        line = as_text(line)
        if not line.strip():
            return Reply(line)
        try:
            self.log.refresh()
            with nullcontext() if self._only_shows(line) else self.log.writing():
                running = self._start_line("play", hidden)
                running.enter(line)
                self._close_line(running)
                reply = self._reply(running, line, self.record(running, line) if running.logged else None)
            reply.request = "quit" if running.command == "quit" else ""
        except Refusal as refusal:
            reply = Reply(line, error=str(refusal))
            self.surveys.clear()  # the player may add what was missing to a file of their own, and try again
        return self._with_the_choice(reply)

    def _only_shows(self, line: str) -> bool:
        """Such a line takes no lock, so a campaign that can't be written can still be read."""
        from solo.notebook.lines import read_line
        from solo.notebook.registry import game_registry, story_registry

        if read_line(line).kind != "command":
            return False
        command = story_registry().split(line)[0] or game_registry(self.rules).split(line)[0]
        return command is None or command.use == "view"

    def _start_line(self, mode: "Mode", hidden: Sequence[int] = ()) -> "RunningLine":
        from solo.notebook.running_line import RunningLine

        return RunningLine(
            self,
            self._random() if mode == "play" else Random(f"{self.seed}:{self.next_number}"),
            mode,
            hidden,
        )

    def view(self) -> "RunningLine":
        """The game as it stands, to be looked at. Nothing done to it is kept."""
        return self._start_line("view")

    def preview(self, line: str) -> Hint:
        from solo.notebook.hints import hint

        return hint(self._start_line("preview"), line)

    def look_ahead(self) -> bool:
        """Does, while the player is reading, a piece of the work that lines to come will need.

        True if there is more to do.
        """
        from solo.story.house_rules import REFEREE

        self.preview("@ I push the lantern")  # any deed surveys the scene
        view = self.view()
        if due := REFEREE.on(view) and self._rehearsals.get(view.where.realm):
            with suppress(Refusal):
                self._start_line("play").enter(due.pop(0))
        return bool(due)

    def complete(self, text: str) -> "Completions":
        from solo.notebook.completion import complete

        return complete(self.view(), text)

    def heading(self) -> str:
        view = self.view()
        return f"{self.title} · Evening {view.the(Evening).number + self.evening_is_over()} · {view.calendar}"

    def panels(self) -> dict[str, list[Block]]:
        return self.view().emit(Panels()).blocks

    def status(self) -> str:
        return " · ".join(self.view().emit(Status()).parts)

    def suggestions(self) -> list[Suggestion]:
        from solo.notebook.suggesting import numbered

        return numbered(self.view())

    def advice(self) -> Iterator[Suggestion]:
        """What /next shows: the best first, even among the answers to a choice."""
        from solo.notebook.suggesting import best_first

        return best_first(self.view())

    def recap(self) -> list[Block]:
        from solo.notebook.evenings import previously

        return previously(self.view()) if self.log.next_number > 1 else []

    def history(self, limit: int = 200) -> list[str]:
        """The lines last entered, oldest first."""
        lines = (entry.cell.input for entry in self.log.entries(reverse=True) if entry.cell.input)
        return list(islice(lines, limit))[::-1]

    def find(self, query: str, *, undone: bool = False) -> Iterator[Entry]:
        """Newest first. Besides words, the query takes kind:prose, who:Hild and tag:fight.

        With `undone`, writing that was taken back is found too, and `/redo N` restores it.
        """
        words, filters = [], {}
        for word in query.split():
            key, colon, value = word.partition(":")
            if colon and value and key.casefold() in ("kind", "who", "tag"):
                filters[key.casefold()] = value
            else:
                words.append(word)
        return self.log.search(" ".join(words), **filters, undone=undone)

    def commands(self) -> list[Command]:
        return list(self.view().registry.commands.values())

    def usage(self, command: Command) -> str:
        from solo.notebook.signature import usage

        return usage(command)
