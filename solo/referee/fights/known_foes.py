"""Foes who have become someone: named when it first matters, and remembered when they are met again."""

from collections.abc import Collection
from typing import Literal

from solo.core.declare import on
from solo.core.state import Draft, Entity, copied
from solo.referee.fights import foes
from solo.referee.fights.events import EncounterEnded
from solo.referee.fights.state import Foe, Meeting
from solo.referee.game import Game
from solo.referee.model.location import FromLair, origin_of
from solo.referee.model.monsters import Monster
from solo.referee.world.people import meet_fate, new_name, new_person
from solo.referee.world.standing import remember, standing_with
from solo.story.cast import Person, reveal
from solo.story.pronouns import pronouns_of
from solo.words import folded

# met: still with their own. beaten: at the party's mercy where they fell. bound and guide: taken along.
# loose: spared or got away, and may come back. settled: dead, jailed, gone for good, or one of the party.
Status = Literal["met", "beaten", "bound", "guide", "loose", "settled"]
CAPTIVE = frozenset({"beaten", "bound", "guide"})
AWAY_FOR = 3  # ours: days before one who is loose can come back
MOST_PLEAS = 12
AT_LARGE = "at large"  # as `Person.at`


class KnownFoe(Entity, kw_only=True):
    """Under the whole id of their person."""

    KIND = "known-foe"
    person: str
    monster: Monster
    status: Status
    short_name: str = ""  # in a fight, for one whose name was made up here
    origin: str = ""
    wants: str = ""
    master_of: str = ""  # a site's id
    day: int = 0  # when they were last let go
    pleas: list[str] = []  # those that have been put to them, and won't be heard again
    satisfied: bool = False  # their want has been met
    guided: str = ""  # the last room in which they pointed the way

    def first_time(self, plea: str) -> bool:
        if first := plea not in self.pleas:
            self.pleas = [*self.pleas, plea][-MOST_PLEAS:]
        return first


def known(draft: Draft, person: str) -> KnownFoe | None:
    return draft.maybe(KnownFoe, f"{KnownFoe.KIND}:{person}") if person else None


def with_status(draft: Draft, statuses: Collection[str]) -> list[KnownFoe]:
    return draft.linking(KnownFoe, "status", set(statuses))


def person_of(draft: Draft, foe: KnownFoe) -> Person:
    return draft.get(Person, foe.person)


def _fresh_name(game: Game, monster: Monster) -> str:
    if monster.language in ("", "Common"):
        return new_name(game)
    taken = game.name_parts(Person)
    style = "old" if monster.language in ("Old Tongue", "Sylvan", "Draconic") else "rough"
    halves = [game.phrases.wordings(f"foes.names.{style}_{half}") for half in ("first", "last")]
    name = " ".join(game.pick([w for w in half if folded(w) not in taken] or half) for half in halves)
    return new_name(game) if game.named(Person, name) else name


def make_known(game: Game, monster: Monster, person: Person | None = None, faction: str = "") -> KnownFoe:
    """With no person given, a new one, who goes on the cast list."""
    short_name = ""
    if person is None:
        site = game.where.spot.split(":")[:2] if game.underground else []
        person = new_person(game, monster.name, name=_fresh_name(game, monster), home=":".join(site))
        person.faction, person.facts = faction, {"Role": monster.name, "Manner": person.facts["Manner"]}
        short_name = person.name.split()[0]
        if monster.language not in ("", "Common"):
            person.pronouns = game.pick(("he", "she"))
    person.role = person.role or monster.name
    person.facts.setdefault("Role", monster.name)
    reveal(game, person)
    record = known(game, person.id) or KnownFoe(person=person.id, monster=copied(monster), status="met")
    record.short_name = record.short_name or short_name
    return game.put(record, person.id)


def foremost(band: list[Foe]) -> Foe:
    """Who speaks for a band: one with a name, else the strongest of those who can."""
    return max(band, key=lambda foe: (foe.monster.intelligent, not foe.species, foe.monster.hd, foe.hp))


def name_the_foe(game: Game, met: Meeting, foe: Foe) -> KnownFoe:
    """Gives them an identity, if they lack one."""
    person = game.maybe(Person, foe.person) if foe.person else None
    if person is None and not foe.species:
        person = game.named(Person, foe.name) or game.add(Person(foe.name))
    record = make_known(game, foe.monster, person, met.faction)
    person = person_of(game, record)
    record.origin, record.wants, record.master_of = met.origin, met.wants, met.master_of
    if foe.species:
        person.at = met.spot if isinstance(origin_of(met.origin), FromLair) else AT_LARGE
    foe.name = record.short_name or person.name if foe.species else foe.name
    foe.person, foe.pronouns = person.id, pronouns_of(person)
    return record


def _in_the_story(game: Game, records: list[KnownFoe]) -> list[KnownFoe]:
    return [record for record in records if person_of(game, record).in_the_story]


def due_back(game: Game) -> list[KnownFoe]:
    loose = [each for each in with_status(game, {"loose"}) if each.day + AWAY_FOR <= game.calendar.day]
    return _in_the_story(game, sorted(loose, key=lambda each: each.day))


def among(game: Game, monster: Monster, origin: str, *, hostile: bool) -> KnownFoe | None:
    """Who is with a band of this kind: the one who spoke for this lair, or one who has come back."""
    if isinstance(origin_of(origin), FromLair):
        there = game.linking(KnownFoe, "origin", {origin})
        found = _in_the_story(game, [each for each in there if each.status == "met" and not each.master_of])
    else:
        found = [each for each in due_back(game) if not hostile or standing_with(game, each.person).value < 0]
    return next((each for each in found if each.monster.name == monster.name), None)


def recall(game: Game, record: KnownFoe) -> None:
    """Tells what one who has come back remembers."""
    if record.status != "loose":
        return
    person, standing = reveal(game, person_of(game, record)), standing_with(game, record.person)
    record.status, record.pleas, record.master_of, record.satisfied = "met", [], "", False
    what = standing.memories[-1].what if standing.memories else "the last time"
    moment = "foes.back_grateful" if standing.value > 0 else "foes.back_sore"
    game.tell(game.phrase(moment, who=person, what=what), tone="odd")


def turn_loose(game: Game, record: KnownFoe) -> None:
    record.status, record.day = "loose", game.calendar.day
    person_of(game, record).at = AT_LARGE


@on(EncounterEnded, "party")
def record_what_became_of_them(game: Game, ended: EncounterEnded) -> None:
    for foe in ended.foes:
        if not foe.person or not (person := game.maybe(Person, foe.person)):
            continue
        record = known(game, foe.person)
        if foe.state == "dead":
            if record:
                record.status = "settled"
            if "dead" not in person.traits:
                meet_fate(game, person, "dead")
        elif foe.state == "fled" and foe.monster.intelligent:
            turn_loose(game, record or make_known(game, foe.monster, person))
            remember(game, person.id, "harm", f"being run off in {game.where.name}", -2)


def standing_of(game: Game, met: Meeting) -> int:
    """What those met think of the party: their faction's opinion, and that of whoever speaks for them."""
    ids = [met.faction, foremost(foes.standing(game)).person]
    return max(-3, min(3, sum(standing_with(game, id).value for id in ids if id)))
