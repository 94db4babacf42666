"""An open campaign without its rules: its state, its evenings, and making a cell of a line."""

import os
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Self

from solo.core.cell import BACKSTAGE, FORMAT, Cell, Sealed, rolled
from solo.core.cell_draft import CellDraft
from solo.core.quick_result import Result
from solo.core.state import SEALED, Draft, Entity, MemoryState, State, to_stored
from solo.dice.roller import Roller
from solo.errors import Refusal
from solo.log.log import Log
from solo.notebook.reply import Reply
from solo.paths import Home, campaign_label
from solo.referee.model.campaign import Calendar, Campaign
from solo.rulesets.catalogue import GAMES
from solo.words import without_terminal_codes

Now = Callable[[], datetime]

# A player who forgets /end still gets a new evening, after this long away.
LONGEST_PAUSE = timedelta(hours=12)


class Evening(Entity):
    KIND = "evening"
    number: int = 1
    ended: bool = False
    note: str = ""


def as_text(line: str) -> str:
    """Without terminal codes, or halves of a character."""
    return without_terminal_codes(line).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _game_of(state: State) -> str:
    """If the line that named the game is damaged, the characters' sheets still tell."""
    named = Draft(state).the(Campaign).rules
    return named or max(GAMES, key=lambda game: len(state.every(f"{game}-sheet")))


class OpenCampaign:
    log: Log

    def __init__(self, home: Home, path: Path, rules: str, seed: int | None, now: Now | None) -> None:
        """Use `open`. With a seed, each cell's dice follow from it and the cell's number."""
        self.home, self.name, self.rules, self.seed = home, path.stem, rules, seed
        self.now: Now = now or (lambda: datetime.now().astimezone())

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
    def head_id(self) -> str:
        return self.log.checkpoint.position.head_id if hasattr(self, "log") else ""

    @property
    def title(self) -> str:
        return campaign_label(self.name, Draft(self.state).the(Campaign).title)

    def log_roll(self, line: str, roll: Callable[[Roller], Result]) -> Reply:
        """Logs what the prompt would for this /roll line, whose dice need nothing from the campaign."""
        try:
            with self.log.writing():
                draft = CellDraft(self.state, Roller(self._random()), self.next_number)
                draft.command = "roll"
                draft.conclude(roll(draft.dice))
                self._close_line(draft)
                reply = self._reply(draft, line, self.record(draft, line))
        except Refusal as refusal:
            reply = Reply(line, error=str(refusal))
        return self._with_the_choice(reply)

    def _random(self) -> Random:
        return Random(None if self.seed is None else f"{self.seed}:{self.next_number}")

    def evening_is_over(self) -> bool:
        """Whether the next cell begins a new evening."""
        head = self.log.head
        away = self.now() - datetime.fromisoformat(head.at).astimezone()
        return Draft(self.state).the(Evening).ended or (head.n > 0 and away > LONGEST_PAUSE)

    def _close_line(self, draft: CellDraft) -> None:
        draft.dice.finish()
        if draft.command == "end" or not self.evening_is_over():
            return
        if draft.kind in BACKSTAGE or draft.kind == "note" or draft.target:
            # Revising between evenings begins none, and mustn't make the pause look shorter than it is.
            draft.the(Evening).ended = True
        else:
            draft.put(Evening(draft.the(Evening).number + 1))

    def record(self, draft: CellDraft, line: str) -> Cell:
        """Appends the line as a cell. The caller holds `log.writing()`."""
        cell = self._cell(draft, line, self.log.head.id)
        self.log.append(cell)
        return cell

    def _cell(self, draft: CellDraft, line: str, parent: str) -> Cell:
        changes = draft.changes() if draft.replayed is None else draft.replayed
        sealed = Sealed([c for c in changes if c.entity.startswith(SEALED)], rolled(draft.dice.secrets))
        return Cell(
            v=FORMAT,
            n=draft.number,
            id=os.urandom(8).hex(),
            parent=parent,
            at=self.now().isoformat(timespec="seconds"),
            kind=draft.kind,
            input=line,
            evening=draft.the(Evening).number,
            day=draft.the(Calendar).day,
            command=draft.command,
            blocks=draft.blocks,
            rolls=rolled(draft.dice.rolls),
            outcome=draft.outcome,
            data=to_stored(draft.data),
            changes=[change for change in changes if not change.entity.startswith(SEALED)],
            sealed=sealed if sealed.changes or sealed.rolls else None,
            target=draft.target,
            who=list(dict.fromkeys(draft.who)),
            tags=list(dict.fromkeys(draft.tags)),
        )

    def _reply(self, draft: CellDraft, line: str, cell: Cell | None) -> Reply:
        return Reply(line, cell, draft.blocks, rolled(draft.dice.rolls), draft.outcome, to_stored(draft.data))

    def _with_the_choice(self, reply: Reply) -> Reply:
        choice = CellDraft(self.state, Roller(Random(0)), self.next_number).choice
        if choice and choice.blocking:
            reply.data["choice"] = [option.label for option in choice.options]
        return reply
