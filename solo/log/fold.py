"""Folding cells into the checkpoint: their changes, their marks on earlier cells, and the undo stack."""

from typing import BinaryIO

from msgspec import structs

from solo.core.cell import BACKSTAGE, Cell, Entry
from solo.core.changes import Stored, applied
from solo.log.index import REDOABLE, UNDOABLE, Index, Position, Row, Stale
from solo.log.lines import decoded
from solo.log.search import labels_of, words_of
from solo.log.survey import read_at

_UNSTACKED = ("opening", "undo", "redo", "repair")
_ENTITIES_HELD = 2000


def entry_at(file: BinaryIO, row: Row) -> Entry:
    placed = isinstance(row.offset, int) and isinstance(row.length, int) and min(row.offset, row.length) >= 0
    cell = decoded(read_at(file, row.offset, row.length)) if placed else None
    if cell is None or cell.id != row.id:
        raise Stale
    if cell.n != row.n:
        cell = structs.replace(cell, n=row.n)
    return Entry(cell, bool(row.undone), bool(row.hidden), row.edited, bool(row.forked))


class Fold:
    def __init__(self, index: Index, file: BinaryIO, start: Position) -> None:
        self._index, self._run, self._file = index, index.db.execute, file
        self._entities: dict[str, Stored | None] = {}
        self._may_redo = True
        self.cells, self.last, self.head, self.head_id = start.cells, start.last, start.head, start.head_id

    def add(self, cell: Cell, line: int, offset: int, length: int, forked: bool = False) -> None:
        n = self.last = max(cell.n, self.last + 1)
        self.cells += 1
        stacked = not forked and cell.kind not in _UNSTACKED
        self._run(
            "INSERT INTO cells (n, id, line, offset, length, forked, stack) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (n, cell.id, line, offset, length, forked, UNDOABLE if stacked else None),
        )
        if cell.kind not in BACKSTAGE:
            self._run("INSERT INTO texts VALUES (?, ?, ?)", (n, labels_of(cell), words_of(Entry(cell))))
        elif (target := self._index.number_of(cell.target)) is not None:
            if cell.kind in ("undo", "redo"):
                self._turn(target, cell.kind == "undo", forked)
            elif cell.kind in ("edit", "hide"):
                value = (
                    str(cell.data.get("text", "")) if cell.kind == "edit" else bool(cell.data.get("hidden"))
                )
                self._run("INSERT INTO revisions VALUES (?, ?, ?, ?)", (n, target, cell.kind, value))
                self._revise(target)
        if not forked:
            self.head, self.head_id = n, cell.id
            self._apply(cell)

    def _apply(self, cell: Cell) -> None:
        if cell.kind in ("undo", "redo"):
            self._may_redo = True
        elif cell.kind == "repair":
            # Earlier cells' changes may no longer fit the game, so they can't be reversed.
            self._run("UPDATE cells SET stack = NULL WHERE stack IS NOT NULL")
        elif self._may_redo:
            self._run("UPDATE cells SET stack = NULL WHERE stack = ?", (REDOABLE,))
            self._may_redo = False
        held = self._entities
        for change in cell.all_changes:
            id = change.entity
            held[id] = applied(held[id] if id in held else self._index.entity(id), change)
        if len(held) > _ENTITIES_HELD:
            self.flush()

    def _turn(self, target: int, undone: bool, forked: bool) -> None:
        """An undo reaches only its own side of a fork, as the state does."""
        stack = None if forked else REDOABLE if undone else UNDOABLE
        self._run(
            "UPDATE cells SET undone = ?, stack = ? WHERE n = ? AND forked = ?",
            (undone, stack, target, forked),
        )
        if (revised := self._index.value("SELECT target FROM revisions WHERE n = ?", target)) is not None:
            self._revise(revised)

    def _revise(self, target: int) -> None:
        """The latest edit and hiding still standing count; those on the followed branch before any other."""
        latest = (
            "SELECT value FROM revisions JOIN cells USING (n) WHERE target = ? AND kind = ? AND NOT undone "
            "ORDER BY forked, n DESC LIMIT 1"
        )
        edited, hidden = (self._index.value(latest, target, kind) for kind in ("edit", "hide"))
        self._run("UPDATE cells SET edited = ?, hidden = ? WHERE n = ?", (edited, bool(hidden), target))
        for row in self._index.rows("WHERE n = ?", target):
            self._run("UPDATE texts SET words = ? WHERE n = ?", (words_of(entry_at(self._file, row)), target))

    def flush(self) -> None:
        for id, entity in self._entities.items():
            self._index.store(id, entity)
        self._entities.clear()
