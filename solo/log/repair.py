"""`solo repair`: keeps a copy, then adds one cell that owns up to the damage and puts back what it can."""

import os
from datetime import datetime
from pathlib import Path

from solo.core.blocks import Text
from solo.core.cell import FORMAT, Cell, Sealed
from solo.core.state import SEALED
from solo.log import disk
from solo.log.log import Log
from solo.log.salvage import salvage
from solo.log.verify import disagreements, findings, shortened


def repair(path: Path, now: datetime | None = None) -> list[str]:
    """What was done, a sentence each."""
    with Log.open(path, afresh=True) as log, log.writing():
        found = findings(path)
        damage = [finding for finding in found if finding.stops_play]
        forks = [finding for finding in found if finding.kind == "fork" and not finding.settled]
        wrong = disagreements(log, found)
        if not (damage or forks or wrong):
            return ["Nothing needs repair."]
        saved = salvage(log, damage)
        done = shortened([*map(str, [*damage, *forks]), *wrong])
        if damage:
            done.append("The damaged bytes stay in the file, and are passed over from now on.")
        if wrong:
            done.append("The later value stands.")
        done += saved.told
        copy = disk.keep_copy(path, "before-repair")
        hidden = [change for change in saved.changes if change.entity.startswith(SEALED)]
        head = log.head
        log.append(
            Cell(
                v=FORMAT,
                n=log.next_number,
                id=os.urandom(8).hex(),
                parent=head.id,
                at=(now or datetime.now().astimezone()).isoformat(timespec="seconds"),
                kind="repair",
                input="",
                evening=head.evening,
                day=head.day,
                blocks=[Text(sentence, "note") for sentence in done],
                data={"settled": list(dict.fromkeys(finding.mark for finding in [*damage, *forks]))},
                changes=[change for change in saved.changes if not change.entity.startswith(SEALED)],
                sealed=Sealed(hidden) if hidden else None,
            )
        )
        return [*done, f"The file as it was is kept at {copy}."]
