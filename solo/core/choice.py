"""A decision left to the player, held in the state as plain data so that it survives quitting."""

from typing import Any

from solo.core.state import Entity, Record


class Option(Record):
    """Choosing it runs `line` if it has one, and hands `key` to the choice's handler if that has one."""

    label: str
    key: str = ""
    line: str = ""


class Choice(Entity):
    """While a blocking choice waits, so do the rules. Any other lapses when the game moves on."""

    KIND = "choice"
    question: str
    options: list[Option]
    handler: str = ""
    data: dict[str, Any] = {}
    blocking: bool = True
