"""TinyDB over the campaign file: a Storage that only appends, and a Table that streams."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NoReturn, cast

from msgspec import structs
from tinydb import TinyDB
from tinydb.queries import QueryLike
from tinydb.storages import Storage
from tinydb.table import Document, Table

from solo.core.cell import Cell, Entry, StoryPlace
from solo.errors import Refusal
from solo.log import disk
from solo.log.checkpoint import Checkpoint
from solo.log.index import Index, place_key
from solo.log.lines import CUT_SHORT, encoded
from solo.log.search import Search

TABLE = "cells"

# Each read holds the checkpoint only briefly, so a search in one thread never stalls a key in another.
_FIRST_PAGE, _PAGE, _SEARCH_SPAN = 16, 256, 4000


class CellDocument(Document):
    """A cell's fields and its marks, under its number."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(structs.asdict(entry.cell), entry.cell.n)
        self.update(undone=entry.undone, hidden=entry.hidden, edited=entry.edited, forked=entry.forked)
        self.entry = entry


class Documents(Mapping[str, CellDocument]):
    """The table as TinyDB expects to find it, read from the file only as it is asked for."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint

    def __len__(self) -> int:
        return self._checkpoint.position.cells

    def __iter__(self) -> Iterator[str]:
        return (str(document.doc_id) for document in self.stream())

    def __getitem__(self, number: str) -> CellDocument:
        if 0 <= int(number) <= self._checkpoint.position.last:
            for document in self._page("WHERE n = ?", int(number)):
                return document
        raise KeyError(number)

    def stream(self, start: int | None = None, reverse: bool = False) -> Iterator[CellDocument]:
        last = self._checkpoint.position.last
        low, high = (0, last if start is None else min(start, last)) if reverse else (start or 0, last)
        clause = f"WHERE n BETWEEN ? AND ? ORDER BY n {'DESC' if reverse else 'ASC'} LIMIT ?"
        size = _FIRST_PAGE
        while low <= high and (page := self._page(clause, low, high, size)):
            yield from page
            low, high = (low, page[-1].doc_id - 1) if reverse else (page[-1].doc_id + 1, high)
            size = min(size * 2, _PAGE)

    def in_story_order(self, start: StoryPlace | None, reverse: bool) -> Iterator[Entry]:
        last, size = self._checkpoint.position.last, _FIRST_PAGE
        beyond, order = ("<", "DESC") if reverse else (">", "ASC")
        key, test = place_key((last + 1 if reverse else 0,) if start is None else start), f"{beyond}="
        # "+n" keeps SQLite on the index of places.
        while page := self._entries(
            f"WHERE place {test} ? AND +n <= ? ORDER BY place {order} LIMIT ?", key, last, size
        ):
            yield from page
            key, test, size = place_key(page[-1].place), beyond, min(size * 2, _PAGE)

    def candidates(self, search: Search) -> Iterator[CellDocument]:
        """Newest first."""
        top = self._checkpoint.position.last
        while top >= 0:
            numbers, top = self._matches(search, top)
            for start in range(0, len(numbers), _FIRST_PAGE * 4):
                some = numbers[start : start + _FIRST_PAGE * 4]
                yield from self._page(f"WHERE n IN ({','.join('?' * len(some))}) ORDER BY n DESC", *some)

    def _matches(self, search: Search, top: int) -> tuple[list[int], int]:
        return self._checkpoint.read(
            lambda index: index.matches(search.words, search.labels, top, _SEARCH_SPAN)
        )

    def _page(self, clause: str, *values: object) -> list[CellDocument]:
        return list(map(CellDocument, self._entries(clause, *values)))

    def _entries(self, clause: str, *values: object) -> list[Entry]:
        def load(index: Index) -> list[Entry]:
            with disk.reading(self._checkpoint.path) as file:
                return [self._checkpoint.entry(file, row) for row in index.rows(clause, *values)]

        return self._checkpoint.read(load)


class AppendOnlyStorage(Storage):
    def __init__(self, path: Path) -> None:
        self.checkpoint = Checkpoint(path)
        self.documents = Documents(self.checkpoint)

    def read(self) -> dict[str, Any]:
        return {TABLE: self.documents}

    def write(self, data: dict[str, dict[str, Any]]) -> NoReturn:
        raise TypeError("Nothing in a campaign file is ever overwritten. Insert a new cell.")

    def append(self, cell: Cell) -> None:
        """The caller holds the lock. The cell is on disk when this returns."""
        checkpoint, line = self.checkpoint, encoded(cell)
        # A second try is for a file that was replaced, since it was last read, by one with the same cells.
        for _ in range(2):
            at = checkpoint.position
            if cell.parent != at.head_id or (at.damaged and cell.kind != "repair"):
                break
            closing = CUT_SHORT if at.unfinished else b""
            written = disk.append(checkpoint.path, line, at.signature, closing)
            checkpoint.catch_up(grown_from=at.signature if written else None)
            if checkpoint.read(lambda index: index.number_of(cell.id)) is not None:
                return
        raise Refusal("The campaign file changed just then, so that line wasn't saved. Enter it again.")

    def close(self) -> None:
        self.checkpoint.close()


class CellTable(Table):
    """Stock TinyDB rewrites the whole table to insert, and loads it whole to search."""

    @property
    def _file(self) -> AppendOnlyStorage:
        return cast(AppendOnlyStorage, self.storage)

    def insert(self, document: Mapping[str, Any]) -> int:
        cell = Cell(**document)
        self._file.append(cell)
        return cell.n

    def numbered(self, number: int) -> CellDocument | None:
        return self._file.documents.get(str(number))

    def stream(self, start: int | None = None, *, reverse: bool = False) -> Iterator[CellDocument]:
        return self._file.documents.stream(start, reverse)

    def in_story_order(self, start: StoryPlace | None, *, reverse: bool) -> Iterator[Entry]:
        return self._file.documents.in_story_order(start, reverse)

    def find(self, search: Search) -> Iterator[CellDocument]:
        return _matching(search.query, self._file.documents.candidates(search))

    def search(self, cond: QueryLike) -> list[Document]:
        """Never cached, since another process may have written."""
        return list(_matching(cond, self.stream()))

    def __iter__(self) -> Iterator[CellDocument]:
        return self.stream()


def _matching(query: QueryLike, documents: Iterable[CellDocument]) -> Iterator[CellDocument]:
    return (document for document in documents if query(document))


class CampaignDB(TinyDB):
    table_class = CellTable
    default_table_name = TABLE
    default_storage_class = AppendOnlyStorage  # type: ignore[assignment]
