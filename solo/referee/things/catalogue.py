"""The catalogue of nouns. Each entry may be a kind of another, and inherits what it leaves unsaid."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, field

from solo.core.state import Record
from solo.errors import did_you_mean
from solo.paths import Home
from solo.referee.content import Shelf, bundled, shelf
from solo.words import folded, plural

DATA = Path(__file__).parent / "data"
SIZES = ("tiny", "small", "large", "huge")  # fits a pocket; can be carried; can be dragged; can't be moved
SENSES = ("look", "smell", "taste", "feel", "sound")


@cache
def materials() -> dict[str, dict[str, Any]]:
    return dict(bundled(DATA / "properties.toml")["material"])


def properties() -> dict[str, str]:
    """Each property, with what it means."""
    return dict(bundled(DATA / "properties.toml")["property"])


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists that the files in data/words/ share between them."""
    files = sorted((DATA / "words").glob("*.toml"))
    return frozenset(word for file in files for word in bundled(file).get(name, "").split())


class Entry(Record):
    """A noun as a data file gives it."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    kind: str = ""
    also: list[str] = []  # other names for it
    material: str = ""
    size: str = ""
    has: list[str] = field(default_factory=list, name="is")
    lacks: list[str] = field(default_factory=list, name="not")
    parts: list[str] = []  # nouns that are there whenever it is
    worth: Annotated[int, Meta(ge=0, le=100_000)] = 0
    look: str = ""
    smell: str = ""
    taste: str = ""
    feel: str = ""
    sound: str = ""

    def __post_init__(self) -> None:
        checks = [("property", word, properties()) for word in (*self.has, *self.lacks)]
        for what, word, known in [
            *checks,
            ("size", self.size, SIZES),
            ("material", self.material, materials()),
        ]:
            if word and word not in known:
                advice = did_you_mean(word, known) or f" Choose from {', '.join(known)}."
                raise ValueError(f'{self.name} has "{word}", which is not a {what}.{advice}')


@dataclass(frozen=True)
class Kind:
    """An entry with all that it inherits."""

    name: str
    lineage: tuple[str, ...] = ()  # its own name, then each kind above it
    material: str = ""
    size: str = "small"
    has: frozenset[str] = frozenset()
    lacks: frozenset[str] = frozenset()
    parts: tuple[str, ...] = ()
    worth: int = 0
    look: str = ""
    smell: str = ""
    taste: str = ""
    feel: str = ""
    sound: str = ""

    def traits(self, material: str = "") -> frozenset[str]:
        """Its properties, size and material; or those that it would have if made of another material."""
        material = material or self.material
        given = materials()[material].get("is", []) if material else []
        return frozenset({*given, *self.has, self.size, material} - self.lacks - {""})


class Catalogue:
    def __init__(self, entries: Shelf[Entry]) -> None:
        self.entries = entries
        self.problems = list(entries.problems)
        self._kinds: dict[str, Kind] = {}
        # Every spelling, with its entry, its singular and whether it is a plural. Own names win over others.
        self.forms: dict[str, tuple[str, str, bool]] = {}
        names = [(folded(other), key) for key, entry in entries.entries.items() for other in entry.also]
        names += [(key, key) for key in entries.entries]
        self.forms |= {plural(name): (key, name, True) for name, key in names}
        self.forms |= {re.sub("fe?$", "ves", name): (key, name, True) for name, key in names}
        self.forms |= {name: (key, name, False) for name, key in names}
        for entry in entries.all():
            for word in filter(None, [entry.kind, *entry.parts]):
                if folded(word) not in self.forms:
                    near = did_you_mean(word, entries.entries)
                    self.problems.append(f'{entry.name} names "{word}", which is not in the catalogue.{near}')

    def kind(self, noun: str) -> Kind | None:
        """By any of its names, singular or plural."""
        if not (form := self.forms.get(noun)):
            return None
        if (key := form[0]) not in self._kinds:
            self._kinds[key] = Kind(key, (key,))  # ends a circle of kinds
            self._kinds[key] = self._inherit(key, self.entries.entries[key])
        return self._kinds[key]

    def _inherit(self, key: str, entry: Entry) -> Kind:
        above = self.kind(folded(entry.kind)) or Kind("")
        look, smell, taste, feel, sound = (getattr(entry, sense) or getattr(above, sense) for sense in SENSES)
        return Kind(
            key,
            (key, *above.lineage),
            entry.material or above.material,
            entry.size or above.size,
            (above.has - set(entry.lacks)) | set(entry.has),
            (above.lacks - set(entry.has)) | set(entry.lacks),
            tuple(map(folded, entry.parts)) or above.parts,
            entry.worth or above.worth,
            look,
            smell,
            taste,
            feel,
            sound,
        )


_latest: list[Catalogue] = []


def catalogue(home: Home) -> Catalogue:
    """The bundled nouns, and those in the player's things/ folder."""
    entries = shelf(Entry, "thing", DATA / "catalogue", home.root / "things")
    if not _latest or _latest[0].entries is not entries:
        _latest[:] = [Catalogue(entries)]
    return _latest[0]
