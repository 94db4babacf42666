"""What a story command works with: a play, and the player's tables."""

from typing import TYPE_CHECKING

from solo.core.play import Play
from solo.paths import Home

if TYPE_CHECKING:
    from solo.tables.library import Library


class Telling(Play):
    home: Home
    _library: "Library | None" = None

    @property
    def library(self) -> "Library":
        """Opened afresh for each line, so a table dropped in the folder can be rolled at once."""
        from solo.tables.library import Library

        self._library = self._library or Library(self.home)
        return self._library

    def flavour(self, table: str) -> str:
        """A row of a table or a generator's result, for the referee's own use. No roll is recorded."""
        return self.library.pick(table, self.random)
