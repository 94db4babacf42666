"""The people, factions and places that the story has named."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec import Struct

from solo.core.arguments import text
from solo.core.blocks import Table
from solo.core.changes import Stored
from solo.core.columns import links
from solo.core.declare import command, phases
from solo.core.state import Draft
from solo.play import Play
from solo.story.known import K, Known, know, mention, name_argument
from solo.words import folded

# Someone with one of these traits takes no further part in twists.
_OUT_OF_THE_STORY = {"dead", "killed", "slain", "deceased", "gone", "destroyed"}
PLAYER = "player"


class Identity(Known):
    """Someone or somewhere that other records link to by id. None is ever removed, so no id is used twice."""

    unlisted: bool = False  # yet to be heard of, or dropped from its list
    maker: str = ""  # PLAYER, if it is their invention

    @property
    def active(self) -> bool:
        return not self.unlisted

    @staticmethod
    def put_away(stored: Stored) -> bool:
        return "unlisted" in stored

    def drop(self, draft: Draft) -> None:
        self.unlisted, self.traits, self.facts = True, [], {}


class Person(Identity):
    KIND = "person"
    pronouns: str = ""
    role: str = ""  # their trade: "smith"
    home: str = ""  # the id of the settlement or site that they belong to
    faction: str = ""  # a faction's id
    at: str = ""  # the key of their location, when they are not at home

    @property
    def in_the_story(self) -> bool:
        """Neither dead, gone, nor dropped from the cast. One who is yet to be met is in it."""
        dropped = self.unlisted and not self.facts
        return not dropped and _OUT_OF_THE_STORY.isdisjoint(map(folded, self.traits))


class Faction(Identity):
    KIND = "faction"


class Place(Identity):
    KIND = "place"
    parent: str = ""  # the id of the place that it is in


Identified = TypeVar("Identified", bound=Identity)
TAG_KINDS: dict[type[Known], str] = {Person: "N", Faction: "N", Place: "L"}


@phases("places", "people")
class Described(Struct):
    """The player has said something new of a person, a faction or a place. A listener never refuses."""

    known: Identity
    facts: dict[str, str]  # those that are new or changed, with their labels in lower case
    traits: list[str]  # the new ones


def describe(play: Play, cls: type[Identified], name: str, fields: Iterable[str]) -> Identified:
    """Adds what the player says of someone or somewhere, and lets the referee take it up."""
    is_new = not play.named(cls, name)
    known = know(play, cls, name)
    facts, traits = dict(known.facts), list(known.traits)
    known.maker = PLAYER if is_new else known.maker
    reveal(play, known).describe(fields)
    changed = {folded(label): fact for label, fact in known.facts.items() if facts.get(label) != fact}
    added = [trait for trait in known.traits if trait not in traits]
    if changed or added:
        play.emit(Described(known, changed, added))
    return known


def person_or_faction(play: Draft, name: str, fields: Iterable[str]) -> type[Person] | type[Faction]:
    """A new name is a person's, unless it is given the trait "faction"."""
    said = any(folded(field) == Faction.KIND for field in fields) and not play.named(Person, name)
    return Faction if said or play.named(Faction, name) else Person


def fact_of(known: Known, *labels: str) -> str:
    """Under the first of these labels that it has, which are given in lower case."""
    facts = {folded(label): fact for label, fact in known.facts.items()}
    return next((facts[label] for label in labels if label in facts), "")


def meet(play: Play, name: str, *tags: str) -> Person:
    """Adds someone to the cast, or adds to what is known of them. Nothing is shown."""
    return record(play, Person, name, *tags)


def mark_place(play: Play, name: str, *tags: str) -> Place:
    """Adds a place, or adds to what is known of it. Nothing is shown."""
    return record(play, Place, name, *tags)


def record(play: Play, cls: type[K], name: str, *tags: str) -> K:
    known = know(play, cls, name)
    if isinstance(known, Identity):
        known.unlisted = False
    known.describe(tags)
    mention(play, TAG_KINDS[cls], known)
    return known


