"""What the front ends keep between evenings, outside the campaign: half-typed text, and preferences."""

import os
import time
from pathlib import Path
from typing import TypeVar

import msgspec

from solo.paths import Home

S = TypeVar("S", bound=msgspec.Struct)
_MOST_SET_ASIDE = 20


class Draft(msgspec.Struct, omit_defaults=True):
    text: str = ""  # the line in the prompt
    held: str = ""  # writing that gave way to another line, and comes back once that one is entered
    aside: list[str] = []  # writing that was wiped out, which the history keys bring back

    def set_aside(self, text: str) -> None:
        self.aside = [*(other for other in self.aside if other != text), text][-_MOST_SET_ASIDE:]


class Drafts:
    """One campaign's draft, and its file."""

    def __init__(self, home: Home, campaign: str) -> None:
        self.path = home.drafts / f"{campaign}.json"
        self.draft = _read(self.path, Draft)
        self._saved = msgspec.json.encode(self.draft)

    def save(self) -> bool:
        """False if the disk wouldn't take it."""
        encoded = msgspec.json.encode(self.draft)
        if encoded != self._saved and _write(self.path, encoded):
            self._saved = encoded
        return encoded == self._saved


class Settings(msgspec.Struct):
    theme: str = "dark"
    fold_dice: bool = False
    campaign: str = ""
    left: int = 0  # when that campaign was last open, in nanoseconds

    @classmethod
    def read(cls, home: Home) -> "Settings":
        return _read(home.settings, cls)

    def save(self, home: Home) -> None:
        _write(home.settings, msgspec.json.format(msgspec.json.encode(self)))

    def remember(self, home: Home, campaign: str) -> None:
        self.campaign, self.left = campaign, time.time_ns()
        self.save(home)

    def last_campaign(self, home: Home) -> str | None:
        """The one last open here, unless another has been written to since."""
        paths = home.campaigns()
        if not paths:
            return None
        if paths[0].stat().st_mtime_ns <= self.left and self.campaign in (path.stem for path in paths):
            return self.campaign
        return paths[0].stem


def _read(path: Path, kind: type[S]) -> S:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=kind)
    except (OSError, ValueError):
        return kind()


def _write(path: Path, encoded: bytes) -> bool:
    spare = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        spare.write_bytes(encoded)
        spare.replace(path)
    except OSError:
        return False
    return True
