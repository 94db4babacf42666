"""The checkpoint, a cache of the campaign file. If it is stale or damaged, the file is read again."""

import os
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import BinaryIO, TypeVar

from msgspec import DecodeError, json, structs

from solo.core.cell import Cell, Entry
from solo.core.changes import Stored
from solo.core.columns import Column, Reading
from solo.core.state import kind_of, with_id
from solo.errors import Refusal
from solo.log import disk
from solo.log.fold import Fold, entry_at
from solo.log.index import LAYOUT, CellRow, Index, LastGood, Position, Stale
from solo.log.lines import MAX_FILE, altered, decoded, pieces
from solo.log.lost_cells import rescue
from solo.log.scan import read_at, scan
from solo.paths import cache_folder

T = TypeVar("T")
Progress = Callable[[float], None]
Changed = dict[str, Stored | None]  # entities as they now are; None for one that has gone

_CHECKPOINT_ERRORS = (sqlite3.Error, OSError, Stale, DecodeError, UnicodeDecodeError)
# These speak of the disk or of another process, so the checkpoint itself may be sound and is left alone.
_OUTSIDE_ERRORS = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR_WRITE")
_SCAN_SHARE = 0.25
_ENTITIES_KEPT, _LATEST_KEPT = 4000, 100
_MAX_CATCH_UP = 4 * 2**20


def checkpoint_path(campaign: Path) -> Path:
    """Two campaigns that shared a name here would only rebuild more often."""
    return cache_folder() / "campaigns" / f"{zlib.crc32(os.fsencode(campaign.resolve())):08x}-{LAYOUT}.sqlite"


