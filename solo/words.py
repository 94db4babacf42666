"""English for game text (articles, plurals, lists), matching typed names, and making text safe to show."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, AnyStr, TypeVar, cast

from solo.errors import Refusal, did_you_mean

T = TypeVar("T")

# Control characters but tab and newline, the overrides that reverse a line, and lone surrogates.
_UNSHOWN = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# ECMA-48: control sequences such as colours, commands such as links and titles, and character sets.
_TERMINAL_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-B])"
_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_IRREGULAR = {"staff": "staves", "knife": "knives", "thief": "thieves", "wolf": "wolves", "elf": "elves"}
_IRREGULAR |= {"dwarf": "dwarves", "man": "men", "woman": "women", "foot": "feet", "tooth": "teeth"}
_IRREGULAR |= {"person": "people", "die": "dice", "mouse": "mice", "child": "children", "loaf": "loaves"}
_IRREGULAR |= {"homunculus": "homunculi", "fungus": "fungi", "cyclops": "cyclopes", "ox": "oxen"}
_IRREGULAR |= {"goose": "geese", "louse": "lice", "hoof": "hooves", "sheep": "sheep", "deer": "deer"}
# These patterns are compiled on first use, since a quick roll needs none of them.
_VOWEL_SOUND = r"(?i)(?!uni(?![dmn])|u[bkrst][aeiou]|eu|onc?e\b|ewe)[aeiou]|hour|hono|honest|heir"
# These keep their plural at the end of a longer word: werewolves, half-elves, swordsmen.
_COMPOUND = (
    r"(?:wolf|staff|knife|thief|dwarf|loaf|woman|(?<=-)elf|(?<!hu)(?<!sha)(?<!talis)(?<!cai)(?<!ro)man)$"
)
# What follows the noun itself: "potion of healing", "bell without a clapper", "sword +1".
_AFTER_THE_NOUN = r" (?:of|in|on|with|without|from) | [+-]\d| \(|-at-"


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(self.pattern, self._flags), name))
        return found


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> "re.Pattern[AnyStr]":
    """Compiled when one of its methods is first used, for a module that loads before the first answer."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))


_ACCENTS = lazy_pattern("[\u0300-\u036f]")


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    # Compiling the pattern takes a twentieth of a quick roll, and most text has no need of it.
    return text if text.replace("\n", "").isprintable() else re.sub(_UNSHOWN, "", text)


def without_terminal_codes(text: str) -> str:
    """Text copied from a terminal, without the whole of each colour code, link or title in it."""
    return re.sub(_TERMINAL_CODE, "", text) if "\x1b" in text else text


def a(noun: str) -> str:
    """ "a goblin", "an orc"."""
    return f"{'an' if re.match(_VOWEL_SOUND, noun) else 'a'} {noun}"


@lru_cache(maxsize=4096)
def plural(noun: str) -> str:
    """ "torches", "potions of healing"."""
    cut = after.start() if (after := re.search(_AFTER_THE_NOUN, noun)) else len(noun)
    head, tail = noun[:cut], noun[cut:]
    start, space, last = head.rpartition(" ")
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif ending := re.search(_COMPOUND, last):
        last = last[: ending.start()] + _IRREGULAR[ending[0]]
    elif re.search(r"(ss|us|x|z|ch|sh)$", last):
        last += "es"
    elif re.search(r"[^aeiou]y$", last):
        last = last[:-1] + "ies"
    elif not last.endswith("s"):
        last += "s"
    return start + space + last + tail


def counted(number: int, noun: str, many: str = "") -> str:
    """In figures, for bookkeeping: "1 coin", "1,200 coins"."""
    return f"{number:,} {noun if number == 1 else many or plural(noun)}"


def some(number: int, noun: str, many: str = "") -> str:
    """In words, for narration: "a goblin", "four goblins"."""
    if number == 1:
        return a(noun)
    return f"{_NUMBERS[number] if 0 <= number < len(_NUMBERS) else number} {many or plural(noun)}"


def listed(things: Iterable[str], joint: str = "and") -> str:
    """ "Brand, Hild and Osric"."""
    *most, last = list(things) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(words: str) -> str:
    """With a capital and a stop, unless it is empty."""
    words = capital(words.strip())
    return words if not words or words.rstrip("\"'”’)")[-1:] in ".!?…" else f"{words}."


def caseless(text: str) -> str:
    """Without case, accents or curly apostrophes."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")))
    return text.casefold()


def folded(name: str) -> str:
    """A name as it is compared: without case, accents, curly apostrophes or extra spaces."""
    return " ".join((name.lower() if name.isascii() else caseless(name)).split())


@lru_cache(maxsize=2**13)
def _name_and_plural(name: str) -> str:
    return f"{folded(name)}\n{plural(folded(name))}"


def matching(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """The things that a typed name fits best: whole, then plural, then some whole words, then a beginning."""
    want = folded(typed)
    named = [(forms, thing) for thing in things if want in (forms := _name_and_plural(name(thing)))]
    tests: list[Callable[[str, str], bool]] = [
        lambda one, many: one == want,
        lambda one, many: many == want,
        lambda one, many: f" {want} " in f" {one} " or f" {want} " in f" {many} ",
        lambda one, many: one.startswith(want),
    ]
    for test in tests if want else []:
        if found := [thing for forms, thing in named if test(*forms.split("\n"))]:
            return found
    return []


def find(typed: str, things: Iterable[T], what: str, advice: str = "", name: Callable[[T], str] = str) -> T:
    """The one thing that a typed name means, or a refusal which says there is no such `what`."""
    things = list(things)
    found = matching(typed, things, name)
    names = list(dict.fromkeys(name(thing) for thing in found))
    if len(names) > 1:
        return _exactly(typed, found, name, names)
    if not found:
        near = did_you_mean(typed, map(name, things))
        raise Refusal(f'There is no {what} called "{typed[:80]}".{near} {advice}'.strip())
    return found[0]


def _exactly(typed: str, found: list[T], name: Callable[[T], str], names: list[str]) -> T:
    if typed in names:
        return next(thing for thing in found if name(thing) == typed)
    raise Refusal(f'"{typed}" could be {listed(names[:6], "or")}. Type more of the name.')
