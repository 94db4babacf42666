"""The file itself: noticing that it changed, locking it, and adding to it so that nothing is lost."""

import errno
import os
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from time import monotonic
from typing import BinaryIO, NamedTuple

from solo.errors import Refusal
from solo.log.lines import MAX_FILE

LOCK_SECONDS = 30
_TAKE_LOCK = "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"


class FileStamp(NamedTuple):
    size: int = -1
    modified: int = 0
    changed: int = 0  # unlike the modification time, no copying tool can set this back
    inode: str = ""  # as text, because Windows' can pass 64 bits


def signature(stat: os.stat_result) -> FileStamp:
    return FileStamp(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, str(stat.st_ino))


def signature_at(path: Path) -> FileStamp | None:
    try:
        return signature(path.stat())
    except OSError:
        return None


def checksum(file: BinaryIO, start: int, end: int, crc: int = 0, lines: int = 0) -> tuple[int, int]:
    """The running CRC and count of line ends, carried on from `start` to `end`."""
    file.seek(start)
    while start < end and (chunk := file.read(min(2**20, end - start))):
        crc, lines, start = zlib.crc32(chunk, crc), lines + chunk.count(b"\n"), start + len(chunk)
    return crc, lines


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Opened afresh each time: a file held open can't be replaced on Windows, and goes stale elsewhere."""
    try:
        with path.open("rb", buffering=2**15) as file:
            yield file
    except FileNotFoundError:
        raise Refusal(
            f"The campaign file {path} is gone: moved, renamed or deleted. Put it back, or see `solo list`."
        ) from None
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}. Check the file and try again.") from None


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause = "the disk is full. Free some space"
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause = "the file or its folder is read-only. Make it writable"
        else:
            cause = f"{error.strerror}. Check the folder"
        raise Refusal(f"Not saved to {path}: {cause}, then try again. Nothing has changed.") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """One writer at a time. The lock sits beside the file, where every process finds the same one.

    It is an empty SQLite database. SQLite locks on every system and is loaded already, whereas importing
    filelock took as long as all the rest of a logged roll.
    """
    real = path.resolve()
    name, deadline = real.with_name(f".{real.name}.lock"), monotonic() + LOCK_SECONDS
    with _saving(path):
        if not name.exists():
            name.touch()
    with ExitStack() as held:
        while True:
            try:
                held.enter_context(closing(sqlite3.connect(name, timeout=0.005))).executescript(_TAKE_LOCK)
                break
            except sqlite3.Error as error:
                held.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise Refusal(
                        f"Not saved to {path}: can't use its lock, {name.name}: {error}. "
                        "Delete the lock or make it writable, then try again."
                    ) from None
                if monotonic() > deadline:
                    raise Refusal(
                        f"Another solo has been writing to {path.name} for {LOCK_SECONDS} seconds. "
                        "Close it or let it finish, then try again."
                    ) from None
        yield


def create(path: Path, content: bytes) -> None:
    """Writes a new file whole or not at all, and never over another."""
    with _saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path), _saving(path):
        refuse_if_taken(path)
        with _written_whole(path) as file:
            file.write(content)


def refuse_if_taken(path: Path) -> None:
    if path.is_file():
        raise Refusal(
            f'There is already a campaign called "{path.stem}". '
            f'Open it with `solo play "{path.stem}"`, or choose another name.'
        )
    if os.path.lexists(path):
        raise Refusal(f"A folder or a broken link is in the way at {path}. Move it, or choose another name.")


def keep_copy(path: Path, label: str) -> Path:
    """A copy beside the file, under a name that isn't listed as a campaign."""
    from shutil import copyfileobj

    copy = unused_path(path.with_name(f"{path.name}.{label}-{n}") for n in count(1))
    with _saving(copy), path.open("rb") as source, _written_whole(copy) as file:
        copyfileobj(source, file)
    return copy


def keep_text(path: Path, label: str, text: str) -> Path:
    """A new text file beside the campaign."""
    kept = unused_path(path.with_name(f"{path.stem}.{label}-{n}.txt") for n in count(1))
    with _saving(kept), _written_whole(kept) as file:
        file.write(text.encode())
    return kept


def unused_path(candidates: Iterable[Path]) -> Path:
    return next(path for path in candidates if not os.path.lexists(path))


def sync(descriptor: int) -> None:
    """Waits for the disk itself. On macOS, fsync stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # some network and FAT volumes have only fsync
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def _written_whole(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            sync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The new name is safe once its folder is synced, which Windows neither needs nor allows.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def append(path: Path, line: bytes, expected: FileStamp, ending: bytes) -> bool:
    """Adds a line and syncs it, after `ending` if the last line is open.

    False if the file isn't the one expected, before or after: a sync tool takes no lock.
    """
    with _saving(path):
        try:
            descriptor = os.open(path, os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0))
        except FileNotFoundError:
            return False
        with open(descriptor, "r+b", buffering=0) as file:
            before = os.fstat(descriptor)
            if signature(before) != expected:
                return False
            if before.st_size + len(line) > MAX_FILE:
                raise Refusal(
                    f"A campaign file holds at most {MAX_FILE // 2**30} GB, and this one is full. "
                    "Start another with `solo new`."
                )
            file.seek(-1, os.SEEK_END)
            rest = memoryview(line if file.read(1) == b"\n" else ending + b"\n" + line)
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                sync(descriptor)
            except OSError:
                with suppress(OSError):
                    file.truncate(before.st_size)
                raise
            return path.exists() and os.path.samestat(before, path.stat())
