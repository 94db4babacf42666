"""The checkpoint's SQLite tables: what folding the cells gives, kept so that it needn't be done again."""

import sqlite3
import weakref
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

import msgspec

from solo.core.cell import StoryPlace
from solo.core.changes import Stored
from solo.log.disk import FileStamp

# Part of the file's name. Raise it when the tables, or what is folded into them, change.
LAYOUT = 4
UNDOABLE, REDOABLE = 1, 2

_BUSY_SECONDS = 30
_CACHE_KB, _REBUILDING_CACHE_KB = 2000, 24_000
_STEP_BYTES, _MIDDLE = 6, 2**47
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS entities (id TEXT PRIMARY KEY, value BLOB);
    CREATE TABLE IF NOT EXISTS cells (
        n INTEGER PRIMARY KEY, id TEXT, line INTEGER, offset INTEGER, length INTEGER, forked INTEGER,
        undone INTEGER DEFAULT 0, hidden INTEGER DEFAULT 0, edited TEXT, stack INTEGER,
        retold TEXT, names TEXT, place BLOB, first_place BLOB
    );
    CREATE INDEX IF NOT EXISTS by_id ON cells (id);
    CREATE INDEX IF NOT EXISTS by_place ON cells (place);
    CREATE INDEX IF NOT EXISTS by_stack ON cells (stack) WHERE stack IS NOT NULL;
    CREATE TABLE IF NOT EXISTS revisions (n INTEGER PRIMARY KEY, target INTEGER, kind TEXT, value);
    CREATE INDEX IF NOT EXISTS by_target ON revisions (target);
    CREATE TABLE IF NOT EXISTS texts (n INTEGER PRIMARY KEY, labels TEXT, words TEXT, typed TEXT);
    CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value BLOB);
    PRAGMA user_version = {LAYOUT};
"""
_ROWS = "SELECT n, id, line, offset, length, forked, undone, hidden, edited, retold, names, place FROM cells"


class Stale(Exception):
    """The checkpoint doesn't agree with itself, or with the file."""


class Position(msgspec.Struct, frozen=True):
    """How far into which file the checkpoint has read."""

    signature: FileStamp = FileStamp()
    end: int = 0
    crc: int = 0
    lines: int = 0
    cells: int = 0
    last: int = -1
    head: int = -1
    head_id: str = ""
    sound: bool = True  # no fault awaits repair
    damaged: bool = False  # a fault stops play
    warnings: list[str] = []
    replaced: str = ""  # a warning that the file gave way to a copy with less in it, until the next cell

    @property
    def unfinished(self) -> bool:
        """The file ends in part of a line."""
        return self.end < self.signature.size


class LastGood(msgspec.Struct):
    """The state as it was before the file was damaged, which `solo repair` can put back."""

    head_id: str
    entities: dict[str, Stored]


class CellRow(NamedTuple):
    """Where a cell is in the file and in the story, and what later cells have done to it."""

    n: int
    id: str
    line: int
    offset: int
    length: int
    forked: int
    undone: int
    hidden: int
    edited: str | None
    retold: str | None
    names: str | None  # after an edit, its `who` and `tags` as JSON
    place: bytes


def place_key(place: StoryPlace) -> bytes:
    """Bytes that SQLite sorts as Python sorts the place."""
    return b"".join((step + _MIDDLE).to_bytes(_STEP_BYTES) for step in place)


def own_place_key(number: int) -> bytes:
    """That of a cell which stands where it was written."""
    return (number + _MIDDLE).to_bytes(_STEP_BYTES)


def place_of(key: bytes) -> StoryPlace:
    steps = range(0, len(key), _STEP_BYTES)
    return tuple(int.from_bytes(key[at : at + _STEP_BYTES]) - _MIDDLE for at in steps)


def _packed(key: str, value: object) -> bytes:
    """With a checksum, since SQLite has none and a wrong value here would be written into the campaign."""
    data = msgspec.json.encode(value)
    return zlib.crc32(key.encode() + data).to_bytes(4) + data


def _checked(key: str, blob: object) -> bytes:
    if not isinstance(blob, bytes):
        raise Stale
    data = blob[4:]
    if zlib.crc32(data, zlib.crc32(str(key).encode())).to_bytes(4) != blob[:4]:
        raise Stale
    return data


def _unpacked(key: str, blob: object, shape: Any = Any) -> Any:
    return msgspec.json.decode(_checked(key, blob), type=shape)


