"""Where files live: the player's home folder, the disposable caches and the bundled oracles."""

import os
import unicodedata
from pathlib import Path

from solo.errors import Refusal, did_you_mean

MAX_NAME = 80
# Names must be legal files on Windows too, since a campaign is often copied between machines.
RESERVED_NAMES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10)),
}
_AS_DASH = str.maketrans(dict.fromkeys('<>:"|?*', "-"))


def bundled_oracles() -> Path:
    """The oracles packed in a wheel, or else the checkout's own folder."""
    package = Path(__file__).parent
    packed = package / "_oracles"
    return packed if packed.is_dir() else package.parent / "oracles"


def cache_folder() -> Path:
    """Everything here can be deleted at any time, and is rebuilt."""
    if chosen := os.environ.get("SOLO_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("solo", appauthor=False)


class Home:
    """The player's folder: `--home`, else SOLO_HOME, else the user's data folder."""

    def __init__(self, root: str | Path | None = None) -> None:
        root = root or os.environ.get("SOLO_HOME")
        if not root:
            from platformdirs import user_data_path

            root = user_data_path("solo", appauthor=False)
        self.root = Path(root).expanduser().absolute()
        self.journals = self.root / "journals"
        self.oracles = self.root / "oracles"
        self.exports = self.root / "exports"
        self.drafts = self.root / "drafts"
        self.settings = self.root / "settings.json"

    def campaigns(self) -> list[Path]:
        """Every campaign file, the most recently written first."""
        return sorted(self.journals.glob("*.jsonl"), key=lambda path: -path.stat().st_mtime_ns)

    def journal(self, name: str) -> Path:
        """The file for a campaign of this name, whether or not it exists. Letter case doesn't matter."""
        stem = _file_stem(name)
        exact = self.journals / f"{stem}.jsonl"
        if exact.exists():
            return exact
        return next((path for path in self.campaigns() if _folded(path.stem) == _folded(stem)), exact)

    def existing_journal(self, name: str) -> Path:
        path = self.journal(name)
        if not path.is_file():
            near = did_you_mean(name, (other.stem for other in self.campaigns()))
            raise Refusal(
                f'There is no campaign called "{name}".{near} '
                f'See them with `solo list`, or start it with `solo new "{name}"`.'
            )
        return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _file_stem(name: str) -> str:
    stem = name.strip().removesuffix(".jsonl")
    advice = 'Use a plain name, such as "The Salt Barrow".'
    if "/" in stem or "\\" in stem or stem.startswith("."):
        raise Refusal(f"A campaign's name can't hold a slash or start with a dot. {advice}")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in stem):
        raise Refusal(f"A campaign's name can't hold control characters. {advice}")
    if not stem or len(stem) > MAX_NAME or len(stem.encode()) > 200:
        raise Refusal(f"A campaign's name is 1 to {MAX_NAME} letters long. {advice}")
    if stem.casefold() in RESERVED_NAMES:
        raise Refusal(f'Windows keeps the name "{stem}" for itself. {advice}')
    return stem.translate(_AS_DASH)
