"""What threads, people, places and clocks share: a name to be found by, and traits that tags change."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from solo.core.arguments import Argument
from solo.core.play import Play
from solo.core.state import Draft, Entity
from solo.errors import Refusal
from solo.story.tags import ARROW, MAX_NAME
from solo.words import find, folded


class Known(Entity):
    name: str
    traits: list[str] = []
    facts: dict[str, str] = {}  # labelled, such as a generator's parts

    @property
    def summary(self) -> str:
        """A few words to know it by."""
        return ", ".join([*list(self.facts.values())[:1], *self.traits])

    def describe(self, fields: Iterable[str]) -> None:
        """Takes "wary" or "+wary" to add a trait, "-wary" to drop it, "wary->loyal", and "Role: miller"."""
        for field in fields:
            if fact := re.fullmatch(r"(\w[\w ]{0,30}?) ?: (.+)", field):
                self.facts[_spelling(fact[1], self.facts)] = ARROW.split(fact[2])[-1].strip()
                continue
            for trait in field.split(", "):
                *old, new = (part.strip() for part in ARROW.split(trait))
                if re.match(r"[-−–]\D", new):
                    old, new = [*old, new[1:].strip()], ""
                gone = {folded(word) for word in old}
                self.traits = [kept for kept in self.traits if folded(kept) not in gone]
                new = re.sub(r"^\+\s*(?!\d)", "", new)
                if new and _spelling(new, self.traits) not in self.traits:
                    self.traits.append(new)


K = TypeVar("K", bound=Known)


def named(play: Draft, cls: type[K], name: str) -> K | None:
    """The one with just this name, whatever its case or accents."""
    want = folded(name)
    return next((known for known in play.all(cls) if folded(known.name) == want), None)


def know(play: Play, cls: type[K], name: str) -> K:
    """The one with this name, which is added if it is new."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A name has 1 to {MAX_NAME} characters, and that has {len(name):,}. Type another.")
    return named(play, cls, name) or play.add(cls(name))


def mention(play: Play, kind: str, known: Known) -> None:
    """Marks the cell, so that a search by tag or by person finds it."""
    if (tag := f"{kind}:{known.name}") not in play.tags:
        play.tags.append(tag)
    if kind == "N" and known.name not in play.who:
        play.who.append(known.name)


def one_known(label: str, what: str, advice: str, among: Callable[[Draft], Iterable[Known]]) -> Argument:
    """A command's argument that names one of these, by any telling part of its name."""
    return Argument(
        label,
        lambda play, typed: find(typed, among(play), what, advice, lambda known: known.name),
        lambda play: [(known.name, known.summary) for known in among(play)],
        words=40,
    )


def _spelling(word: str, known: Iterable[str]) -> str:
    return next((other for other in known if folded(other) == folded(word)), word)
