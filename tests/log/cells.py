"""Small cells for testing the log without a game: each puts the thing it names in a pack."""

from uuid import uuid4

from solo.core.blocks import Text
from solo.core.cell import FORMAT, Cell
from solo.core.changes import Change, reversed_changes
from solo.log.log import Log


def cell(n, parent, kind, text="", **fields):
    shown = {"blocks": [Text(text, "prose")]} if text else {}
    usual = {"v": FORMAT, "id": uuid4().hex[:12], "at": "2026-12-25T19:00:00+00:00", "evening": 1, "day": 1}
    return Cell(n=n, parent=parent, kind=kind, input=text, **(usual | shown | fields))


def opening():
    campaign = Change(["campaign"], now={"title": "Salt", "rules": "barrows"})
    return cell(0, "", "opening", changes=[campaign, Change(["pack"], now={"things": []})])


def add(log, kind, text="", **fields):
    with log.writing():
        new = cell(log.next_number, log.head.id, kind, text, **fields)
        log.append(new)
    return new


def write(log, thing, **fields):
    with log.writing():
        return add(
            log, "prose", thing, changes=[Change(["pack", "things", len(pack(log))], now=thing)], **fields
        )


def undo(log):
    target = log.undoable()
    return add(log, "undo", target=target.id, changes=reversed_changes(target.changes))


def redo(log):
    target = log.redoable()
    return add(log, "redo", target=target.id, changes=target.changes)


def pack(log):
    return log.state.get("pack")["things"]


def texts(entries):
    return [entry.words.text for entry in entries if entry.words]


def story(path):
    """The words and the pack, as a new process would find them."""
    with Log.open(path) as log:
        return texts(log.entries()), pack(log)


def lines_of(path):
    return path.read_bytes().splitlines(keepends=True)


def replace(path, content):
    """As a sync tool does it: a new file, moved over the old."""
    arriving = path.with_name("arriving.tmp")
    arriving.write_bytes(content)
    arriving.replace(path)


THREE = ["rope", "lamp", "café"]
