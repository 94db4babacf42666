"""Putting an export on disk: whole or not at all, and never over anything that can't be made again."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from solo.errors import Refusal
from solo.export import seal
from solo.export.book import render
from solo.export.manuscript import Manuscript, Progress
from solo.export.notes import FOLDERS, Notes
from solo.export.options import Options
from solo.log.log import Log
from solo.referee.game import Game

SUFFIXES = {"markdown": ".md", "lonelog": ".lonelog.md", "html": ".html", "json": ".json"}
_ENDINGS = {".lonelog.md": "lonelog", ".lonelog": "lonelog", ".html": "html", ".htm": "html", ".json": "json"}


def format_of(path: Path) -> str:
    """The format that a file's ending implies."""
    return next((format for end, format in _ENDINGS.items() if path.name.lower().endswith(end)), "markdown")


def save(
    log: Log,
    game: Game,
    options: Options,
    path: Path,
    *,
    force: bool = False,
    split: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Returns where it went: given a folder, a single file goes inside it."""
    if split and options.format != "markdown":
        raise Refusal(f"--split writes Markdown notes, not {options.format}. Leave out --split or --format.")
    with _saving(path):
        if split:
            _save_notes(Manuscript(log, game, options, progress), path, force)
            return path
        if path.is_dir():
            path /= log.path.stem + SUFFIXES[options.format]
        real = Path(os.path.realpath(path))
        _check(log, path, force)
        pieces = render(log, game, options, progress)
        first = next(pieces)  # so that a refusal comes before any folder is made
        with _drafts(real.parent) as drafts:
            _write(drafts / "book", chain([first], pieces))
            _move(drafts / "book", real)
    return path


def _save_notes(book: Manuscript, folder: Path, force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"--split writes a folder, and {folder} is a file. Name a folder.")
    notes = Notes(book)
    for name in notes.names:
        _check(book.log, folder / name, force, notes.signature(name))
    with _drafts(folder) as drafts:
        written: dict[str, Path] = {}
        for name, pieces in notes.written():
            written[name] = drafts / str(len(written))
            _write(written[name], seal.sealed(pieces, seal.IN_MARKDOWN, notes.signature(name)))
        for old in [path for inner in FOLDERS for path in (folder / inner).glob("*.md")]:
            name = old.relative_to(folder).as_posix()
            if (
                name not in written
                and old.is_file()
                and seal.standing(old, notes.signature(name)) == "untouched"
            ):
                old.unlink()
        for name, draft in written.items():
            (folder / name).parent.mkdir(exist_ok=True)
            _move(draft, folder / name)
    book.progress(1)


def _check(log: Log, path: Path, force: bool, signature: str = "") -> None:
    real = Path(os.path.realpath(path))
    among_campaigns = real.suffix.lower() == log.path.suffix and real.parent == log.path.parent.resolve()
    if among_campaigns or (path.exists() and path.samefile(log.path)):
        raise Refusal(f"{path} is a campaign's own file, which not even --force replaces. Name another file.")
    if not path.exists():
        return
    if not path.is_file():
        raise Refusal(f"{path} isn't an ordinary file, so an export can't replace it. Name another.")
    standing = "untouched" if force or not path.stat().st_size else seal.standing(path, signature)
    if standing != "untouched":
        edited = "has been edited since it was exported" + (", or is another campaign's" if signature else "")
        raise Refusal(
            f"{path} {edited if standing == 'edited' else 'exists, and is not an earlier export'}. "
            "Nothing was written. Move it, export somewhere else, or add --force to replace it."
        )


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "part of that path is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Refusal(f"Can't export to {path}: {cause}. Check the folder, or name another file.") from None


@contextmanager
def _drafts(folder: Path) -> Iterator[Path]:
    """Beside their destination, because only a move within one disk is atomic."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".solo-export-", dir=folder) as drafts:
        yield Path(drafts)


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def _move(draft: Path, path: Path) -> None:
    with suppress(OSError):  # a private file stays private
        shutil.copymode(path, draft)
    draft.replace(path)
