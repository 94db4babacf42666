"""What a rule works with (a play, with the party and the world), and what it needs from the game in play."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct

from solo.core.arguments import Edge
from solo.core.blocks import Block, Text
from solo.core.declare import declare
from solo.core.intent import Intent
from solo.errors import Refusal
from solo.play import Play
from solo.referee.model.campaign import Calendar
from solo.referee.model.creatures import Creature, Effect
from solo.referee.model.location import Whereabouts
from solo.referee.model.members import HEROISM, Member, Party
from solo.referee.model.narrator import noun_of, noun_of_the_party
from solo.referee.model.trials import Trial, Verdict
from solo.referee.text.agreement import Noun, fill, for_company
from solo.referee.text.briefly import briefly
from solo.referee.text.decks import World, times_told
from solo.referee.text.phrases import FAMILIAR, PLACEHOLDERS, Phrasebook
from solo.story.cast import Person
from solo.story.house_rules import house_rule
from solo.story.pronouns import pronouns_of

# "check" is anything else that could go wrong; "light" is striking a flame under threat.
Task = Literal["force", "listen", "search", "pick", "disarm", "sneak", "steal", "light", "check"]
XpSource = Literal["monsters", "carousing", "treasure"]

HERO = house_rule(
    __name__, "hero", ("off", "on"), "Lone-hero rules, which let one character face what three would."
)

F = TypeVar("F", bound="type[Facet]")
T = TypeVar("T")


class Company(Struct):
    """Who is here besides the party, and whether they threaten it."""

    others: list[Creature] = []
    fighting: bool = False
    threat: str = ""  # if the party isn't free, a sentence on why not and what to type


def _worn(member: Member) -> list[Effect]:
    return [item.effect for item in member.pack if item.effect and item.in_force]


class Game(Play):
    _last_phrase: tuple[str, str, dict[str, object]] = ("", "", {})  # its text, its wording and its values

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
    def means(self, intent: Intent) -> None:
        """Tells the hint line what this line comes to, without doing it."""

    @abstractmethod
    def refusal(self, intent: Intent) -> str:
        """Why it would be refused as things stood before this cell, by a dry run; empty if it wouldn't."""

    @abstractmethod
    def clear_the_way(self, verb: str) -> None:
        """Lets any offer lapse before this command; refuses it if a choice must be answered first."""

    @abstractmethod
    def remembered(self, survey: "Callable[[Game], T]") -> T:
        """`survey(game)`, which must only read. For hints and views it is worked out once a cell."""

    @abstractmethod
    def remembered_if_unchanged(self, survey: "Callable[[Game], T]") -> T | None:
        """What is remembered for the hints, if this line has changed nothing yet. It is only to be read."""

    def would_refuse(self, line: str) -> str:
        """The same, for a line that is about to be suggested to the player."""
        try:
            return self.refusal(self.read(line))
        except Refusal as refusal:
            return str(refusal)

    @property
    def rules(self) -> "Ruleset":
        return Ruleset.of(self)

    @property
    def where(self) -> Whereabouts:
        return self.the(Whereabouts)

    @property
    def in_town(self) -> bool:
        return self.where.realm == "town"

    @property
    def on_the_road(self) -> bool:
        return self.where.realm == "road"

    @property
    def underground(self) -> bool:
        return self.where.realm == "dungeon"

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
    def alone(self) -> bool:
        return len(self.party) <= 1

    @property
    def hero(self) -> Member | None:
        """Whom the lone-hero rules are for, if they are on: the one made a hero, else the lead."""
        if not HERO.on(self):
            return None
        chosen = self.the(Party)
        return min(self.party, key=lambda one: (one.id != chosen.hero, one.id != chosen.lead), default=None)

    @property
    def able(self) -> list[Member]:
        """Those who can act just now."""
        return [member for member in self.party if self._is_able(member)]

    def _is_able(self, member: Member) -> bool:
        """Traits are slow to gather, and none makes anyone helpless."""
        borne = [*member.effects, *_worn(member)]
        return self.rules.standing(self, member) and not any("helpless" in effect.flags for effect in borne)

    @property
    def lead(self) -> Member:
        """The chosen lead, else the first of the party; someone who can act, if anyone can."""
        if not (party := self.party):
            raise Refusal("There is no one to play. Roll someone with /pc new.")
        chosen = self.the(Party).lead
        party.sort(key=lambda member: member.id != chosen)
        return next(filter(self._is_able, party), party[0])

    @property
    def present(self) -> Company:
        return Encounters.of(self).company(self)

    @cached_property
    def phrases(self) -> Phrasebook:
        return Phrasebook(self, self.rules.data)

    def phrase(self, key: str, /, **values: object) -> str:
        """A wording of this moment, filled in. A creature, or a list of them, makes its verbs agree."""
        wording = self._after_the_last(self.phrases.choose(key), values)
        text = self.fill(wording, **values)
        self._last_phrase = (text, wording, values)
        if self.mode == "play" and (brief := briefly(key, wording, declared=self.declared)) != wording:
            self.briefer[text] = brief and self.fill(brief, **values)
        return text

    def _after_the_last(self, wording: str, values: dict[str, object]) -> str:
        """One outside the party, who alone was named in the last sentence told, is now "he" or "she"."""
        (text, before, theirs), who = self._last_phrase, self._subject(wording, values)
        told = self.blocks[-1] if self.blocks else None
        follows = (
            isinstance(told, Text) and told.text == text and told.role == "story" and text not in self.briefer
        )
        if not (who and follows and before.count("{") == 1 and who == self._subject(before, theirs)):
            return wording
        values["pronoun"] = Noun(who.pronouns, who.pronouns)
        return "{pronoun}" + wording.partition("}")[2]

    def _subject(self, wording: str, values: dict[str, object]) -> Noun | None:
        name = wording[1:].partition("}")[0]
        who = self._value(values, name) if wording.startswith("{") and name in values else None
        named = isinstance(who, Noun) and who.pronouns in ("he", "she") and " " in who.name
        return who if isinstance(who, Noun) and named and not self.named(Member, who.name) else None

    def novel(self, what: str, tellings: int = FAMILIAR) -> bool:
        """Whether this is still worth describing in full. Asking counts as a telling."""
        return times_told(self, what) < tellings

    def clause(self, key: str, /, **values: object) -> str:
        """As `phrase`, for words that go inside another sentence."""
        return fill(self._worded(self.phrases.choose(key)), partial(self._value, values), clause=True)

    def fill(self, template: str, /, **values: object) -> str:
        """For a template that belongs to some content, such as a trap's own words."""
        return fill(self._worded(template), partial(self._value, values))

    def _worded(self, template: str) -> str:
        return for_company(template, alone=self.alone) if "<<" in template else template

    def noun(self, *creatures: Creature) -> Noun:
        """How the narration speaks of them; with none, of the party."""
        return noun_of(self, creatures) if creatures else noun_of_the_party(self)

    def _value(self, values: dict[str, object], name: str) -> object:
        if name not in values:
            values[name] = self.noun() if name == "party" else PLACEHOLDERS[name](self)
        value = values[name]
        if isinstance(value, Person):
            return Noun(value.name, pronouns_of(value))
        return (
            self.noun(*value)
            if isinstance(value, list)
            else self.noun(value)
            if isinstance(value, Creature)
            else value
        )

    def at_leisure(self) -> None:
        """Refuses if there is no party, or something here demands its attention."""
        if self.lead and (threat := self.present.threat):
            raise Refusal(threat)

    def effects(self, creature: Creature) -> list[Effect]:
        """All that bears on them: spells and injuries, what they wear and hold, and their traits."""
        if not isinstance(creature, Member):
            return creature.effects
        heroism = [HEROISM] if creature is self.hero else []
        return [*creature.effects, *_worn(creature), *heroism, *self.rules.traits(self, creature)]

    def has(self, creature: Creature, flag: str) -> bool:
        return any(flag in effect.flags for effect in self.effects(creature))

    def bonus(self, creature: Creature, *keys: str) -> int:
        return sum(effect.bonuses.get(key, 0) for effect in self.effects(creature) for key in keys)

    def edge(self, creature: Creature, *keys: str) -> Edge:
        """What their effects do to a roll of these kinds, such as "attack" and "melee"."""
        flags = {flag for effect in self.effects(creature) for flag in effect.flags}
        adv, dis = (any(f"{way}:{key}" in flags for key in (*keys, "all")) for way in ("adv", "dis"))
        return Edge(self.bonus(creature, *keys), adv, dis)


