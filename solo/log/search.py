"""What a search can see of a cell, and the TinyDB query that judges it."""

from collections.abc import Iterable
from typing import NamedTuple

from tinydb import Query
from tinydb.queries import QueryInstance

from solo.core.cell import BACKSTAGE, Cell, Entry
from solo.core.plain import plain
from solo.words import folded


def words_of(entry: Entry) -> str:
    """The text shown and the line typed. After an edit, the old wording is not found."""
    shown, typed = plain(entry.blocks), entry.cell.input
    return folded(shown if entry.edited is not None or typed in shown else f"{shown} {typed}")


def labels_of(cell: Cell) -> str:
    return folded(" ".join([cell.kind, cell.command, *cell.who, *cell.tags]))


class Search(NamedTuple):
    """The checkpoint narrows the cells down by `words` and `labels`; `query` has the last word."""

    words: list[str]
    labels: list[str]
    query: QueryInstance


def search_for(text: str, kind: str, who: str, tag: str) -> Search:
    kind, who, tag = folded(kind).removeprefix("/"), folded(who), folded(tag)
    cell = Query()
    query = ~cell.kind.one_of(list(BACKSTAGE)) & ~cell.undone.test(bool)
    if kind:
        query &= (cell.kind == kind) | cell.command.test(lambda name: f"{name} ".startswith(f"{kind} "))
    if who:
        query &= cell.who.test(_any_word_starts, who)
    if tag:
        query &= cell.tags.test(_any_word_starts, tag)
    return Search(
        list(dict.fromkeys(folded(text).split())), [label for label in (kind, who, tag) if label], query
    )


def _any_word_starts(names: Iterable[str], typed: str) -> bool:
    """So "jon" finds "Old Jonah" and "N:Jonah", but not "Dijon"."""
    return any(f" {typed}".replace(":", " ") in f" {folded(name)}".replace(":", " ") for name in names)
