"""What a rules command works with: a telling, the game in play, and the party."""

from abc import abstractmethod
from random import Random
from typing import TypeVar

from solo.core.arguments import Edge
from solo.errors import Refusal
from solo.referee.campaign import Calendar, Whereabouts, World
from solo.referee.contract import Ruleset
from solo.referee.effects import Creature, Effect
from solo.referee.events import Gathering
from solo.referee.members import Member, Party
from solo.story.telling import Telling

T = TypeVar("T")


class Game(Telling):
    @abstractmethod
    def supplied(self, facet: type[T]) -> T:
        """The game's own part of the contract. Ask through `Facet.of`."""

    @abstractmethod
    def knows(self, name: str) -> bool:
        """Whether the game in play has a command of this name."""

    @abstractmethod
    def takes(self, name: str, option: str) -> bool:
        """Whether that command has an option, such as "--as"."""

    @abstractmethod
    def means(self, line: str) -> None:
        """Tells the hint line which `/` line this one comes to, without running it."""

    @abstractmethod
    def would_refuse(self, line: str) -> str:
        """Why a `/` line would be refused as things stood before this cell, by a dry run; empty if not."""

    @property
    def rules(self) -> Ruleset:
        return Ruleset.of(self)

    @property
    def where(self) -> Whereabouts:
        return self.the(Whereabouts)

    @property
    def calendar(self) -> Calendar:
        return self.the(Calendar)

    def world_random(self, *key: object) -> Random:
        """The same stream every time for this key in this campaign. It is sealed knowledge."""
        return Random(f"{self.the(World).seed}{key}")

    @property
    def party(self) -> list[Member]:
        """The living, who haven't retired."""
        return self.in_play(Member)

    @property
    def able(self) -> list[Member]:
        """Those who can act just now."""
        return [m for m in self.party if self.rules.standing(self, m) and not self.has(m, "helpless")]

    @property
    def lead(self) -> Member:
        """The chosen lead, else the first of the party; someone who can act, if anyone can."""
        if not (members := self.able or self.party):
            raise Refusal("There is no one in the party. Roll someone with /pc new.")
        return next((member for member in members if member.id == self.the(Party).lead), members[0])

    @property
    def present(self) -> Gathering:
        return self.emit(Gathering())

    def at_leisure(self) -> None:
        """Refuses if there is no party, or something here demands its attention."""
        if self.lead and (threat := self.present.threat):
            raise Refusal(threat)

    def effects(self, creature: Creature) -> list[Effect]:
        """All that bears on them: spells and injuries, what they wear and hold, and their traits."""
        if not isinstance(creature, Member):
            return creature.effects
        worn = [item.effect for item in creature.pack if item.effect and item.in_force]
        return [*creature.effects, *worn, *self.rules.traits(self, creature)]

    def has(self, creature: Creature, flag: str) -> bool:
        return any(flag in effect.flags for effect in self.effects(creature))

    def bonus(self, creature: Creature, *keys: str) -> int:
        return sum(effect.bonuses.get(key, 0) for effect in self.effects(creature) for key in keys)

    def edge(self, creature: Creature, *keys: str) -> Edge:
        """What their effects do to a roll of these kinds, such as "attack" and "melee"."""
        flags = {flag for effect in self.effects(creature) for flag in effect.flags}
        adv, dis = (any(f"{way}:{key}" in flags for key in (*keys, "all")) for way in ("adv", "dis"))
        return Edge(self.bonus(creature, *keys), adv, dis)
