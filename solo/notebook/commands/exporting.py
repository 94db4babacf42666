"""Exporting from the prompt."""

from pathlib import Path
from typing import Annotated, Literal

from solo.core.arguments import text
from solo.core.declare import command
from solo.notebook.turn import Turn


@command("export", "Notebook", use="view")
def export(
    turn: Turn,
    file: str = "",
    *,
    format: Literal["markdown", "lonelog", "html", "json"] | None = None,
    depth: Literal["story", "rolls", "all"] = "rolls",
    evenings: Annotated[str, text("RANGE")] = "",
    split: bool = False,
    force: bool = False,
) -> None:
    """Write the campaign as a book: Markdown in the home folder's exports/, unless you name a file.

    --split writes a folder of linked notes. Only --force replaces a file that isn't an earlier export.
    /export --format html
    /export --depth story --evenings 1
    """
    from solo.export.files import SUFFIXES, format_of, save
    from solo.export.options import Options

    if file.casefold() in SUFFIXES:  # "/export html" names a format, not a file
        file, chosen = "", format or file.casefold()
    else:
        chosen = format or format_of(Path(file))
    name = turn.notebook.name + ("" if split else SUFFIXES[chosen])
    path = Path(file).expanduser() if file else turn.home.exports / name
    log = turn.notebook.log
    options = Options(chosen, depth, evenings)
    written = save(log, turn, options, path, force=force, split=split, progress=turn.notebook.progress)
    turn.data = {"path": str(written)}
    turn.say(f"Exported to {written}")
    for warning in log.warnings:
        turn.say(warning, tone="bad")
