"""`solo verify`: reads the whole file, trusting no checkpoint, and says what is wrong with it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import UNSET

from solo.core.cell import BACKSTAGE
from solo.core.changes import Change
from solo.core.state import MemoryState
from solo.errors import Refusal
from solo.log import disk
from solo.log.checkpoint import Progress
from solo.log.log import Log
from solo.log.survey import Finding, survey

_MAX_TOLD = 50


@dataclass(frozen=True)
class Verdict:
    cells: int  # after the opening
    problems: list[str]
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(path: Path, progress: Progress | None = None) -> Verdict:
    try:
        with Log.open(path, progress, afresh=True) as log:
            found = findings(path)
            problems = [str(finding) for finding in found if finding.stops_play] or disagreements(log, found)
            notes = [str(finding) for finding in found if not finding.stops_play]
            return Verdict(len(log.cells) - 1, shortened(problems), shortened(notes))
    except Refusal as refusal:
        return Verdict(0, [str(refusal)])


def findings(path: Path) -> list[Finding]:
    with disk.reading(path) as file:
        return survey(path, file, os.fstat(file.fileno()).st_size).findings


def shortened(sentences: list[str]) -> list[str]:
    told = list(dict.fromkeys(sentences))
    return told if len(told) <= _MAX_TOLD else [*told[:_MAX_TOLD], f"And {len(told) - _MAX_TOLD:,} more."]


def disagreements(log: Log, found: list[Finding]) -> list[str]:
    """Each change records the value before it, so a number altered in a line that still reads is found."""
    if any(finding.stops_play for finding in found):
        return []  # what was lost would explain any of them
    state = MemoryState()
    wrong: dict[int, None] = {}
    for entry in log.entries():
        if entry.forked:
            continue
        if entry.cell.kind == "repair":
            wrong.clear()
        # Undo and redo repeat values that a repair may have settled; a repair's may predate a merge.
        checked = entry.cell.kind not in BACKSTAGE
        for change in entry.cell.all_changes:
            if checked and not _fits(state, change):
                wrong[entry.cell.n] = None
            state.apply([change])
    # The entity isn't named, as it may be one that the characters know nothing of.
    return [f"Line {log.row(n).line} disagrees with the lines before it about the game." for n in wrong]


def _fits(state: MemoryState, change: Change) -> bool:
    if len(change.at) == 1:
        return bool(state.get(change.entity) == (None if change.was is UNSET else change.was))
    *path, last = change.at[1:]
    holder: Any = state.get(change.entity)
    try:
        for key in path:
            holder = holder[key]
        if change.was is UNSET:
            return int(last) <= len(holder) if isinstance(holder, list) else last not in holder
        return bool(holder[last] == change.was)
    except (LookupError, TypeError, ValueError):
        return False
