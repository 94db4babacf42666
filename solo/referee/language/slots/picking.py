"""What every slot needs: picking phrases, numbers and names out of a clause."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from solo.referee.language.clauses import Clause
from solo.referee.language.lexicon import lexicon
from solo.referee.language.names import head, words_for
from solo.referee.language.noun_phrases import Phrase
from solo.referee.language.surroundings import Surroundings
from solo.referee.language.tokens import SPEECH, Word, as_typed, tags_of
from solo.referee.model.items import Item

Slot = Callable[[Clause, Surroundings], str]
SLOTS: dict[str, Slot] = {}
FLAG = "\0"  # what a slot gives to turn on an option that takes no value


class Unsure(Exception):
    """The sentence leaves open something that costs too much to guess. Each answer would fill the slot."""

    def __init__(self, question: str, answers: Sequence[str]) -> None:
        self.question, self.answers = question, answers


class Unknown(Unsure):
    """It names something that isn't listed as here, though the text of the scene may speak of it."""


class NotMeant(Exception):
    """What is present rules this action out, as when there is no one to be spoken to."""


def slot(function: Slot) -> Slot:
    SLOTS[function.__name__] = function
    return function


def phrase_of(clause: Clause, *classes: str) -> Phrase | None:
    return next((phrase for phrase in clause.phrases if phrase.tags.intersection(classes)), None)


def object_of(clause: Clause) -> Phrase:
    return next((phrase for phrase in clause.phrases if not phrase.means), Phrase())


def count_of(words: Sequence[Word]) -> int | None:
    """ "Three", "a dozen", "two hundred and fifty"."""
    total = None
    for word in words:
        if (number := word.number) is not None:
            scales = not word.text[0].isdecimal() and word.text in ("dozen", "hundred", "thousand")
            total = (total or 1) * number if scales else (total or 0) + number
        elif total is not None and word.text not in ("and", "of"):
            break
    return total // 2 if total and {"half", "dozen"} <= tags_of(words) else total


def nearest(tags: set[str], names: Iterable[str]) -> list[str]:
    """The names that have most words among these tags."""
    fits = {name: len(tags.intersection(words_for(name))) for name in names}
    best = max(fits.values(), default=0)
    return [name for name, fit in fits.items() if fit and fit == best]


def pack_of(clause: Clause, scene: Surroundings) -> list[Item]:
    """What the actor carries, if it has what is spoken of; else what the party does."""
    own = [item for member in scene.party if member.name == clause.subject.name for item in member.pack]
    return own if any(head(item.name) in clause.tags for item in own) else scene.carried


@slot
def words(clause: Clause, scene: Surroundings) -> str:
    return as_typed(object_of(clause).words)


@slot
def attempt(clause: Clause, scene: Surroundings) -> str:
    """The deed in the player's own words, from its verb on, with any "it" spelled out."""
    tail = takewhile(lambda word: word.text != SPEECH, clause.tail)
    return as_typed([Word("", clause.verb, set()), *clause.words, *tail]).rstrip(",:")


@slot
def deed(clause: Clause, scene: Surroundings) -> str:
    """ "Climb the wall", in no one's person."""
    spoken = (lexicon().third_person.get(word.text, word.typed) for word in clause.words)
    return " ".join([clause.verb, *spoken])
