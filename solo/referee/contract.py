"""What the referee needs from a game. Fights, gear, magic and rest each ask for a facet of their own."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar

from solo.core.arguments import Edge
from solo.core.blocks import Block
from solo.core.declare import declare
from solo.referee.effects import Effect
from solo.referee.members import Member
from solo.referee.trials import Trial

if TYPE_CHECKING:
    from solo.referee.game import Game

# "check" is anything else that could go wrong; "light" is striking a flame under threat.
Task = Literal["force", "listen", "search", "pick", "disarm", "sneak", "steal", "light", "check"]
XpSource = Literal["monsters", "carousing", "treasure"]

F = TypeVar("F", bound="type[Facet]")


class Facet:
    """A part of the contract. A game supplies a subclass, marked with `@supplies`."""

    @classmethod
    def of(cls, game: "Game") -> Self:
        return game.supplied(cls)


def supplies(cls: F) -> F:
    declare(cls.__module__, cls())
    return cls


class Ruleset(Facet, ABC):
    """Characters and their rolls. A game also declares its own /pc new, /check and /save."""

    data: ClassVar[Path]  # the folder of its TOML files
    top_level: ClassVar[int]
    xp_sources: ClassVar[frozenset[XpSource]]
    # The hit dice of foes that a character can face at level 1, and for each level after.
    might: ClassVar[tuple[float, float]] = (1, 1)

    @abstractmethod
    def ready_party(self, game: "Game") -> None:
        """Adds three named and equipped characters who suit one another."""

    @abstractmethod
    def describe(self, game: "Game", member: Member) -> list[Block]:
        """The game's own part of a sheet."""

    @abstractmethod
    def figures(self, game: "Game", member: Member) -> dict[str, Any]:
        """The game's own part of a sheet's JSON, with "ac" if it has armour class."""

    @abstractmethod
    def task(self, game: "Game", member: Member, task: Task, edge: Edge) -> Trial:
        """The roll for a task, or a refusal that names the rule. `edge` already holds their effects."""

    @abstractmethod
    def save(self, game: "Game", member: Member, against: str, edge: Edge) -> Trial:
        """The save against poison, paralysis, petrification, breath, magic, fear, a trap or anything else."""

    @abstractmethod
    def down(self, game: "Game", member: Member, cause: str, *, already: bool) -> None:
        """A blow has left them at 0 HP, or found them `already` there."""

    @abstractmethod
    def threshold(self, game: "Game", member: Member, level: int) -> int | None:
        """The XP needed for a level, or None if XP doesn't give levels."""

    @abstractmethod
    def gain_level(self, game: "Game", member: Member) -> None:
        """`member.level` has just risen by one: gives, and says, what comes with it."""

    def instead_of_a_level(self, game: "Game", member: Member) -> bool:
        """Rewards a milestone in some other way, as at the top level. False if it doesn't."""
        return False

    def standing(self, game: "Game", member: Member) -> bool:
        """Whether their wounds let them fight and work."""
        return member.status == "ok"

    def traits(self, game: "Game", member: Member) -> list[Effect]:
        """Effects that they have by birth or training. Charisma and the like are a "reaction" bonus."""
        return []

    def languages(self, game: "Game", member: Member) -> list[str]:
        return ["Common"]

    def fields(self, game: "Game", member: Member) -> dict[str, Callable[[str], None]]:
        """What /set can change on the game's own sheet, each with a function that takes the typed value."""
        return {}
