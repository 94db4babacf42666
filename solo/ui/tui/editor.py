"""Writing in the player's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from textual.app import App, SuspendNotSupported

from solo.errors import Refusal


def edited(app: App[None], text: str, folder: Path) -> str:
    """The file is among the drafts, and stays there unless its text comes safely back."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".md", dir=folder, delete=False) as file:
        file.write(text + "\n")
    path = Path(file.name)
    try:
        with app.suspend():
            problem = _run(editor, path)
    except SuspendNotSupported:
        problem = "This terminal can't be handed to an editor. Write in the prompt instead."
    try:
        written = path.read_text(encoding="utf-8-sig").rstrip("\n")
    except UnicodeDecodeError:
        raise Refusal(f"The editor didn't save as UTF-8. Your text is in {path}.") from None
    if problem and written != text:
        raise Refusal(f"{problem} Your text is in {path}.")
    path.unlink()
    if problem:
        raise Refusal(problem)
    return written


def _run(editor: str, path: Path) -> str:
    """What went wrong, if anything. Nothing may be raised while the screen is handed over."""
    try:
        command = f'{editor} "{path}"' if os.name == "nt" else [*shlex.split(editor), str(path)]
        status = subprocess.call(command)
    except (OSError, ValueError):
        return f'The editor "{editor}" wouldn\'t start. Set EDITOR to one that is installed.'
    return f"The editor stopped with status {status}, so nothing has changed." if status else ""
