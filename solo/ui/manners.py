"""What both interactive front ends say and do alike."""

from collections.abc import Sequence

from solo.core.glance import Suggestion
from solo.errors import Refusal
from solo.words import printable

HISTORY = 500
MOST_SUGGESTIONS = 9
# Shorter than this, wiped text is quicker to type again than to find in the history.
_WORTH_KEEPING = 8


def numbered(text: str, suggestions: Sequence[Suggestion]) -> Suggestion | None:
    """The suggestion that a bare number stands for."""
    return {str(n): offer for n, offer in enumerate(suggestions[:MOST_SUGGESTIONS], 1)}.get(text.strip())


def caption(suggestion: Suggestion) -> str:
    """A suggestion shows its line, which teaches the command. A choice has only its label to tell it by."""
    return (
        suggestion.label if suggestion.line.startswith("/choose ") and suggestion.label else suggestion.line
    )


def round_the_key(hint: str) -> tuple[str, str]:
    """The hint for prose that could be acted on, as the words before and after the key that does it."""
    return "Prose. ", " " + hint.replace("Prose. As ", "takes it as ", 1)


def typed(text: str) -> str:
    """Pasted or recalled text, as a prompt can safely hold it."""
    return printable(text.replace("\r\n", "\n").replace("\r", "\n"))


def is_wipe(before: str, after: str) -> bool:
    """Whether a change took away enough writing to earn it a place in the history. One word of many isn't."""
    return len(before) - len(after) >= (2 * _WORTH_KEEPING if after else _WORTH_KEEPING)


def apology(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    return f"Something went wrong inside solo ({type(error).__name__}: {error}). Your writing is kept."
