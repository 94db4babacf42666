"""Bytes to text, however the file was saved."""

from pathlib import Path

from solo.errors import Refusal
from solo.tables.model import MAX_FILE_BYTES


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Given every code page, a few accents in a short file are taken for some other alphabet.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=100).best()
    if best is None:
        raise Refusal("It isn't text in an encoding that can be read. Save it as UTF-8.")
    return str(best)


def read_text(path: str | Path) -> str:
    """A file's text, with its line ends as they were saved."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise Refusal(f"A file is at most {MAX_FILE_BYTES // 10**6} MB. Split it into smaller ones.")
        return decode(data)
    except OSError as error:
        cause = "It is a folder" if Path(path).is_dir() else error.strerror
        raise Refusal(f"Can't read {path}. {cause}. Check the path.") from error
    except Refusal as refusal:
        raise Refusal(f"Can't read {path}. {refusal}") from refusal
