"""Undo, redo, edit, hide and again. Each is a new cell: nothing in the file is overwritten."""

from itertools import islice
from typing import Annotated

from solo.core.arguments import Amount, text
from solo.core.cell import BACKSTAGE, Cell, Entry
from solo.core.changes import reversed_changes
from solo.core.declare import command
from solo.errors import Refusal
from solo.notebook.turn import Turn


def _quoted(cell: Cell) -> str:
    line = " ".join(cell.input[:200].split())
    return f"cell {cell.n}: {line if len(line) <= 60 else line[:59] + '…'}"


@command("undo", "Notebook", use="story")
def undo(turn: Turn) -> None:
    """Take back the last line, and all that it changed in the game."""
    if not (cell := turn.notebook.log.undoable()):
        raise Refusal("There is nothing to undo.")
    turn.foresee(cost=f"takes back {_quoted(cell)}")
    turn.kind, turn.target, turn.replayed = "undo", cell.id, reversed_changes(cell.all_changes)
    turn.note(f"Undid {_quoted(cell)}")


@command("redo", "Notebook", use="story")
def redo(turn: Turn) -> None:
    """Put back the line last undone, with the same dice."""
    if not (cell := turn.notebook.log.redoable()):
        raise Refusal("There is nothing to redo. It works straight after /undo.")
    turn.foresee(cost=f"puts back {_quoted(cell)}")
    turn.kind, turn.target, turn.replayed = "redo", cell.id, cell.all_changes
    turn.note(f"Redid {_quoted(cell)}")


def _entry(turn: Turn, number: int) -> Entry:
    entry = turn.notebook.log.entry(number)
    if entry is None:
        raise Refusal(f"There is no cell {number}; the last is {turn.number - 1}. /find TEXT gives numbers.")
    if entry.undone or entry.cell.kind in BACKSTAGE:
        why = "was undone" if entry.undone else f"is only a record of /{entry.cell.kind}"
        raise Refusal(f"Cell {number} {why}, so it isn't in the journal. /find TEXT gives numbers.")
    return entry


@command("edit", "Notebook", use="story", verbatim=True)
def edit(turn: Turn, cell: Amount, words: Annotated[str, text("TEXT")]) -> None:
    """Replace your words in an earlier cell. Nothing is rolled, and later play stays as it is.

    The cast, places, threads and clocks follow a corrected tag, unless a later cell has tagged that name.

    /edit 1 Water drips somewhere ahead.
    """
    from solo.story.retagging import is_tracked, retag

    entry = _entry(turn, cell)
    if entry.words is None:
        raise Refusal(
            f"Cell {cell} holds none of your own words. Leave it out of the book with /hide {cell}."
        )
    turn.kind, turn.target, turn.data = "edit", entry.cell.id, {"text": words}
    turn.note(f"Edited cell {cell}.")
    turn.foresee()
    if is_tracked(entry):
        retag(turn, entry, words)


@command("hide", "Notebook", use="story")
def hide(turn: Turn, cell: Amount) -> None:
    """Leave a cell out of exports, or bring it back. (To hide in the shadows, /sneak.)

    /hide 1
    """
    entry = _entry(turn, cell)
    turn.kind, turn.target, turn.data = "hide", entry.cell.id, {"hidden": not entry.hidden}
    turn.note(f"Cell {cell} is back in exports." if entry.hidden else f"Cell {cell} is hidden from exports.")


def _repeatable(entry: Entry) -> bool:
    cell = entry.cell
    written = cell.kind in ("prose", "consequence")
    if entry.undone or cell.kind in (*BACKSTAGE, "opening") or cell.command == "choose":
        return False
    return bool(cell.rolls) or not written


@command("again", "Notebook", use="story")
def again(turn: Turn, cell: Amount | None = None) -> None:
    """Run the last line that rolled, or that of cell N, again with fresh dice."""
    recent = islice(turn.notebook.log.entries(reverse=True), 500)
    rolled = (
        e for e in recent if _repeatable(e) and (e.cell.rolls or (e.cell.sealed and e.cell.sealed.rolls))
    )
    entry = next(rolled, None) if cell is None else _entry(turn, cell)
    if entry is None or not _repeatable(entry):
        raise Refusal("There is no roll to make again. Roll something first, or name a cell: /again N.")
    line = entry.cell.data.get("again", entry.cell.input)
    turn.enter(line, own_dice=False)
    turn.data["again"] = line