def reveal(play: Play, known: Identified) -> Identified:
    """Puts it on its list, and marks the cell as mentioning it."""
    known.unlisted = False
    mention(play, TAG_KINDS[type(known)], known)
    return known


def identify(play: Draft, cls: type[Identified], name: str) -> Identified:
    """The one with this name. One that is new stays off the lists until it is met or mentioned."""
    return play.named(cls, name) or play.add(cls(name, unlisted=True))


def linked(play: Draft, cls: type[Identified], link: str) -> Identified:
    """What a stored link leads to. A link is an id, but format 1 stored a name."""
    return play.maybe(cls, link) or identify(play, cls, link)


def ids_in_the_story(play: Draft, cls: type[K]) -> list[str]:
    """Of those who are listed, and neither dead nor gone. There may be thousands, so none is decoded."""
    by_trait = play.listing(cls, "traits", links)
    gone = {id for trait, ids in by_trait.items() if folded(trait) in _OUT_OF_THE_STORY for id in ids}
    return [id for id in play.ids_in_play(cls) if id not in gone]


def everyone(play: Draft) -> list[Known]:
    return [*play.in_play(Person), *play.in_play(Faction)]


def _places(play: Draft) -> list[Place]:
    return play.in_play(Place)


_PERSON = name_argument("NAME", "person", "/people lists them.", everyone)
_PLACE = name_argument("NAME", "place", "/places lists them.", _places)


@command("people", "Story", use="view")
def people(play: Play) -> None:
    """List the cast: everyone met or named so far.

    People join it from /npc, from /people add, or from a tag in prose such as [N:Jonah|wary].

    /people
    """
    _list(play, "people", everyone(play), "No one has been met yet. Write [N:Jonah|wary], or type /npc.")


@command("places", "Story", use="view")
def places(play: Play) -> None:
    """List the places named so far.

    Places come from /settlement, /tavern, /places add, or a tag in prose such as [L:Old mill].

    /places
    """
    _list(play, "places", [*_places(play)], "No place has been named yet. Write [L:Old mill] in your prose.")


@command("people add", "Story", use="story")
def add_person(play: Play, words: Annotated[str, text("NAME[|TRAIT...]", _PERSON.complete)]) -> None:
    """Add someone to the cast, or change what is known of them.

    /people add Jonah | wary | Role: ferry keeper
    """
    name, *fields = _fields(words)
    cls: type[Identity] = person_or_faction(play, name, fields)
    _noted(play, describe(play, cls, name, fields))


@command("places add", "Story", use="story")
def add_place(play: Play, words: Annotated[str, text("NAME[|TRAIT...]", _PLACE.complete)]) -> None:
    """Add a place, or change what is known of it.

    /places add Old mill | flooded
    """
    name, *fields = _fields(words)
    _noted(play, describe(play, Place, name, fields))


@command("people drop", "Story", use="story")
def drop_person(play: Play, person: Annotated[Known, _PERSON]) -> None:
    """Take someone off the cast list. What was written about them stays.

    /people drop Jonah
    """
    _drop(play, person)


@command("places drop", "Story", use="story")
def drop_place(play: Play, place: Annotated[Known, _PLACE]) -> None:
    """Take a place off the list. What was written about it stays.

    /places drop Old mill
    """
    _drop(play, place)


def _fields(words: str) -> list[str]:
    return [" ".join(field.split()) for field in words.split("|")]


def _noted(play: Play, known: Known) -> None:
    play.note(f"Noted: {known.name} ({known.details})." if known.details else f"Noted: {known.name}.")


def _drop(play: Play, known: Known) -> None:
    known.drop(play)
    play.note(f"{known.name} is off the list.")


def _list(play: Play, key: str, knowns: list[Known], advice: str) -> None:
    knowns = sorted(knowns, key=lambda known: folded(known.name))
    if knowns:
        play.show(Table(["Name", "Known"], [[known.name, known.summary] for known in knowns]))
    else:
        play.note(advice)
    play.data = {key: [{"name": k.name, "traits": k.traits, "facts": k.facts} for k in knowns]}
