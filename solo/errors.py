"""The errors a player can meet. Each message names the cause and says what to type next."""

from collections.abc import Iterable


class Refusal(Exception):
    """The line, file or argument can't be taken. Nothing has changed."""


def did_you_mean(word: str, known: Iterable[str], prefix: str = "") -> str:
    """A sentence, with a leading space, offering the nearest known words; empty if none is near."""
    from difflib import get_close_matches

    spelling = {name.casefold(): name for name in known}
    typed = word.casefold()[:60]
    near = [name for name in spelling if typed and name.startswith(typed)][:3]
    near = near or get_close_matches(typed, spelling, n=2, cutoff=0.65)
    return f" Did you mean {' or '.join(prefix + spelling[name] for name in near)}?" if near else ""
