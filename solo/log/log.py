"""A campaign's log: the cells in its file, and the state that they add up to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Self, cast

from msgspec import structs

from solo.core.cell import BACKSTAGE, Cell, Entry, StoryPlace
from solo.core.state import State
from solo.errors import Refusal
from solo.log import disk
from solo.log.checkpoint import Progress
from solo.log.index import REDOABLE, UNDOABLE, CellRow, Position
from solo.log.lines import encoded
from solo.log.lost_cells import replaced_warning
from solo.log.scan import Finding
from solo.log.search import hits, search_for
from solo.log.tinydb_table import TABLE, AppendOnlyStorage, CampaignDB, CellTable

MAX_SEARCH_WORDS = 100
_LATEST_KEPT = 160


class Log:
    """An open campaign file. Several processes may have the same one open, and several threads this one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = CampaignDB(path)
        self.cells = cast(CellTable, self._db.table(TABLE))
        self.checkpoint = cast(AppendOnlyStorage, self._db.storage).checkpoint
        self._writer = RLock()
        self._locked = self._unreadable = False
        self._notices: list[str] = []
        self._head: Cell | None = None
        self._latest: tuple[Position | None, list[Entry]] = None, []
        self._reported = self._contents

    @classmethod
    def create(cls, path: Path, opening: Cell) -> Self:
        disk.create(path, encoded(opening))
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, progress: Progress | None = None, *, afresh: bool = False) -> Self:
        """`progress` is told the share done, if the whole file has to be read. `afresh` makes sure it is."""
        log = cls(path)
        try:
            log.checkpoint.catch_up(progress, afresh=afresh)
        except BaseException:
            log.close()
            raise
        log._reported = log._contents
        return log

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def state(self) -> State:
        return self.checkpoint

    @property
    def warnings(self) -> list[str]:
        at = self.checkpoint.position
        torn = [str(Finding("torn", at.lines + 1))] if at.unfinished else []
        return [*self._notices, *filter(None, [at.replaced]), *at.warnings, *torn]

    @property
    def next_number(self) -> int:
        return self.checkpoint.position.last + 1

    @property
    def head(self) -> Cell:
        """The cell that the state stands on."""
        at = self.checkpoint.position
        if self._head is None or (self._head.id, self._head.n) != (at.head_id, at.head):
            entry = self.entry(at.head)
            if entry is None or entry.cell.id != at.head_id:
                self.checkpoint.catch_up(afresh=True)
                return self.head
            self._head = entry.cell
        return self._head

    @property
    def _contents(self) -> tuple[int, int, list[str]]:
        return self.checkpoint.position.end, self.checkpoint.position.crc, self.warnings

    def refresh(self) -> bool:
        """Catches up with the file. True if it holds anything that this log didn't write or report before.

        A file that can't be read just now, as in the middle of a sync, is a warning until it can.
        """
        try:
            if self._unreadable or not self.checkpoint.is_current():
                self._catch_up()
        except Refusal as refusal:
            self._unreadable, self._notices = True, [str(refusal)]
        before, self._reported = self._reported, self._contents
        return before != self._reported

    def _catch_up(self) -> None:
        before = self.checkpoint.position
        self.checkpoint.catch_up()
        now = self.checkpoint.position
        if self._unreadable or now != before:
            self._unreadable, self._notices = False, []
            # The checkpoint tells of lost cells itself, unless it was lost along with them.
            if not (now.damaged or now.unfinished or now.replaced or self.entry_with_id(before.head_id)):
                self._notices = [replaced_warning(before.head)]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the lock, with the state up to date, while the caller decides what to append."""
        with self._writer:
            if self._locked:
                yield
                return
            with disk.locked(self.path):
                self._locked = True
                try:
                    self._catch_up()
                    yield
                finally:
                    self._locked = False

    def append(self, cell: Cell) -> None:
        with self.writing():
            if self.checkpoint.position.damaged and cell.kind != "repair":
                raise Refusal(f"Not saved. {self.checkpoint.position.warnings[0]}")
            nothing_to_report = self._reported == self._contents
            before = self.checkpoint.position
            self.cells.insert(structs.asdict(cell))
            self._keep_as_latest(cell, before)
            if nothing_to_report:
                self._reported = self._contents

    def entry(self, number: int) -> Entry | None:
        document = self.cells.numbered(number)
        return document.entry if document else None

    def entry_with_id(self, id: str) -> Entry | None:
        number = self.checkpoint.read(lambda index: index.number_of(id))
        return None if number is None else self.entry(number)

    def row(self, number: int) -> CellRow:
        """Where in the file a cell is."""
        return self.checkpoint.read(lambda index: index.rows("WHERE n = ?", number))[0]

    def entries(self, start: int | None = None, *, reverse: bool = False) -> Iterator[Entry]:
        """Every cell from number `start` on, or back, with those undone and backstage."""
        return (document.entry for document in self.cells.stream(start, reverse=reverse))

    def story(self, start: StoryPlace | int | None = None, *, reverse: bool = False) -> Iterator[Entry]:
        """As `entries`, but in the order of the story, from a place or from wherever a numbered cell stands.

        Writing that was inserted or moved reads as if it had been typed there, on that evening and day.
        """
        if isinstance(start, int):
            start = entry.place if (entry := self.entry(start)) else (start,)
        for entry in self.cells.in_story_order(start, reverse=reverse):
            if entry.moved_to and (there := self.entry(entry.moved_to[0])):
                when, line = there.cell, entry.cell.data.get("line", entry.cell.input)
                cell = structs.replace(entry.cell, input=line, at=when.at, evening=when.evening, day=when.day)
                entry = structs.replace(entry, cell=cell)
            yield entry

    def search(
        self, text: str = "", *, kind: str = "", who: str = "", tag: str = "", undone: bool = False
    ) -> Iterator[Entry]:
        """The cells of the story that hold every word, whole or in part, newest first.

        With `undone`, writing that was taken back is found too.
        """
        search = search_for(text, kind, who, tag)
        if len(search.words) > MAX_SEARCH_WORDS:
            raise Refusal(f"A search takes at most {MAX_SEARCH_WORDS} words. Try the rarest few.")
        return hits((document.entry for document in self.cells.find(search)), undone=undone)

    def latest(self) -> Iterator[Entry]:
        """What a search for nothing finds. Rules read the last few cells on most lines, so those are kept."""
        at = self.checkpoint.position
        kept = self._latest[1] if self._latest[0] == at else []
        yield from kept
        for entry in hits(self.entries(kept[-1].cell.n - 1 if kept else None, reverse=True), undone=False):
            if len(kept) < _LATEST_KEPT:
                kept = [*kept, entry]
                self._latest = at, kept
            yield entry

    def _keep_as_latest(self, cell: Cell, before: Position) -> None:
        """Only a cell that acts on no other leaves the earlier ones as they were."""
        now = self.checkpoint.position
        alone = now.cells == before.cells + 1 and not cell.target and cell.kind not in BACKSTAGE
        if alone and self._latest[0] == before and (entry := self.entry(now.last)):
            self._latest = now, [entry, *self._latest[1][: _LATEST_KEPT - 1]]

    def undoable(self) -> Cell | None:
        return self._top_of(UNDOABLE)

    def redoable(self) -> Cell | None:
        return self._top_of(REDOABLE)

    def _top_of(self, stack: int) -> Cell | None:
        number = self.checkpoint.read(lambda index: index.top_of(stack))
        entry = None if number is None else self.entry(number)
        return entry.cell if entry else None
