"""Mending small typos, without ever turning one real word into another."""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import methodcaller

from solo.referee.content import bundled
from solo.referee.language.lexicon import DATA, forms
from solo.words import plural

_SHORTEST = 3
# No list of real words guards the names of what is present, so a short one is mended only for a plain slip.
_SAFE_NAME = 6


@cache
def mendable() -> list[str]:
    """The words that a typo may be mended into."""
    data = bundled(DATA / "spelling.toml")
    verbs = [form for verb in data["verbs"].split() for form, _ in forms(verb)]
    return [*verbs, *(form for noun in data["nouns"].split() for form in (noun, plural(noun)))]


@lru_cache(maxsize=256)
def _mendable_from(letters: str) -> list[str]:
    return [word for word in mendable() if word[0] in letters]


@cache
def _real() -> frozenset[str]:
    return frozenset(bundled(DATA / "spelling.toml")["real"].split())


def slip(typed: str, word: str) -> int:
    """1 for two letters swapped or one doubled, 2 for one left out, 3 for one added or wrong; else 0."""
    if abs(len(typed) - len(word)) > 1 or typed == word:
        return 0
    at = next((n for n, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None)
    at = min(len(typed), len(word)) if at is None else at
    wrong, right = typed[at:], word[at:]
    if len(wrong) > 1 and wrong[1] + wrong[0] + wrong[2:] == right:
        return 1
    if at == 0:
        return 0
    if wrong == right[1:]:
        return 1 if right[0] == word[at - 1] else 2
    if wrong[1:] == right:
        return 1 if wrong[0] == typed[at - 1] else 3
    return 3 if wrong[1:] == right[1:] and len(word) > 4 else 0


def mended(typed: str, names: Iterable[str], *, only_names: bool = False) -> str:
    """What a word that the referee doesn't know was meant to be, or else the word as it is."""
    if len(typed) < _SHORTEST or not typed.isalpha() or typed in _real():
        return typed
    start = typed[:2]  # a slip leaves the first letter in first or second place
    near = [
        (kind, name)
        for name in filter(methodcaller("startswith", tuple(start)), names)
        if (kind := slip(typed, name)) == 1 or (kind and len(name) >= _SAFE_NAME)
    ]
    if not only_names:
        near += [(kind, word) for word in _mendable_from(start) if (kind := slip(typed, word))]
    return min(near, key=lambda pair: pair[0], default=(0, typed))[1]
