"""What can be had back after damage: the game from the last good checkpoint, or else from the bytes left."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import UNSET

from solo.core.changes import Change, Stored
from solo.core.state import MemoryState
from solo.log import disk
from solo.log.index import Index
from solo.log.log import Log
from solo.log.survey import MISSING, Finding, read_at
from solo.words import printable

_CHANGE = re.compile(r'(?=\{"at":\[")')
_INPUT = re.compile(r'"input":(?=")')
_MAX_QUOTED = 2000


@dataclass
class Salvage:
    changes: list[Change] = field(default_factory=list)
    told: list[str] = field(default_factory=list)


def salvage(log: Log, damage: list[Finding]) -> Salvage:
    if not damage:
        return Salvage()
    with disk.reading(log.path) as file:
        remains = [
            (finding, read_at(file, finding.offset, finding.length).decode(errors="replace"))
            for finding in damage
        ]
    told = [
        f"Line {finding.line} said: {printable(words[:_MAX_QUOTED])}"
        for finding, text in remains
        for words in _values(_INPUT, text)
    ]
    if not any(finding.mark.startswith(MISSING) for finding in damage):
        return Salvage([], [*told, f"The game is whole up to cell {log.head.n}, and goes on from there."])
    state = _from_checkpoint(log)
    if state is not None:
        told.append("The game is as it was before the damage.")
    else:
        state = _from_remains(log, remains)
        told.append(
            "What the lost cells changed may be missing from the game. Check /party, and mend it with /set."
        )
    now = log.checkpoint.read(Index.entities)
    # Whole entities, so that nothing is doubled if a merge with a good copy brings the lost line back.
    changes = [
        Change([id], now.get(id, UNSET), state.get(id, UNSET))
        for id in now | state
        if now.get(id) != state.get(id)
    ]
    return Salvage(changes, told)


def _from_checkpoint(log: Log) -> dict[str, Stored] | None:
    """The checkpoint sets its state aside on finding damage. It serves if all that is lost came before."""
    good = log.checkpoint.read(Index.last_good)
    if good is None or not (stood_on := log.entry_with_id(good.head_id)) or stood_on.forked:
        return None
    state, parent = MemoryState(), good.head_id
    state.entities = good.entities
    for entry in log.entries(stood_on.cell.n + 1):
        if not entry.forked:
            if entry.cell.parent != parent:
                return None
            state.apply(entry.cell.all_changes)
            parent = entry.cell.id
    return state.entities


def _from_remains(log: Log, remains: list[tuple[Finding, str]]) -> dict[str, Stored]:
    """Replays the campaign, with whichever changes of each lost cell can still be read."""
    state, parent = MemoryState(), ""
    waiting = remains[::-1]
    for entry in log.entries():
        if entry.forked:
            continue
        if entry.cell.parent != parent:
            offset = log.row(entry.cell.n).offset
            while waiting and waiting[-1][0].offset < offset:
                state.apply(_changes(waiting.pop()[1]))
        state.apply(entry.cell.all_changes)
        parent = entry.cell.id
    return state.entities


def _changes(text: str) -> Iterator[Change]:
    for value in _values(_CHANGE, text):
        # A byte that isn't text may have been part of a field's name, so the change can't be trusted.
        with suppress(msgspec.ValidationError):
            if "\ufffd" not in repr(value):
                yield msgspec.convert(value, Change)


def _values(start: re.Pattern[str], text: str) -> Iterator[Any]:
    """Each whole JSON value that begins where the pattern ends."""
    for match in start.finditer(text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, match.end())[0]
