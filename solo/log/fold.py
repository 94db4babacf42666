"""Folding cells into the checkpoint: their changes, their marks on earlier cells, and the undo stack."""

from typing import BinaryIO

from msgspec import json, structs

from solo.core.cell import BACKSTAGE, WRITING, Cell, Entry
from solo.core.changes import Stored, applied
from solo.log.index import (
    REDOABLE,
    UNDOABLE,
    CellRow,
    Index,
    Position,
    Stale,
    own_place_key,
    place_key,
    place_of,
)
from solo.log.lines import decoded
from solo.log.scan import read_at
from solo.log.search import labels_of, names_after_edit, words_of

_NOT_UNDOABLE = ("opening", "undo", "redo", "rename", "repair")
_REVISIONS = ("edit", "retell", "hide", "reorder")
_ENTITIES_HELD, _ROWS_HELD = 6000, 500
_as_names = json.Decoder(tuple[list[str], list[str]]).decode


def entry_at(file: BinaryIO, row: CellRow) -> Entry:
    """Reads a row's cell from the file, and marks it with what later cells have done to it."""
    found = isinstance(row.offset, int) and isinstance(row.length, int) and min(row.offset, row.length) >= 0
    cell = decoded(read_at(file, row.offset, row.length)) if found else None
    if cell is None or cell.id != row.id or not isinstance(row.place, bytes):
        raise Stale
    if cell.n != row.n:
        cell = structs.replace(cell, n=row.n)
    if row.names:
        who, tags = _as_names(row.names)
        cell = structs.replace(cell, who=who, tags=tags)
    hidden = bool(row.hidden) or cell.kind == "note"
    moved_to = None if row.place == own_place_key(row.n) else place_of(row.place)
    return Entry(cell, bool(row.undone), hidden, row.edited, bool(row.forked), row.retold, moved_to)


class Fold:
    """Adds cells to the checkpoint one by one. `flush` stores the last of them, and what they changed."""

    def __init__(self, index: Index, file: BinaryIO, start: Position) -> None:
        self._index, self._run, self._file = index, index.db.execute, file
        self._entities: dict[str, Stored | None] = {}
        self._rows: list[tuple[object, ...]] = []
        self._texts: list[tuple[object, ...]] = []
        self._may_redo = True
        self.cells, self.last, self.head, self.head_id = start.cells, start.last, start.head, start.head_id

    def add(self, cell: Cell, line: int, offset: int, length: int, forked: bool = False) -> None:
        """The values in its changes become part of the state, so the caller mustn't use them afterwards."""
        n = self.last = max(cell.n, self.last + 1)
        self.cells += 1
        stack = None if forked or cell.kind in _NOT_UNDOABLE else UNDOABLE
        target = None
        if cell.target:
            self._store_rows()
            target = self._index.number_of(cell.target)
        self._rows.append((n, cell.id, line, offset, length, int(forked), stack, own_place_key(n)))
        if cell.kind not in BACKSTAGE or cell.kind in ("edit", "retell"):
            self._texts.append((n, labels_of(cell), words_of(Entry(cell)), cell.input))
        if cell.target or cell.kind == "repair" or len(self._rows) >= _ROWS_HELD:
            self._store_rows()
        if target is not None:
            self._act_on(target, cell, n, forked)
        if not forked:
            self.head, self.head_id = n, cell.id
            self._apply(cell)

    def _store_rows(self) -> None:
        columns = "n, id, line, offset, length, forked, stack, place"
        self._index.db.executemany(
            f"INSERT INTO cells ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self._rows
        )
        self._index.db.executemany("INSERT INTO texts VALUES (?, ?, ?, ?)", self._texts)
        self._rows, self._texts = [], []

    def _act_on(self, target: int, cell: Cell, n: int, forked: bool) -> None:
        value: str | bool | bytes | None
        match cell.kind:
            case "undo" | "redo":
                self._set_undone(target, cell.kind == "undo", forked)
                return
            case "edit" | "retell":
                value = str(cell.data.get("text", ""))
            case "hide":
                value = bool(cell.data.get("hidden"))
            case "reorder":
                value = self._place_after(self._index.number_of(str(cell.data.get("after"))), n)
            case kind if kind in WRITING:
                self._run("UPDATE cells SET place = ? WHERE n = ?", (self._place_after(target, n), n))
                return
            case _:
                return
        self._run("INSERT INTO revisions VALUES (?, ?, ?, ?)", (n, target, cell.kind, value))
        self._revise(target)

    def _place_after(self, before: int | None, placer: int) -> bytes | None:
        """Straight after where that cell stands now. It stays there even if that cell moves on."""
        key: bytes | None = self._index.value("SELECT place FROM cells WHERE n = ?", before)
        return key and key + place_key((-placer,))

    def _apply(self, cell: Cell) -> None:
        if cell.kind in ("undo", "redo"):
            self._may_redo = True
        elif cell.kind == "repair":
            # Earlier cells' changes may no longer fit the game, so they can't be reversed.
            self._run("UPDATE cells SET stack = NULL WHERE stack IS NOT NULL")
        elif self._may_redo and cell.kind != "rename":
            self._run("UPDATE cells SET stack = NULL WHERE stack = ?", (REDOABLE,))
            self._may_redo = False
        held = self._entities
        for change in cell.all_changes:
            id = str(change.at[0])
            if id not in held:
                held[id] = self._index.entity(id) if len(change.at) > 1 else None
            held[id] = applied(held[id], change, spent=True)
        if len(held) > _ENTITIES_HELD:
            self.flush()

    def entity(self, id: str) -> Stored | None:
        """As the cells so far have left it."""
        return self._entities[id] if id in self._entities else self._index.entity(id)

    def _set_undone(self, target: int, undone: bool, forked: bool) -> None:
        """An undo reaches only its own side of a fork, as the state does."""
        stack = None if forked else REDOABLE if undone else UNDOABLE
        self._run(
            "UPDATE cells SET undone = ?, stack = ? WHERE n = ? AND forked = ?",
            (undone, stack, target, forked),
        )
        if (revised := self._index.value("SELECT target FROM revisions WHERE n = ?", target)) is not None:
            self._revise(revised)

    def _revise(self, target: int) -> None:
        """The latest standing revision of each kind counts; the followed branch's before any other."""
        latest = (
            "SELECT n, value FROM revisions JOIN cells USING (n) WHERE target = ? AND kind = ? "
            "AND NOT undone ORDER BY forked, n DESC LIMIT 1"
        )
        (edit, edited), (_, retold), (_, hidden), (_, place) = (
            self._run(latest, (target, kind)).fetchone() or (None, None) for kind in _REVISIONS
        )
        self._run("UPDATE cells SET first_place = place WHERE n = ? AND first_place IS NULL", (target,))
        self._run(
            "UPDATE cells SET edited = ?, retold = ?, hidden = ?, names = NULL, "
            "place = coalesce(?, first_place) WHERE n = ?",
            (edited, retold or None, bool(hidden), place, target),
        )
        if edit is not None:
            names = names_after_edit(self._entry(target).cell, self._entry(edit).cell)
            self._run("UPDATE cells SET names = ? WHERE n = ?", (json.encode(names).decode(), target))
        entry = self._entry(target)
        texts = (labels_of(entry.cell), words_of(entry), target)
        self._run("UPDATE texts SET labels = ?, words = ? WHERE n = ?", texts)

    def _entry(self, number: int) -> Entry:
        return entry_at(self._file, self._index.rows("WHERE n = ?", number)[0])

    def flush(self) -> None:
        self._store_rows()
        for id, entity in self._entities.items():
            self._index.store(id, entity)
        self._entities.clear()
