"""The state is the fold of the cells' changes. A draft lends it out as typed entities."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Protocol, TypeVar

import msgspec
from msgspec import UNSET, Struct

from solo.core.changes import Change, Stored, applied, differences

SEALED = "sealed-"


class Record(Struct, omit_defaults=True):
    """Stored data. A field left at its default isn't written, so a released default must never change."""


class Entity(Record, kw_only=True):
    """A record with an id: its KIND, then ":" and a key unless it is the only one of its kind.

    A KIND that starts with "sealed-" holds what the characters don't know.
    """

    KIND: ClassVar[str]
    id: str = ""

    def mend(self, draft: "Draft", kept: Collection[str]) -> None:
        """Called by a repair, with the ids that survive, to give up what can't do without the others."""


E = TypeVar("E", bound=Entity)


class State(Protocol):
    def get(self, id: str) -> Stored | None:
        """The entity as JSON data, which the caller doesn't alter."""

    def ids(self, kind: str) -> list[str]:
        """The id of every entity of this kind, in any order."""


def kind_of(id: str) -> str:
    return id.partition(":")[0]


class MemoryState:
    def __init__(self) -> None:
        self.entities: dict[str, Stored] = {}

    def get(self, id: str) -> Stored | None:
        return self.entities.get(id)

    def ids(self, kind: str) -> list[str]:
        return [id for id in self.entities if kind_of(id) == kind]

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


class Draft:
    """One line's working copy of the state. Alter what it hands out; `changes` finds the differences."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._held: dict[str, Entity | None] = {}

    def _opening(self, kind: str) -> None:
        """Called before any entity of this kind is handed out."""

    def maybe(self, cls: type[E], id: str = "") -> E | None:
        """The entity with this id if there is one; with no id, the only one of its kind."""
        self._opening(cls.KIND)
        id = id or cls.KIND
        if id not in self._held:
            stored = self._state.get(id)
            self._held[id] = None if stored is None else msgspec.convert(stored | {"id": id}, cls)
        held = self._held[id]
        return held if isinstance(held, cls) else None

    def get(self, cls: type[E], id: str) -> E:
        if (entity := self.maybe(cls, id)) is None:
            raise KeyError(id)
        return entity

    def the(self, cls: type[E]) -> E:
        """The only entity of its kind, with its defaults if nothing has been stored yet."""
        return self.maybe(cls) or self.put(cls())

    def all(self, cls: type[E]) -> list[E]:
        """Every entity of this kind, oldest first."""
        return [entity for id in self._ids(cls.KIND) if (entity := self.maybe(cls, id))]

    def add(self, entity: E) -> E:
        """Stores one more of its kind, under the next free number."""
        keys = (id.partition(":")[2] for id in self._ids(entity.KIND))
        return self.put(entity, str(max((int(key) for key in keys if key.isdecimal()), default=0) + 1))

    def put(self, entity: E, key: str = "") -> E:
        """Stores the entity as "KIND:key", or as the only one of its kind, replacing any that is there."""
        self._opening(entity.KIND)
        entity.id = f"{entity.KIND}:{key}" if key else entity.KIND
        self._held[entity.id] = entity
        return entity

    def remove(self, entity: Entity) -> None:
        self._held[entity.id] = None

    def _ids(self, kind: str) -> list[str]:
        ids = {*self._state.ids(kind), *(id for id, held in self._held.items() if kind_of(id) == kind)}
        return sorted(ids, key=lambda id: (len(id), id))

    def changes(self) -> list[Change]:
        found: list[Change] = []
        for id, entity in self._held.items():
            was = self._state.get(id)
            now = UNSET if entity is None else {k: v for k, v in to_stored(entity).items() if k != "id"}
            if was is None and now == {} and ":" not in id:
                continue  # only looked at, through `the`
            found += differences([id], UNSET if was is None else was, now)
        return found