class Facet:
    """A part of the contract. A game supplies a subclass, marked with `@supplies`."""

    @classmethod
    def of(cls, game: Game) -> Self:
        return game.supplied(cls)


def supplies(cls: F) -> F:
    declare(cls.__module__, cls())
    return cls


class Encounters(Facet, ABC):
    @abstractmethod
    def company(self, game: Game) -> Company: ...


class Ruleset(Facet, ABC):
    """Characters and their rolls. A game also declares its own /pc new, /check and /save."""

    data: ClassVar[Path]  # the folder of its TOML files
    top_level: ClassVar[int]
    xp_sources: ClassVar[frozenset[XpSource]]
    # The hit dice of foes that a character can face at level 1, and for each level after.
    might: ClassVar[tuple[float, float]] = (1, 1)
    hardiness: ClassVar[float] = 1  # for advice: how much more it is safe to risk than where 0 HP can kill

    @abstractmethod
    def ready_party(self, game: Game) -> None:
        """Adds three named and equipped characters who suit one another."""

    @abstractmethod
    def describe(self, game: Game, member: Member) -> list[Block]:
        """The game's own part of a sheet."""

    @abstractmethod
    def figures(self, game: Game, member: Member) -> dict[str, Any]:
        """The game's own part of a sheet's JSON, with "ac" if it has armour class."""

    @abstractmethod
    def task(self, game: Game, member: Member, task: Task, edge: Edge) -> Trial:
        """The roll for a task, or a refusal that names the rule. `edge` already holds their effects."""

    @abstractmethod
    def save(self, game: Game, member: Member, against: str, edge: Edge) -> Trial:
        """The save against poison, paralysis, petrification, breath, magic, fear, a trap or anything else."""

    @abstractmethod
    def down(self, game: Game, member: Member, cause: str, *, already: bool) -> None:
        """A blow has left them at 0 HP, or found them `already` there."""

    @abstractmethod
    def threshold(self, game: Game, member: Member, level: int) -> int | None:
        """The XP needed for a level, or None if XP doesn't give levels."""

    @abstractmethod
    def gain_level(self, game: Game, member: Member) -> None:
        """`member.level` has just risen by one: gives, and says, what comes with it."""

    def can_gain(self, game: Game, member: Member) -> bool:
        """Whether a milestone has anything left to give them."""
        return member.level < self.top_level

    def instead_of_a_level(self, game: Game, member: Member) -> bool:
        """Rewards a milestone in some other way, as at the top level. False if it doesn't."""
        return False

    def task_tried(self, game: Game, member: Member, task: Task, verdict: Verdict) -> None:
        """Someone has rolled for a task, and it has been told. A game may add what a mishap costs."""

    def standing(self, game: Game, member: Member) -> bool:
        """Whether their wounds let them fight and work."""
        return member.status == "ok"

    def traits(self, game: Game, member: Member) -> list[Effect]:
        """Effects that they have by birth or training. Charisma and the like are a "reaction" bonus."""
        return []

    def languages(self, game: Game, member: Member) -> list[str]:
        return ["Common"]

    def fields(self, game: Game, member: Member) -> dict[str, Callable[[str], None]]:
        """What /set can change on the game's own sheet, each with a function that takes the typed value."""
        return {}
