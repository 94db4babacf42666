"""What a command works with: a draft of the state, the dice, the tables, and the cell being written."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from solo.core.blocks import Role, Text, Tone
from solo.core.cell import Entry
from solo.core.cell_draft import CellDraft
from solo.core.choice import Choice, Option
from solo.core.intent import Intent
from solo.core.state import SEALED, State
from solo.dice.roller import Roll, Roller
from solo.paths import Home

if TYPE_CHECKING:
    from solo.tables.library import Library

T = TypeVar("T")

# play: a line being run. view: something only shown. preview: a dry run, for the hint line.
Mode = Literal["play", "view", "preview"]


class Foreseen(Exception):
    """Ends a dry run, with what the line would roll."""

    def __init__(self, roll: str = "", chance: float | None = None, cost: str = "") -> None:
        self.roll, self.chance, self.cost = roll, chance, cost


class Play(CellDraft, ABC):
    """Nothing is kept until the command returns, so a command can refuse at any point."""

    home: Home
    _library: "Library | None" = None

    def __init__(self, state: State, dice: Roller, number: int, mode: Mode = "play") -> None:
        super().__init__(state, dice, number)
        self.mode = mode
        self.logged = True  # a command that turns out only to show something clears this
        self.declared = False  # the player has said what is done, so the referee need only say what follows
        self.briefer: dict[str, str] = {}  # words that may be said, and what the story alone has for them

    @abstractmethod
    def read(self, line: str) -> Intent:
        """What a `/` line means, as when it has been kept in a choice."""

    @abstractmethod
    def do(self, intent: Intent) -> None:
        """Carries it out as part of this cell, by the rule of the game in play."""

    @abstractmethod
    def emit(self, event: T, phase: str = "") -> T:
        """Hands the event to all declared `@on` its type, or on one phase, and gives it back."""

    @abstractmethod
    def search(self, text: str) -> Iterator[Entry]:
        """The cells that hold this text and haven't been undone, newest first."""

    @property
    def library(self) -> "Library":
        """Opened afresh for each line, so a table dropped in the folder can be rolled at once."""
        from solo.tables.library import Library

        self._library = self._library or Library(self.home)
        return self._library

    def flavour(self, table: str) -> str:
        """A row of a table or a generator's result, for the referee's own use. No roll is recorded."""
        return self.library.pick(table, self.random)

    @property
    def random(self) -> Random:
        """For choices that aren't rolls, such as which wording to use. Nothing is recorded."""
        return self.dice.random

    def pick(self, things: Sequence[T]) -> T:
        return self.random.choice(things)

    def roll(self, dice: str, *, secret: bool = False) -> Roll:
        """Rolls and records. The player's own dice never feed a secret roll, and it isn't shown."""
        self.foresee("" if secret else dice)
        return self.dice.roll(dice, secret=secret)

    def foresee(self, roll: str = "", chance: float | None = None, cost: str = "") -> None:
        """Tells the hint line what is coming ("5+ on d6", 1/3, "takes a turn"). A dry run ends here."""
        if self.mode == "preview":
            raise Foreseen(roll, chance, cost)

    def _opening(self, kind: str) -> None:
        if kind.startswith(SEALED) and self.mode != "play":
            self.foresee()
            raise PermissionError(f"A view asked for {kind}, which the characters don't know.")

    def say(self, text: str, aside: str = "", tone: Tone = "", role: Role = "result") -> None:
        brief = text
        for words, fewer in (
            sorted(self.briefer.items(), key=lambda pair: -len(pair[0])) if role != "note" else ()
        ):
            brief = brief.replace(words, fewer)
        self.blocks.append(
            Text(text, role, aside, tone, brief=None if brief == text else " ".join(brief.split()))
        )

    def in_passing(self, words: str) -> str:
        """Gives the words back. Wherever this cell says them, a book of the story alone leaves them out."""
        self.briefer[words] = ""
        return words

    def tell(self, text: str, aside: str = "", tone: Tone = "") -> None:
        """Narration, which stays in the story even when the dice are left out."""
        self.say(text, aside, tone, "story")

    def note(self, text: str) -> None:
        """Bookkeeping, or advice on what to type."""
        self.say(text, role="note")

    def offer(
        self,
        question: str,
        options: Sequence[Option],
        handler: str = "",
        data: dict[str, Any] | None = None,
        *,
        blocking: bool = True,
    ) -> None:
        """Leaves a choice for /choose, behind any already waiting. The notebook shows it."""
        self.add(Choice(question, list(options), handler, data or {}, blocking))