class Index:
    def __init__(self, path: Path | None) -> None:
        """In memory if there is no path.

        SQLite's default journal is kept: WAL maps a file into memory, and dies if that is truncated.
        """
        if path:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.db = sqlite3.connect(
            path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # A search still running in a thread reconnects after its log is closed, and no one closes that again.
        self.close = weakref.finalize(self, self.db.close)
        try:
            self.db.execute("PRAGMA synchronous = OFF")
            if self.value("PRAGMA user_version") != LAYOUT:
                self.db.executescript(f"PRAGMA page_size = 16384; BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")
        except BaseException:
            self.close()
            raise

    @contextmanager
    def changing(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.execute("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self.db.rollback()
            raise
        self.db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")

    @contextmanager
    def attempt(self) -> Iterator[Callable[[], object]]:
        """Within `changing`. Gives a function that takes back what has been done since."""
        self.db.execute("SAVEPOINT attempt")
        yield lambda: self.db.execute("ROLLBACK TO attempt")
        self.db.execute("RELEASE attempt")

    def value(self, sql: str, *values: object) -> Any:
        rows = self.db.execute(sql, values).fetchall()
        return rows[0][0] if rows else None

    def clear(self) -> None:
        """Within `changing`, which then has more memory to fill the tables again with."""
        self.db.execute(f"PRAGMA cache_size = -{_REBUILDING_CACHE_KB}")
        for table in ("entities", "cells", "revisions", "texts"):
            self.db.execute(f"DELETE FROM {table}")

    def position(self) -> Position:
        return self._fact("position", Position) or Position()

    def last_good(self) -> LastGood | None:
        return self._fact("last good", LastGood) or None

    def _fact(self, name: str, shape: type) -> Any:
        blob = self.value("SELECT value FROM facts WHERE name = ?", name)
        return None if blob is None else _unpacked(name, blob, shape | None)

    def keep(self, name: str, fact: Position | LastGood | None) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", (name, _packed(name, fact)))

    def entity(self, id: str) -> Stored | None:
        blob = self.value("SELECT value FROM entities WHERE id = ?", id)
        return None if blob is None else _unpacked(id, blob)

    def entities(self) -> dict[str, Stored]:
        return {id: _unpacked(id, blob) for id, blob in self.db.execute("SELECT * FROM entities").fetchall()}

    def every(self, kind: str) -> dict[str, bytes]:
        """Still encoded."""
        # ";" is the character after ":".
        sql = "SELECT id, value FROM entities WHERE id = ? OR (id >= ? AND id < ?)"
        rows = self.db.execute(sql, (kind, f"{kind}:", f"{kind};")).fetchall()
        return {intern(str(id)): _checked(id, blob) for id, blob in rows}

    def store(self, id: str, entity: Stored | None) -> None:
        if entity is None:
            self.db.execute("DELETE FROM entities WHERE id = ?", (id,))
        else:
            self.db.execute("REPLACE INTO entities VALUES (?, ?)", (id, _packed(id, entity)))

    def rows(self, clause: str, *values: object) -> list[CellRow]:
        return [CellRow(*row) for row in self.db.execute(f"{_ROWS} {clause}", values).fetchall()]

    def number_of(self, id: str) -> int | None:
        number: int | None = self.value("SELECT min(n) FROM cells WHERE id = ?", id)
        return number

    def typed_lines(self) -> list[tuple[int, str, str | None]]:
        """Each cell's number and id, and its line unless it was undone or only acted on another cell."""
        sql = "SELECT n, id, CASE WHEN NOT undone THEN typed END FROM cells LEFT JOIN texts USING (n)"
        return self.db.execute(f"{sql} ORDER BY n").fetchall()

    def top_of(self, stack: int) -> int | None:
        """Cells are undone newest first, so the next to redo is the oldest of those undone."""
        order = "DESC" if stack == UNDOABLE else "ASC"
        number: int | None = self.value(
            f"SELECT n FROM cells WHERE stack = ? ORDER BY n {order} LIMIT 1", stack
        )
        return number

    def matches(self, words: list[str], labels: list[str], top: int, span: int) -> tuple[list[int], int]:
        """The matching numbers among `span` cells from `top` down, and where to go on from."""
        bottom = self.value("SELECT max(n) FROM texts WHERE n <= ?", top - span)
        bottom = -1 if bottom is None else bottom
        tests = " AND instr(words, ?)" * len(words) + " AND instr(labels, ?)" * len(labels)
        sql = f"SELECT n FROM texts WHERE n > ? AND n <= ? {tests} ORDER BY n DESC"
        return [n for (n,) in self.db.execute(sql, (bottom, top, *words, *labels)).fetchall()], bottom
