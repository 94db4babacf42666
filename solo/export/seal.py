"""An export's last line is a checksum of the rest: how a later one knows that it may take its place."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Literal

_SEAL = re.compile(rb"Exported by solo, checksum ([0-9a-f]{16})")
_TAIL = 2**20  # a seal further than this from the end of a file isn't looked for

IN_MARKDOWN = "\n[//]: # (SEAL)\n"
IN_HTML = "<!-- SEAL -->\n"
IN_JSON = '"seal": "SEAL"}}}\n'

Standing = Literal["untouched", "edited", "foreign"]


def _letters(data: bytes) -> bytes:
    """An editor or Git may change line ends and trailing space, and the export is still the same."""
    return data.translate(None, b" \t\r\n")


def sealed(pieces: Iterable[str], last_line: str, name: str = "") -> Iterator[str]:
    """With a `name`, the seal holds only for a file of that name, and not for a copy of it."""
    digest = sha256(name.encode())
    for piece in pieces:
        digest.update(_letters(piece.encode()))
        yield piece
    digest.update(_letters(last_line.partition("SEAL")[0].encode()))
    yield last_line.replace("SEAL", f"Exported by solo, checksum {digest.hexdigest()[:16]}")


def standing(path: Path, name: str = "") -> Standing:
    with path.open("rb") as file:
        start = file.seek(max(0, path.stat().st_size - _TAIL))
        tail = file.read()
        if not (seals := list(_SEAL.finditer(tail))):
            return "foreign"
        seal = seals[-1]
        file.seek(0)
        left = start + seal.start() - file.seek(3 if file.read(3) == b"\xef\xbb\xbf" else 0)
        digest = sha256(name.encode())
        while left > 0 and (chunk := file.read(min(left, _TAIL))):
            digest.update(_letters(chunk))
            left -= len(chunk)
    endings = [_letters(line.partition("SEAL")[2].encode()) for line in (IN_MARKDOWN, IN_HTML, IN_JSON)]
    whole = digest.hexdigest()[:16].encode() == seal[1] and _letters(tail[seal.end() :]) in endings
    return "untouched" if whole else "edited"
