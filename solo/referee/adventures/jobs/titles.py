"""Reads a title in the player's own words for the kind of job that it is, and whom or what it names."""

import re

from solo.referee.adventures.jobs.premises import Premise
from solo.referee.game import Game
from solo.referee.model.members import Member
from solo.referee.world.people import new_name, new_person
from solo.story.cast import Faction, Person, Place, describe
from solo.story.pronouns import pronouns_for
from solo.words import folded

_A_NAME = re.compile(r"(\S+) ((?:[^\W\d_a-z][\w-]+ ?){1,3})(['’]s)?")
_BEFORE_A_PLACE = ("the", "in", "at", "to", "of", "from", "into", "near", "for", "by")
_A_THING = re.compile(
    r"(?i)(?:\w+)(?: back)? (?:\S+['’]s |the |an? |my |our |her |his |their )(?:\S+['’]s )?"
    r"(.+?)(?= (?:that|which|who|from|to|in|at|for|out|back|before|by|and)\b|,|$)"
)
_KIN = dict.fromkeys(("brother", "father", "son", "husband", "uncle", "nephew", "grandfather"), "he")
_KIN |= dict.fromkeys(("sister", "mother", "daughter", "wife", "aunt", "niece", "grandmother"), "she")
_LONGEST_THING = 40
_TRIES = 20


def suited_to(title: str, premises: list[Premise]) -> Premise:
    """The first whose pattern it holds, or else the last."""
    return next((p for p in premises if p.suits and re.search(p.suits, folded(title))), premises[-1])


def thing_named_in(title: str) -> str:
    """ "book", of "Recover the book that the temple hid"."""
    found = _A_THING.match(title)
    return found[1] if found and len(found[1]) <= _LONGEST_THING else ""


def person_named_in(game: Game, title: str) -> Person | None:
    """Someone of the cast, or a name that is new to it, or else a relation of the right sex."""
    for found in _A_NAME.finditer(title):
        name = found[2].strip()
        others = [*game.names(Place), *game.names(Faction), *game.names(Member)]
        if found[3] or any(f" {folded(name)} " in f" {other} " for other in others):
            continue
        if known := game.with_words(Person, name):
            return known[-1]
        if folded(found[1]) not in _BEFORE_A_PLACE:
            person = describe(game, Person, name, ())
            person.pronouns = person.pronouns or _KIN.get(folded(found[1]).strip(","), "")
            return person
    if (role := thing_named_in(title).rpartition(" ")[2].lower()) in _KIN:
        names = (new_name(game) for _ in range(_TRIES))
        person = new_person(game, role, name=next((n for n in names if pronouns_for(n) == _KIN[role]), ""))
        person.pronouns = _KIN[role]
        return person
    return None
