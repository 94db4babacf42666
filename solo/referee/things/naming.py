"""How words name things: their kind in the catalogue, and how well they fit one thing."""

from collections.abc import Container
from functools import lru_cache

from solo.referee.things.catalogue import Catalogue, Kind, word_list
from solo.referee.things.mentions import words_of
from solo.referee.things.thing import Thing
from solo.words import plural


@lru_cache(maxsize=1024)
def kind_named(known: Catalogue, name: str) -> Kind:
    words = words_of(name)
    head = words[: words.index("of")] if "of" in words[1:] else words
    tails = [name, " ".join(words), *(" ".join(head[n:]) for n in range(len(head)))]
    return next(filter(None, map(known.kind, tails)), Kind(head[-1] if head else name))


@lru_cache(maxsize=1024)
def kind_of_item(known: Catalogue, name: str, *sorts: str) -> Kind:
    kinds = (kind_named(known, each) for each in (name, *sorts, name.rpartition(" of ")[2]))
    return next((kind for kind in kinds if kind.lineage), Kind(name))


@lru_cache(maxsize=1024)
def _own_words(said: str, noun: str) -> frozenset[str]:
    return frozenset((*words_of(said), *words_of(noun)))


@lru_cache(maxsize=64)
def _meant_by(known: Catalogue, *words: str) -> tuple[str, str]:
    """The kind and the noun of the longest ending that the catalogue has."""
    forms = (known.forms.get(" ".join(words[n:])) for n in range(len(words)))
    return next(filter(None, forms), ("", words[-1], False))[:2]


def how_well_named(words: list[str], thing: Thing, known: Catalogue, titled: Container[str]) -> int:
    """0 if the words don't name it. Its own noun beats a kindred one, and each word that fits adds.

    `titled` holds the names that the place itself gives to things.
    """
    head, own = words[-1], _own_words(thing.said, thing.noun)
    key, noun = _meant_by(known, *words)
    living = thing.source in ("foe", "person", "member")
    named = head in own or noun in own or noun in thing.noun
    if not (living or named or key == thing.kind.name or key in thing.kind.lineage):
        return 0
    fitting = sum(word in own or f" {word} " in thing.sentence for word in words[:-1])
    if living:
        names = own - word_list("determiners") - word_list("prepositions") - word_list("adjectives")
        names |= {plural(thing.noun), *(words_of(thing.foe.monster.many) if thing.foe else [])}
        return (
            11 + fitting if head in names or (thing.source == "foe" and head in word_list("any_foe")) else 0
        )
    if thing.foe and any(word.removesuffix("'s") in words_of(thing.foe.name) for word in words[:-1]):
        fitting += 1
    if (
        noun == thing.noun
        or words == words_of(thing.said)
        or (thing.item and not own.isdisjoint({head, noun}))
    ):
        vessel = thing.item is not None and thing.said.startswith(f"{noun} of ")  # "flask", for one of oil
        return (4 if thing.source == "aside" else 9 if vessel else 10) + fitting
    # "The cask" is the barrel, and "the furniture" is the table; but one person is not another.
    kindred = key == thing.kind.name or (key in thing.kind.lineage and thing.listed)
    kindred &= key != "object" or not thing.item  # "the thing" is nothing in a pack
    kindred |= noun == thing.noun.split()[-1]
    if not kindred and thing.said in titled and head in own - word_list("adjectives"):
        return 11 if len(words) == 1 and thing.said.startswith(head) else 0  # "the chalk", for a message
    return (
        5 + fitting if kindred and thing.source in ("described", "prose", "told", "carried", "ground") else 0
    )
