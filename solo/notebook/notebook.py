"""An open campaign, as every front end sees it."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, Self

from solo.core.blocks import Block
from solo.core.cell import BACKSTAGE, FORMAT, Cell, Entry, Sealed, rolled
from solo.core.declare import Command
from solo.core.state import SEALED, Draft, MemoryState, State, to_stored
from solo.core.views import Panels, Status, Suggestion
from solo.errors import Refusal
from solo.log.log import Log
from solo.notebook import completion, evenings, hints, opening, signature, suggesting
from solo.notebook.evenings import Evening
from solo.notebook.lines import read_line
from solo.notebook.registry import game_registry, story_registry
from solo.notebook.reply import Hint, Reply
from solo.notebook.running_line import RunningLine
from solo.paths import Home, campaign_label, campaign_title
from solo.play import Mode
from solo.referee.model.campaign import Campaign
from solo.referee.model.hero_design import HeroDesign
from solo.rulesets.catalogue import GAMES
from solo.story.house_rules import REFEREE
from solo.words import without_terminal_codes

Now = Callable[[], datetime]

# Each is played once on a draft that is thrown away, to load the content and the columns that its like needs.
_ANYWHERE = ("@ I push the lantern", "@ I climb the wall", "/fight 1 goblin", "/check")
_REHEARSALS = {
    "town": (
        "@ I ask the smith who rules here",
        "@ I ask the smith for news",
        "@ We travel east",
        *_ANYWHERE,
    ),
    "road": ("@ We travel east", "@ We forage", *_ANYWHERE),
    "dungeon": ("@ I search the room", *_ANYWHERE),
}


def _game_of(state: State) -> str:
    """If the line that named the game is damaged, the characters' sheets still tell."""
    named = Draft(state).the(Campaign).rules
    return named or max(GAMES, key=lambda game: len(state.every(f"{game}-sheet")))


