"""The state is the fold of the cells' changes. A draft lends it out as typed entities."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Set
from functools import lru_cache
from itertools import compress
from typing import Any, ClassVar, Protocol, TypeVar

import msgspec
from msgspec import UNSET, Struct

from solo.core.changes import Change, Stored, applied, differences
from solo.core.columns import (
    Column,
    IdsByKey,
    Keys,
    Reading,
    folded_name,
    links,
    name_parts,
    oldest_first,
    truth,
    whole_name,
)
from solo.words import folded, matching

SEALED = "sealed-"
_ID = Reading("id")


class Record(Struct, omit_defaults=True):
    """Stored data. A field left at its default isn't written, so a released default must never change."""


class Entity(Record, kw_only=True):
    """A record with an id: its KIND, then ":" and a key unless it is the only one of its kind.

    A KIND that starts with "sealed-" holds what the characters don't know.
    """

    KIND: ClassVar[str]
    id: str = ""

    @property
    def active(self) -> bool:
        """Whether it is still in play. A kind that piles up over the years says, and defines `put_away`."""
        return True

    @staticmethod
    def put_away(stored: Stored) -> bool:
        """Tells from its stored form that it isn't `active`, which spares decoding it."""
        return False

    def mend(self, draft: "Draft", kept: Collection[str]) -> None:
        """Called by a repair, with the ids that survive, to give up what can't do without the others."""


E = TypeVar("E", bound=Entity)


class State(Protocol):
    def get(self, id: str) -> Stored | None:
        """The entity as JSON data, which the caller doesn't alter."""

    def as_json(self, id: str) -> bytes | None:
        """The same, encoded, with its id among its fields."""

    def every(self, kind: str) -> dict[str, Stored]:
        """Every entity of this kind by its id, in any order. It is slow in a long campaign."""

    def column(self, kind: str, reading: Reading) -> Column: ...


def kind_of(id: str) -> str:
    return id.partition(":")[0]


def with_id(stored: Stored | None, id: str) -> bytes | None:
    return None if stored is None else msgspec.json.encode(stored | {"id": id})


def _highest_key(newest_first: Iterable[str]) -> int:
    return next((int(key) for id in newest_first if (key := id.partition(":")[2]).isdecimal()), 0)


class MemoryState:
    def __init__(self) -> None:
        self.entities: dict[str, Stored] = {}

    def get(self, id: str) -> Stored | None:
        return self.entities.get(id)

    def as_json(self, id: str) -> bytes | None:
        return with_id(self.get(id), id)

    def every(self, kind: str) -> dict[str, Stored]:
        return {id: entity for id, entity in self.entities.items() if kind_of(id) == kind}

    def column(self, kind: str, reading: Reading) -> Column:
        return Column.in_order({id: reading.of(entity) for id, entity in self.every(kind).items()})

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if (entity := applied(self.entities.get(change.entity), change)) is None:
                self.entities.pop(change.entity, None)
            else:
                self.entities[change.entity] = entity


