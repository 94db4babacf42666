"""The words in names. A long campaign has thousands, which change seldom, so their nouns are kept."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

from solo.referee.game import Game
from solo.referee.language.lexicon import lexicon
from solo.referee.model.members import Member
from solo.referee.road.atlas import names_on_the_map
from solo.story.cast import Person, Place
from solo.words import folded

Nouns = dict[str, frozenset[str]]  # each word's classes
_SMALL = {"the", "a", "an", "of", "and", "with", "in", "old", "young", "little", "big"}


@lru_cache(maxsize=2**10)
def name_words(name: str) -> tuple[str, ...]:
    words = (word.removesuffix("'s") for word in re.findall(r"[^\W_]+(?:'[^\W_]+)*", folded(name)))
    return tuple(word for word in words if word not in ("the", "a", "an"))


def telling_words(name: str) -> list[str]:
    """Those of a name's words that could stand for it."""
    return [word for word in name_words(name) if word not in _SMALL] or list(name_words(name))


@lru_cache(maxsize=2**14)
def head(name: str) -> str:
    """ "Potion" of "potion of healing", "sword" of "sword +1"."""
    words = [word for word in name_words(re.split(r" of | with |,|\(", name)[0]) if not word.isdecimal()]
    return words[-1] if words else ""


@lru_cache(maxsize=2**14)
def words_for(name: str) -> tuple[str, ...]:
    """`telling_words`, kept for the thousands of names that are gone through for a line."""
    return tuple(telling_words(name))


def _fresh(words: Iterable[str], *classes: str) -> Nouns:
    """Those with no everyday sense."""
    everyday, verbs = lexicon().nouns, lexicon().verbs
    fresh = [word for word in dict.fromkeys(words) if word not in everyday and word not in verbs]
    return dict.fromkeys(fresh, frozenset(classes))


def _words_in(names: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(words_for, names))


def _uncommon_words(name: str) -> Iterable[str]:
    return _fresh(telling_words(name))


def person_nouns(game: Game) -> Nouns:
    return dict.fromkeys(game.listing(Person, "name", _uncommon_words), frozenset({"@person", "@name"}))


@lru_cache(maxsize=2)
def place_nouns(*names: str) -> Nouns:
    return _fresh(_words_in(names), "@place")


@lru_cache(maxsize=2)
def site_nouns(*names: str) -> Nouns:
    others = (word for name in names for word in words_for(name) if word != head(name))
    heads = dict.fromkeys(map(head, names), frozenset({"@site"}))
    return heads | _fresh(others, "@site", "@site-name")


@lru_cache(maxsize=2)
def monster_nouns(*monsters: tuple[str, str, bool]) -> Nouns:
    """From the name and plural of each, and whether it is undead."""
    every = _fresh((head(name) for *names, _ in monsters for name in names), "@foe")
    undead = (head(name) for *names, undead in monsters if undead for name in names)
    return every | _fresh(undead, "@foe", "@undead")


def known_names(game: Game, *, marked: bool) -> list[str]:
    """Of the story's places and, if asked for, of all that is on the party's map."""
    places, unlisted = game.column(Place, "name"), game.column(Place, "unlisted", False)
    names = [name for id, name in places.items() if not unlisted[id]]
    return list(dict.fromkeys([*names, *(names_on_the_map(game).values() if marked else ())]))


@lru_cache(maxsize=2)
def _ids_by_word(*named: tuple[str, str]) -> dict[str, str]:
    return {word: id for id, name in named for word in words_for(name)}


class Namesakes(Mapping[str, Member]):
    """Characters by each word of their names, the living before the dead. Only one asked for is decoded."""

    def __init__(self, game: Game, ids: dict[str, str] | None = None) -> None:
        self._game = game
        living = {word: member.id for member in game.party for word in words_for(member.name)}
        self.ids = ids or _ids_by_word(*game.column(Member, "name").items()) | living

    def __getitem__(self, word: str) -> Member:
        return self._game.get(Member, self.ids[word])

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)
