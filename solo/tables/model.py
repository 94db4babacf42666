"""A table, whatever file it came from, and the braces in its text that roll dice and other tables."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solo.dice.notation import is_dice

MAX_FILE_BYTES = 10_000_000
MAX_LINES = 200_000
MAX_ROWS = 50_000
MAX_ROW_LENGTH = 10_000
MAX_FILE_NESTING = 64
MAX_AGAIN = 20

# Four braces stand for two, so the escapes are tried first.
BRACES = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff]")


class Row(NamedTuple):
    low: int
    high: int
    text: str
    again: int = 0  # "roll twice" is 2

    @property
    def key(self) -> str:
        return written_range(self.low, self.high)


class Table(NamedTuple):
    """A table has dice and rows. A generator has parts and a text instead."""

    name: str
    dice: str = ""
    rows: Sequence[Row] = ()
    about: str = ""
    aliases: Sequence[str] = ()  # other exact names, such as the ids that links use
    parts: Sequence[tuple[str, str]] = ()
    text: str = ""
    is_column: bool = False  # one column of the table before it


class Contents(NamedTuple):
    """All that one file holds."""

    tables: list[Table]
    warnings: list[str]


class Link(NamedTuple):
    """`{Target}`, or `{Target|words}` with the words to show if there is no such table."""

    target: str
    words: str

    @classmethod
    def read(cls, inside: str) -> "Link":
        target, _, words = inside.partition("|")
        return cls(target.strip(), words.strip() or target.strip())


def links(text: str) -> Iterator[Link]:
    """The tables that a text rolls."""
    for found in BRACES.finditer(text):
        if found[1] and not is_dice(found[1]):
            yield Link.read(found[1])


def literal(text: str) -> str:
    """Text from another format, whose braces roll nothing."""
    return text.replace("{", "{{").replace("}", "}}")


def linked(target: str, words: str = "") -> str:
    target, words = safe_name(target), safe_name(words)
    return f"{{{target}|{words}}}" if words and words != target else f"{{{target}}}"


def readable(text: str) -> str:
    """A row's text for reading without rolling it."""
    return BRACES.sub(lambda found: f"{{{Link.read(found[1]).words}}}" if found[1] else found[0][0], text)


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def safe_name(name: str) -> str:
    """A name that can stand between braces."""
    return " ".join(without_controls(name).translate(str.maketrans("{}|", "()/")).split())


def folded(name: str) -> str:
    """A name without the letter case, accents and separators that people type differently."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.replace("’", "'"))
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def written_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"