def to_stored(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def copied(record: "R") -> "R":
    """A deep copy, as when a monster or an item is taken from the data files into the game."""
    return msgspec.json.decode(msgspec.json.encode(record), type=type(record))


R = TypeVar("R", bound=Struct)


def _entity_from(stored: bytes, cls: type[E]) -> E:
    """By way of JSON, since `msgspec.convert` would share each `Any` value with the stored state.

    A change made inside a shared value alters both sides of the comparison, and so never reaches the log.
    """
    return msgspec.json.decode(stored, type=cls)


@lru_cache(maxsize=1024)
def _in_field_order(stored: bytes, cls: type[Entity]) -> bytes:
    """Replayed changes leave the keys in the order that they were first set."""
    return msgspec.json.encode(_entity_from(stored, cls))


class Draft:
    """One line's working copy of the state. Alter what it hands out; `changes` finds the differences."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._held: dict[str, Entity | None] = {}
        self._held_by_kind: defaultdict[str, dict[str, Entity]] = defaultdict(dict)
        self._sifted: set[str] = set()
        self._held_in_order: dict[str, list[Any]] = {}
        self._removed: set[str] = set()

    def _opening(self, kind: str) -> None:
        """Called before any entity of this kind is handed out."""

    def maybe(self, cls: type[E], id: str = "") -> E | None:
        """The entity with this id if there is one; with no id, the only one of its kind."""
        self._opening(cls.KIND)
        id = id or cls.KIND
        if id not in self._held:
            if kind_of(id) != cls.KIND:
                return None
            stored = self._state.as_json(id)
            self._hold(id, None if stored is None else _entity_from(stored, cls))
        held = self._held[id]
        return held if isinstance(held, cls) else None

    def get(self, cls: type[E], id: str) -> E:
        if (entity := self.maybe(cls, id)) is None:
            raise KeyError(id)
        return entity

    def the(self, cls: type[E]) -> E:
        """The only entity of its kind, with its defaults if nothing has been stored yet."""
        return self.maybe(cls) or self.put(cls())

    def stored(self, cls: type[E]) -> E:
        """The only entity of its kind, as it stood before this draft. Altering it changes nothing."""
        self._opening(cls.KIND)
        stored = self._state.as_json(cls.KIND)
        return _entity_from(stored, cls) if stored else cls(id=cls.KIND)

    def all(self, cls: type[E]) -> list[E]:
        """Every entity of this kind, oldest first."""
        return [entity for id in self._ids(cls.KIND) if (entity := self.maybe(cls, id))]

    def named(self, cls: type[E], name: str) -> E | None:
        """The one whose `name` is this, whatever its case or accents. No other of its kind is decoded."""
        return next(iter(self.under(cls, "name", whole_name, {folded_name(name)})), None)

    def with_words(self, cls: type[E], words: str) -> list[E]:
        """Those whose `name` holds these whole words. No other of their kind is decoded."""
        want, names = folded_name(words), self.column(cls, "name")
        ids = self.listing(cls, "name", name_parts).get(want.rpartition(" ")[2], ())
        return [self.get(cls, id) for id in oldest_first(set(ids)) if f" {want} " in f" {folded(names[id])} "]

    def names(self, cls: type[E]) -> Set[str]:
        """The `name` of each of this kind, as it is compared. None is decoded."""
        return self.listing(cls, "name", whole_name).keys()

    def name_parts(self, cls: type[E]) -> Set[str]:
        """Each word of those."""
        return self.listing(cls, "name", name_parts).keys()

    def linking(
        self, cls: type[E], field: str, ids: Set[str], *, but: Set[str] = frozenset(), latest: int = 0
    ) -> list[E]:
        """Those whose field, a link or a list of links, holds any of these ids. No other is decoded.

        `but` holds the ids of any to pass over. With `latest`, it gives no more than that many.
        """
        return [self.get(cls, id) for id in self._ids_under(cls, field, links, ids, but)[-latest:]]

    def under(self, cls: type[E], field: str, keys: Keys, wanted: Set[Hashable]) -> list[E]:
        """Those with any of the wanted among the `keys` of that field, oldest first. No other is decoded."""
        return [self.get(cls, id) for id in self._ids_under(cls, field, keys, wanted, frozenset())]

    def _ids_under(
        self, cls: type[E], field: str, keys: Keys, wanted: Set[Hashable], but: Set[str]
    ) -> list[str]:
        listing, held = self._state.column(cls.KIND, Reading(field)).by(keys), self._held_by_kind[cls.KIND]
        ids = set[str]().union(*map(listing.__getitem__, listing.keys() & wanted)).difference(but)
        ids = {id for id in ids if id not in self._held}
        ids.update(id for id, one in held.items() if not wanted.isdisjoint(keys(getattr(one, field))))
        return oldest_first(id for id in ids if id not in but)

    def listing(self, cls: type[E], field: str, keys: Keys) -> IdsByKey:
        """The ids of every one of this kind, under the `keys` of that field. None is decoded."""
        self._state.column(cls.KIND, Reading(field)).by(keys)  # so that it outlasts this draft
        return self.column(cls, field).by(keys)

    def column(self, cls: type[E], field: str, default: Hashable = None) -> Column:
        """One plain field of every entity of this kind, by id and oldest first. None is decoded.

        Give the field's `default` if it has one, since that isn't stored.
        """
        self._opening(cls.KIND)
        held = {id: getattr(entity, field) for id, entity in self._held_by_kind[cls.KIND].items()}
        return self._state.column(cls.KIND, Reading(field, default)).updated(held, self._removed)

    def having(
        self, cls: type[E], field: str, test: Callable[[Any], object], default: Hashable = None
    ) -> list[E]:
        """Those whose value in that `column` passes the test. No other is decoded."""
        column = self.column(cls, field, default)
        return [self.get(cls, id) for id in compress(column, map(test, column.values()))]

    def resembling(self, cls: type[E], typed: str) -> list[E]:
        """Those whose `name` fits best, as `matching` judges. No other is decoded."""
        names = self.column(cls, "name")
        return [self.get(cls, id) for id in matching(typed, names, names.__getitem__)]

    def in_play(self, cls: type[E]) -> list[E]:
        """Those of this kind that are `active`, oldest first. The rest cost next to nothing."""
        if cls.KIND not in self._sifted:
            for id in oldest_first(self._stored_in_play(cls)):
                self.maybe(cls, id)
            self._sifted.add(cls.KIND)
        if held := self._held_of(cls.KIND):
            self._opening(cls.KIND)
        return [entity for entity in held if entity.active]

    def ids_in_play(self, cls: type[E]) -> list[str]:
        """Of the same, with none decoded."""
        stored = self._stored_in_play(cls)
        held = [entity.id for entity in self._held_of(cls.KIND) if entity.active]
        return oldest_first([*(id for id in stored if id not in self._held), *held])

    def _stored_in_play(self, cls: type[E]) -> Iterable[str]:
        return self._state.column(cls.KIND, Reading(cls.put_away)).by(truth).get(False, ())

    def _held_of(self, kind: str) -> list[Any]:
        """Oldest first."""
        if kind not in self._held_in_order:
            held = self._held_by_kind[kind]
            self._held_in_order[kind] = [held[id] for id in oldest_first(held)]
        return self._held_in_order[kind]

    def add(self, entity: E) -> E:
        """Stores one more of its kind, under the next free number."""
        kind = entity.KIND
        stored = _highest_key(reversed(self._state.column(kind, _ID)))
        held = _highest_key(reversed(oldest_first(self._held_by_kind[kind])))
        return self.put(entity, str(max(stored, held) + 1))

    def put(self, entity: E, key: str = "") -> E:
        """Stores the entity as "KIND:key", or as the only one of its kind, replacing any that is there."""
        self._opening(entity.KIND)
        entity.id = f"{entity.KIND}:{key}" if key else entity.KIND
        self._hold(entity.id, entity)
        return entity

    def remove(self, entity: Entity) -> None:
        self._hold(entity.id, None)

    def _hold(self, id: str, entity: Entity | None) -> None:
        self._held[id] = entity
        self._held_in_order.pop(kind := kind_of(id), None)
        if entity is None:
            self._held_by_kind[kind].pop(id, None)
            self._removed.add(id)
        else:
            self._held_by_kind[kind][id] = entity
            self._removed.discard(id)

    def is_new(self, id: str) -> bool:
        """Whether there was no such entity before this line."""
        return self._state.get(id) is None

    def has_changed(self, id: str) -> bool:
        """Whether this line has altered the entity."""
        entity = self._held.get(id)
        return entity is not None and to_stored(entity) != {**(self._state.get(id) or {}), "id": id}

    def savepoint(self) -> Callable[[], None]:
        """Gives a function that takes the draft back to now. Entities handed out before that go stale."""
        saved = {id: entity and copied(entity) for id, entity in self._held.items()}

        def restore() -> None:
            for cache in (self._held, self._held_by_kind, self._held_in_order, self._removed, self._sifted):
                cache.clear()
            for id, entity in saved.items():
                self._hold(id, entity)

        return restore

    def _ids(self, kind: str) -> Iterable[str]:
        return self._state.column(kind, _ID).updated(dict.fromkeys(self._held_by_kind[kind]))

    def _is_as_stored(self, entity: Entity) -> bool:
        stored, encoded = self._state.as_json(entity.id), msgspec.json.encode(entity)
        if stored is None or len(encoded) != len(stored):
            return False
        return encoded == stored or encoded == _in_field_order(stored, type(entity))

    def changes(self) -> list[Change]:
        found: list[Change] = []
        for id, entity in self._held.items():
            if entity is not None and self._is_as_stored(entity):
                continue
            was = self._state.get(id)
            now = UNSET if entity is None else {k: v for k, v in to_stored(entity).items() if k != "id"}
            if was is None and now == {} and ":" not in id:
                continue  # only looked at, through `the`
            found += differences([id], UNSET if was is None else was, now)
        return found
