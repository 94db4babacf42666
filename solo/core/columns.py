"""Columns: one field of every entity of a kind. They find a few among thousands, and decode no others."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from sys import intern
from typing import Any, NamedTuple

from msgspec import defstruct, json

from solo.core.changes import Stored
from solo.words import folded

Keys = Callable[[Any], Iterable[Hashable]]  # what a value is listed under
IdsByKey = dict[Any, tuple[str, ...]]  # the ids under each key, in any order


class Reading(NamedTuple):
    """What a column holds of each entity: a field, or else what a function makes of its stored form."""

    field: str | Callable[[Stored], object]
    default: Hashable = None  # a field left at its default isn't stored

    def of(self, stored: Stored) -> Any:
        return stored.get(self.field, self.default) if isinstance(self.field, str) else self.field(stored)


class Column(dict[str, Any]):
    """By id, oldest first. It is never altered: a change gives a new one, which inherits its listings."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self._listings: dict[Keys, IdsByKey] = {}

    @classmethod
    def in_order(cls, values: Mapping[str, Any]) -> "Column":
        ids = oldest_first(values)
        return cls(dict(zip(ids, map(values.__getitem__, ids), strict=True)))

    @classmethod
    def read(cls, encoded: Mapping[str, bytes], reading: Reading) -> "Column":
        """From entities as JSON. Where one field is wanted, the rest are skipped over."""
        field, ids = reading.field, oldest_first(encoded)
        shape: Any = defstruct("Part", [(field, Any, reading.default)]) if isinstance(field, str) else Any
        entities: Iterable[Any] = map(json.Decoder(shape).decode, map(encoded.__getitem__, ids))
        values = map(attrgetter(field), entities) if isinstance(field, str) else map(field, entities)
        return cls(dict(zip(ids, map(_shared, values), strict=True)))

    def by(self, keys: Keys) -> IdsByKey:
        """Worked out once for each function, so pass a named one. The caller doesn't alter it."""
        if keys not in self._listings:
            self._listings[keys] = _listed(self, keys)
        return self._listings[keys]

    def updated(self, values: Mapping[str, Any], gone: Iterable[str] = ()) -> "Column":
        """Itself, if these make no difference."""
        fresh = {id: value for id, value in values.items() if id not in self or self[id] != value}
        stale = {id: self[id] for id in (*fresh, *gone) if id in self}
        if not (fresh or stale):
            return self
        column, added = Column(self), oldest_first(fresh.keys() - stale.keys())
        column.update(dict.fromkeys(added) | fresh)
        for id in stale.keys() - fresh.keys():
            del column[id]
        if added and oldest_first([next(reversed(self), ""), added[0]])[0] == added[0]:
            ids = list(column)[: -len(added)]
            for id in added:
                insort(ids, id, key=lambda id: (len(id), id))
            column = Column(dict(zip(ids, map(column.__getitem__, ids), strict=True)))
        for keys, listing in list(self._listings.items()):
            column._listings[keys] = _relisted(listing, _listed(stale, keys), _listed(fresh, keys))
        return column


def _shared(value: object) -> object:
    """Thousands of entities hold the same few links."""
    if type(value) is str:
        return intern(value)
    return list(map(_shared, value)) if type(value) is list else value


def _listed(values: Mapping[str, Any], keys: Keys) -> IdsByKey:
    found = defaultdict(list)
    for id, value in values.items():
        for key in keys(value):
            found[key].append(id)
    return {key: tuple(ids) for key, ids in found.items()}


def _relisted(listing: IdsByKey, stale: IdsByKey, fresh: IdsByKey) -> IdsByKey:
    listing = listing.copy()
    for key, ids in stale.items():
        listing[key] = tuple(set(listing[key]).difference(ids))
        if not listing[key]:
            del listing[key]
    for key, ids in fresh.items():
        listing[key] = listing.get(key, ()) + ids
    return listing


def oldest_first(ids: Iterable[str]) -> list[str]:
    return sorted(sorted(ids), key=len)


folded_name = lru_cache(maxsize=2**10)(folded)


def whole_name(name: str) -> tuple[str]:
    return (folded_name(name),)


def name_parts(name: str) -> list[str]:
    return folded_name(name).split()


def links(value: str | list[str] | None) -> Iterable[str]:
    """For a field that holds a link, or a list of them."""
    return (value,) if isinstance(value, str) else value or ()


def truth(value: object) -> tuple[bool]:
    return (bool(value),)