class Checkpoint:
    """Also the campaign's State. Safe to use from several threads, and to share between processes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.position = Position()
        self._cache: Path | None = checkpoint_path(path)
        self._index: Index | None = None
        self._lock = RLock()
        self._json: dict[str, bytes | None] = {}
        self._columns: defaultdict[str, dict[Reading, Column]] = defaultdict(dict)  # by kind
        self._last_kind: dict[str, dict[str, bytes]] = {}  # its other columns are likely to be wanted next
        self._entries: dict[CellRow, Entry] = {}
        self._progress: Progress | None = None

    def get(self, id: str) -> Stored | None:
        if (encoded := self.as_json(id)) is None:
            return None
        entity: Stored = json.decode(encoded)
        del entity["id"]
        return entity

    def as_json(self, id: str) -> bytes | None:
        with self._lock:
            if id not in self._json:
                encoded = with_id(self.read(lambda index: index.entity(id)), id)
                if len(self._json) >= _ENTITIES_KEPT:
                    self._json.clear()
                self._json[id] = encoded
            return self._json[id]

    def every(self, kind: str) -> dict[str, Stored]:
        return {id: json.decode(data) for id, data in self.read(lambda index: index.every(kind)).items()}

    def column(self, kind: str, reading: Reading) -> Column:
        with self._lock:
            if reading not in self._columns[kind]:
                if kind not in self._last_kind:
                    self._last_kind = {kind: self.read(lambda index: index.every(kind))}
                self._columns[kind][reading] = Column.read(self._last_kind[kind], reading)
            return self._columns[kind][reading]

    def entry(self, file: BinaryIO, row: CellRow) -> Entry:
        """The latest cells are read again after every line, so those are kept."""
        if row.n < self.position.last - _LATEST_KEPT:
            return entry_at(file, row)
        if row not in self._entries:
            if len(self._entries) > 2 * _LATEST_KEPT:
                self._entries.clear()
            self._entries[row] = entry_at(file, row)
        return self._entries[row]

    def close(self) -> None:
        with self._lock:
            if self._index:
                self._index.close()
            self._index = None

    def is_current(self) -> bool:
        return disk.signature_at(self.path) == self.position.signature

    def catch_up(
        self,
        progress: Progress | None = None,
        *,
        grown_from: disk.FileStamp | None = None,
        afresh: bool = False,
    ) -> None:
        """`grown_from` is the file as it was before this process appended, which spares the checksum."""
        with self._lock:
            self._progress = progress
            try:
                self._with_retries(
                    lambda index, failures: self._sync(index, grown_from, afresh or failures > 1)
                )
            finally:
                self._progress = None

    def read(self, question: Callable[[Index], T]) -> T:
        def ask(index: Index, failures: int) -> T:
            if failures or not was_open:
                self._sync(index, None, failures > 1)
            return question(index)

        with self._lock:
            was_open = self._index is not None
            return self._with_retries(ask)

    def _with_retries(self, work: Callable[[Index, int], T]) -> T:
        """Tries as it is; reconnected, as another process may have mended it; anew; then in memory."""
        for failures in range(4):
            try:
                self._index = self._index or Index(self._cache)
                return work(self._index, failures)
            except _CHECKPOINT_ERRORS as fault:
                self.close()
                sound = getattr(fault, "sqlite_errorname", "") in _OUTSIDE_ERRORS
                if sound or failures == 2:
                    self._cache = None
                elif failures == 1 and self._cache:
                    for suffix in ("-journal", ""):
                        with suppress(OSError):
                            os.unlink(f"{self._cache}{suffix}")
        raise Refusal(
            f"{self.path} keeps changing as it is read. Let the other program finish, then try again."
        )

    def _sync(self, index: Index, grown_from: disk.FileStamp | None, afresh: bool) -> None:
        position = index.position()
        changed = None
        if afresh or position.signature != disk.signature_at(self.path):
            # The file is opened second, so that a process which waited its turn can't wind the others back.
            with index.changing(), disk.reading(self.path) as file:
                in_step = index.position() == self.position
                position, changed = self._read_file(index, file, grown_from, afresh)
                changed = changed if in_step else None
                index.keep("position", position)
        if position != self.position or afresh:
            self._last_kind = {}
        if changed is not None:
            self._take_in(changed)
        elif position != self.position or afresh:
            self._json.clear()
            self._columns.clear()
            self._entries.clear()
        self.position = position

    def _take_in(self, changed: Changed) -> None:
        """A line changes few entities, and a kind may hold thousands, so the rest stay as they were read."""
        by_kind: defaultdict[str, Changed] = defaultdict(dict)
        for id, entity in changed.items():
            self._json[id] = with_id(entity, id)
            by_kind[kind_of(id)][id] = entity
        for kind, entities in by_kind.items():
            gone, columns = [id for id, entity in entities.items() if entity is None], self._columns[kind]
            for reading, column in columns.items():
                values = {id: reading.of(entity) for id, entity in entities.items() if entity is not None}
                columns[reading] = column.updated(values, gone)

    def _read_file(
        self, index: Index, file: BinaryIO, grown_from: disk.FileStamp | None, afresh: bool
    ) -> tuple[Position, Changed | None]:
        """With the entities changed; None if any may have."""
        old, now = index.position(), disk.signature(os.fstat(file.fileno()))
        if not afresh and old.cells and old.end <= now.size <= min(old.end + _MAX_CATCH_UP, MAX_FILE):
            trusted = old.signature in (now, grown_from) and old.signature.inode == now.inode
            same_start = trusted or disk.checksum(file, 0, old.end) == (old.crc, old.lines)
            if same_start and (extended := self._read_new_lines(index, file, old, now.size)):
                position, changed = extended
                return structs.replace(position, signature=now), changed
        return structs.replace(self._read_from_the_start(index, file, old, now.size), signature=now), None

    def _read_new_lines(
        self, index: Index, file: BinaryIO, old: Position, size: int
    ) -> tuple[Position, Changed] | None:
        """Folds in the new lines as they are read, if each is simply the next cell; else changes nothing."""
        fold, end, ids, entities = Fold(index, file, old), size, set[str](), set[str]()
        with index.attempt() as take_back:
            for piece in pieces(file, old.end, size, old.lines + 1):
                cell = piece.what
                if cell == "unfinished":
                    end = piece.offset
                    continue
                if cell == "torn" and fold.cells:
                    continue
                if (
                    not isinstance(cell, Cell)
                    or (cell.parent != fold.head_id or cell.n <= fold.last)
                    or (cell.id in ids or (old.cells and index.number_of(cell.id) is not None))
                    or (cell.kind == "repair" or altered(piece.raw))
                ):
                    take_back()
                    return None
                ids.add(cell.id)
                if old.cells:
                    entities.update(change.entity for change in cell.all_changes)
                elif self._progress and len(ids) % 1000 == 0:
                    self._progress(piece.offset / size)
                fold.add(cell, piece.line, piece.offset, len(piece.raw))
            changed = {id: fold.entity(id) for id in entities}
            return _position_after(
                fold, file, structs.replace(old, replaced="") if ids else old, end
            ), changed

    def _read_from_the_start(self, index: Index, file: BinaryIO, old: Position, size: int) -> Position:
        report = self._progress or (lambda done: None)
        if not old.cells and size <= MAX_FILE:
            # Nearly every file is one unbroken line of cells, and needs no scan to find its branches.
            index.clear()
            if (read := self._read_new_lines(index, file, Position(), size)) and read[0].cells:
                report(1.0)
                return read[0]
        found = scan(self.path, file, size, lambda done: report(done * _SCAN_SHARE))
        damaged = any(finding.stops_play for finding in found.findings)
        sound = not any(finding.is_fault for finding in found.findings)
        if sound:
            index.keep("last good", None)
        elif old.cells and old.sound:
            index.keep("last good", LastGood(old.head_id, index.entities()))
        replaced = old.replaced if len(found.cells) == old.cells else ""
        if old.cells and not damaged and found.end == size:
            replaced = rescue(self.path, index, {place.id for place in found.cells}) or replaced
        index.clear()
        warnings = found.warnings(self.path.stem)
        start = Position(sound=sound, damaged=damaged, warnings=warnings, replaced=replaced)
        fold = Fold(index, file, start)
        for count, place in enumerate(found.cells):
            cell = decoded(read_at(file, place.offset, place.length))
            if cell is None or cell.id != place.id:
                raise Stale
            fold.add(cell, place.line, place.offset, place.length, place.forked)
            if count % 1000 == 0:
                report(_SCAN_SHARE + (1 - _SCAN_SHARE) * count / len(found.cells))
        position = _position_after(fold, file, start, found.end)
        report(1.0)
        return position


def _position_after(fold: Fold, file: BinaryIO, start: Position, end: int) -> Position:
    fold.flush()
    crc, lines = disk.checksum(file, start.end, end, start.crc, start.lines)
    return structs.replace(
        start,
        end=end,
        crc=crc,
        lines=lines,
        cells=fold.cells,
        last=fold.last,
        head=fold.head,
        head_id=fold.head_id,
    )
