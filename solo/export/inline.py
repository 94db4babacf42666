"""A run of text, and all that is more than text in it: the player's emphasis and the names they tagged."""

import re
import string
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from solo.story.prose import INLINE
from solo.story.tags import Tag, find_tags
from solo.words import printable

_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RUN = re.compile(r"\*+|_+")


class Mark(NamedTuple):
    """Where emphasis starts or stops."""

    at: int
    run: str  # as typed: one sign for emphasis, two for strong, three for both
    opens: bool


class Name(NamedTuple):
    start: int
    end: int
    key: str  # the person or place, as `outline.key` spells it


class Words(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()
    names: tuple[Name, ...] = ()

    def pieces(self) -> Iterator[str | Mark | Name]:
        at = 0
        special: list[Mark | Name] = [*self.marks, *self.names]
        for piece in sorted(special, key=lambda piece: piece[0]):
            yield self.text[at : piece[0]]
            yield piece
            at = piece.end if isinstance(piece, Name) else piece.at + len(piece.run)
        yield self.text[at:]

    @property
    def bare(self) -> str:
        """Without the signs for emphasis."""
        kept = (p for p in self.pieces() if not isinstance(p, Mark))
        return "".join(p if isinstance(p, str) else self.text[p.start : p.end] for p in kept)


def paragraphs(text: str) -> list[str]:
    """Split at blank lines, with no control characters, and no space at either end of a line."""
    if text.isprintable():
        return [text.strip()] if text.strip() else []
    lines = printable(_BREAK.sub("\n", text)).split("\n")
    return [part for part in re.split("\n\n+", "\n".join(map(str.strip, lines)).strip()) if part]


def one_line(text: str) -> str:
    return " ".join(paragraphs(text)).replace("\n", " ")


def with_rolls(text: str, total: Callable[[str], str | None]) -> str:
    """Each [[2d6]] that was rolled gives way to what it came to."""
    return INLINE.sub(lambda found: total(found[1]) or found[0], text)


def written(paragraph: str, key: Callable[[Tag], str] | None = None) -> Words:
    """The player's own paragraph. Given `key`, which says who a tag means, tags read as plain names."""
    text, at, names = "", 0, []
    for tag in find_tags(paragraph) if key else []:
        text += paragraph[at : tag.start]
        names.append(Name(len(text), len(text) + len(tag.reading), key(tag) if key else ""))
        text, at = text + tag.reading, tag.end
    text += paragraph[at:]
    return Words(text, _emphasis(text, names), tuple(names))


def _emphasis(text: str, names: list[Name]) -> tuple[Mark, ...]:
    """Only signs that hug whole words count, so 2*3*4 and snake_case are text."""
    if "*" not in text and "_" not in text:
        return ()
    named = {at for name in names for at in range(name.start, name.end)}
    marks: list[Mark] = []
    waiting: dict[str, int] = {}
    for found in _RUN.finditer(text):
        run, (start, end) = found[0], found.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if len(run) > 3 or before == "\\" or not named.isdisjoint(range(start, end)):
            continue
        if run in waiting and not before.isspace() and _ends_a_word(after):
            opened = waiting[run]
            waiting = {other: at for other, at in waiting.items() if at < opened}
            if any(letter.isalnum() for letter in text[opened:start]):
                marks = [mark for mark in marks if mark.at < opened or len(run) < 3]
                marks += [Mark(opened, run, True), Mark(start, run, False)]
        elif not after.isspace() and _ends_a_word(before):
            waiting[run] = start
    return tuple(sorted(marks))


def _ends_a_word(letter: str) -> bool:
    return letter.isspace() or letter in string.punctuation or unicodedata.category(letter)[0] == "P"
