"""People anywhere: making one, where they are, what they belong to, and what becomes of them."""

from dataclasses import dataclass, field
from typing import Literal

from solo.referee.game import Game
from solo.referee.model.hirelings import Advertisement
from solo.referee.model.items import Item
from solo.referee.model.members import Member
from solo.referee.world.settlements import Town
from solo.story.cast import Person
from solo.story.pronouns import pronouns_for
from solo.words import folded

# Each is kept as a trait, so that the player's own tags and the referee's mean the same.
Fate = Literal["dead", "gone", "captive", "jailed", "spared", "freed"]
_FATES = ("dead", "gone", "captive", "jailed", "spared", "freed")
MOST_ABOUT = 30  # of a settlement's people, besides its keepers
_MOST_DRAWS = 200  # for a name that is new
_RECENT = 15  # people, whose looks and wants aren't repeated
WITH_THE_PARTY = "party"  # as `Person.at`, for a captive, a guide or someone being escorted
OFFSTAGE = "away"  # as `Person.at`, for someone who is spoken of, and is yet to be found


@dataclass
class WhoIsHere:
    """Asks who else could be spoken to. It is a view: listeners read nothing sealed, and change nothing."""

    people: list[Person] = field(default_factory=list)


@dataclass
class FateMet:
    """Someone has died, gone, or been taken or set free."""

    person: Person
    fate: Fate


@dataclass
class Handed:
    """The party has given someone something. If that settles a matter, a listener tells it and says so."""

    person: Person
    item: Item | None
    coins: int = 0
    settled: bool = False


def new_name(game: Game, role: str = "", *, family: str = "") -> str:
    """A full name that no one has. While there are any to spare, no one has either half of it.

    A role such as "miner's widow" gets a name that goes with it.
    """
    pronouns = pronouns_for(role.rpartition(" ")[2])
    waiting = {folded(prospect.name) for prospect in game.the(Advertisement).prospects}
    taken = {*" ".join(waiting).split(), *game.name_parts(Member), *game.name_parts(Person)}
    given = game.library.rows("Human names")
    given = [row for row in given if pronouns in ("they", pronouns_for(row))] or given
    families = [family] if family else game.library.rows("Family names")
    given, families = (
        [row for row in rows if folded(row) not in taken] or rows for rows in (given, families)
    )
    whole = {*waiting, *game.names(Member), *game.names(Person)}
    draws = (f"{game.pick(given)} {game.pick(families)}" for _ in range(_MOST_DRAWS))
    return next((name for name in draws if folded(name) not in whole), f"{given[0]} {families[0]}")


def new_person(game: Game, role: str = "", *, name: str = "", home: str = "", at: str = "") -> Person:
    """Someone new, who stays off the cast list until they are met or mentioned."""
    person = game.add(Person(name or new_name(game, role), unlisted=True, home=home, at=at))
    person.role = role or game.flavour("Character role")
    tables = {"Look": "Character look", "Manner": "Character manner", "Wants": "Character want"}
    person.facts = {"Role": person.role} | {
        fact: _unlike_others(game, person, fact, tables[fact]) for fact in tables
    }
    person.pronouns = pronouns_for(person.name)
    return person


def _unlike_others(game: Game, person: Person, fact: str, table: str) -> str:
    """A row that none of the last few people has, if one soon comes up."""
    number = int(person.id.partition(":")[2])
    others = [game.maybe(Person, f"{Person.KIND}:{n}") for n in range(max(1, number - _RECENT), number)]
    taken = {other.facts.get(fact) for other in others if other}
    rows = (game.flavour(table) for _ in range(_RECENT))
    return next((row for row in rows if row not in taken), "") or game.flavour(table)


def circles_of(person: Person) -> set[str]:
    """The ids under which they know things, and hear how the party has behaved."""
    return {person.id, person.home, person.faction} - {""}


def long_unseen(game: Game, town: Town | None = None) -> set[str]:
    """The ids of all but the latest of a settlement's people. They are found only by name."""
    town = town or (game.maybe(Town, game.where.spot) if game.in_town else None)
    return set(town.people[:-MOST_ABOUT]).difference(town.keepers.values()) if town else set()


def people_here(game: Game) -> list[Person]:
    """Everyone within reach of a word: in a settlement, those at home there. Some may be `unlisted`."""
    ids = game.remembered_if_unchanged(_ids_here)
    return _people_here(game) if ids is None else [game.get(Person, id) for id in ids]


def _ids_here(game: Game) -> list[str]:
    return [person.id for person in _people_here(game)]


def _people_here(game: Game) -> list[Person]:
    spot = game.where.spot
    people = game.linking(Person, "at", {spot, WITH_THE_PARTY})
    people += [
        person for person in game.linking(Person, "home", {spot}, but=long_unseen(game)) if not person.at
    ]
    people = [person for person in people if person.in_the_story]
    people += [game.get(Person, other.person) for other in game.present.others if other.person]
    return list({person.id: person for person in [*people, *game.emit(WhoIsHere()).people]}.values())


def is_locked_up(person: Person) -> bool:
    return not {"jailed", "captive", "imprisoned", "arrested", "prisoner"}.isdisjoint(
        map(folded, person.traits)
    )


def meet_fate(game: Game, person: Person, fate: Fate) -> None:
    """Records what has become of them, in place of whatever had before. The caller tells it."""
    person.traits = [*(trait for trait in person.traits if trait not in _FATES), fate]
    game.emit(FateMet(person, fate))