class Notebook:
    log: Log

    def __init__(self, home: Home, path: Path, rules: str, seed: int | None, now: Now | None) -> None:
        """Use `create` or `open`. With a seed, each cell's dice follow from it and the cell's number."""
        self.home, self.name, self.rules, self.seed = home, path.stem, rules, seed
        self.progress: Callable[[float], None] | None = None  # told the share done, during an export
        self.surveys: dict[object, tuple[int, Any]] = {}  # kept for hints, with the cell that each is for
        self._rehearsals = {realm: list(lines) for realm, lines in _REHEARSALS.items()}
        self.now: Now = now or (lambda: datetime.now().astimezone())

    @classmethod
    def create(
        cls,
        home: Home,
        name: str,
        rules: str = next(iter(GAMES)),
        *,
        empty: bool = False,
        blank: bool = False,
        hero: HeroDesign | None = None,
        seed: int | None = None,
        now: Now | None = None,
    ) -> Self:
        path = home.new_journal(name)
        notebook = cls(home, path, rules, seed, now)
        running = notebook._start_line("play")
        opening.open_campaign(running, campaign_title(name), empty=empty, blank=blank, hero=hero)
        notebook.log = Log.create(path, notebook._cell(running, "", parent=""))
        return notebook

    @classmethod
    def open(
        cls,
        home: Home,
        name: str,
        *,
        seed: int | None = None,
        now: Now | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Self:
        return cls.open_file(home, home.existing_journal(name), seed=seed, now=now, progress=progress)

    @classmethod
    def open_file(
        cls,
        home: Home,
        path: Path,
        *,
        seed: int | None = None,
        now: Now | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Self:
        log = Log.open(path, progress)
        notebook = cls(home, log.path, _game_of(log.state), seed, now)
        notebook.log = log
        return notebook

    def close(self) -> None:
        self.log.close()

    @property
    def state(self) -> State:
        return self.log.state if hasattr(self, "log") else MemoryState()

    @property
    def next_number(self) -> int:
        return self.log.next_number if hasattr(self, "log") else 0

    @property
    def title(self) -> str:
        return campaign_label(self.name, Draft(self.state).the(Campaign).title)

    def run(self, line: str, hidden: Sequence[int] = ()) -> Reply:
        """Runs a typed line. Its cell is on disk when this returns. `hidden` scripts the secret dice."""
        line = without_terminal_codes(line).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if not line.strip():
            return Reply(line)
        try:
            self.log.refresh()
            with nullcontext() if self._only_shows(line) else self.log.writing():
                running = self._start_line("play", hidden)
                self._play(running, line)
                cell = self.record(running, line) if running.logged else None
            reply = Reply(
                line,
                cell,
                running.blocks,
                rolled(running.dice.rolls),
                running.outcome,
                to_stored(running.data),
            )
            reply.request = "quit" if running.command == "quit" else ""
        except Refusal as refusal:
            reply = Reply(line, error=str(refusal))
            self.surveys.clear()  # the player may add what was missing to a file of their own, and try again
        if (choice := self.view().choice) and choice.blocking:
            reply.data["choice"] = [option.label for option in choice.options]
        return reply

    def _only_shows(self, line: str) -> bool:
        """Such a line takes no lock, so a campaign that can't be written can still be read."""
        if read_line(line).kind != "command":
            return False
        command = story_registry().split(line)[0] or game_registry(self.rules).split(line)[0]
        return command is None or command.use == "view"

    def _play(self, running: RunningLine, line: str) -> None:
        over = evenings.is_over(running)
        running.enter(line)
        running.dice.finish()
        if not over or running.command == "end":
            return
        if running.kind in BACKSTAGE or running.kind == "note" or running.target:
            # Revising between evenings begins none, and mustn't make the pause look shorter than it is.
            running.the(Evening).ended = True
        else:
            running.put(Evening(running.the(Evening).number + 1))

    def record(self, running: RunningLine, line: str) -> Cell:
        """Appends the line as a cell. The caller holds `log.writing()`."""
        cell = self._cell(running, line, self.log.head.id)
        self.log.append(cell)
        return cell

    def _start_line(self, mode: Mode, hidden: Sequence[int] = ()) -> RunningLine:
        seeded = self.seed is not None or mode != "play"
        return RunningLine(self, Random(f"{self.seed}:{self.next_number}" if seeded else None), mode, hidden)

    def _cell(self, running: RunningLine, line: str, parent: str) -> Cell:
        changes = running.changes() if running.replayed is None else running.replayed
        sealed = Sealed([c for c in changes if c.entity.startswith(SEALED)], rolled(running.dice.secrets))
        return Cell(
            v=FORMAT,
            n=running.number,
            id=os.urandom(8).hex(),
            parent=parent,
            at=self.now().isoformat(timespec="seconds"),
            kind=running.kind,
            input=line,
            evening=running.the(Evening).number,
            day=running.calendar.day,
            command=running.command,
            blocks=running.blocks,
            rolls=rolled(running.dice.rolls),
            outcome=running.outcome,
            data=to_stored(running.data),
            changes=[change for change in changes if not change.entity.startswith(SEALED)],
            sealed=sealed if sealed.changes or sealed.rolls else None,
            target=running.target,
            who=list(dict.fromkeys(running.who)),
            tags=list(dict.fromkeys(running.tags)),
        )

    def view(self) -> RunningLine:
        """The game as it stands, to be looked at. Nothing done to it is kept."""
        return self._start_line("view")

    def preview(self, line: str) -> Hint:
        return hints.hint(self._start_line("preview"), line)

    def look_ahead(self) -> bool:
        """Does, while the player is reading, a piece of the work that lines to come will need.

        True if there is more to do.
        """
        self.preview("Then")  # any short prose surveys the scene
        view = self.view()
        if due := REFEREE.on(view) and self._rehearsals.get(view.where.realm):
            with suppress(Refusal):
                RunningLine(self, Random(0), "play").enter(due.pop(0))
        return bool(due)

    def complete(self, text: str) -> completion.Completions:
        return completion.complete(self.view(), text)

    def heading(self) -> str:
        view = self.view()
        return f"{self.title} · Evening {view.the(Evening).number + evenings.is_over(view)} · {view.calendar}"

    def panels(self) -> dict[str, list[Block]]:
        return self.view().emit(Panels()).blocks

    def status(self) -> str:
        return " · ".join(self.view().emit(Status()).parts)

    def suggestions(self) -> list[Suggestion]:
        return suggesting.numbered(self.view())

    def advice(self) -> Iterator[Suggestion]:
        """What /next shows: the best first, even among the answers to a choice."""
        return suggesting.best_first(self.view())

    def recap(self) -> list[Block]:
        return evenings.previously(self.view()) if self.log.next_number > 1 else []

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
        return list(game_registry(self.rules).commands.values())

    def usage(self, command: Command) -> str:
        return signature.usage(command)
