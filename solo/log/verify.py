"""`solo verify`: reads the whole file, trusting no checkpoint, and says what is wrong with it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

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
            problems = [str(finding) for finding in found if finding.is_fault]
            notes = [str(finding) for finding in found if not finding.is_fault]
            return Verdict(len(log.cells) - 1, shortened(problems), shortened(notes))
    except Refusal as refusal:
        return Verdict(0, [str(refusal)])


def findings(path: Path) -> list[Finding]:
    with disk.reading(path) as file:
        return survey(path, file, os.fstat(file.fileno()).st_size).findings


def shortened(sentences: list[str]) -> list[str]:
    told = list(dict.fromkeys(sentences))
    return told if len(told) <= _MAX_TOLD else [*told[:_MAX_TOLD], f"And {len(told) - _MAX_TOLD:,} more."]
