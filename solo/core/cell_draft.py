"""The cell being written: a draft of the state, the dice, and all that is to be shown and logged."""

from typing import Any

from solo.core.blocks import Block
from solo.core.cell import Kind
from solo.core.changes import Change
from solo.core.choice import Choice
from solo.core.quick_result import Result
from solo.core.state import Draft, State
from solo.dice.roller import Roller


class CellDraft(Draft):
    def __init__(self, state: State, dice: Roller, number: int) -> None:
        super().__init__(state)
        self.dice = dice
        self.number = number
        self.kind: Kind = "command"
        self.command = ""  # the name of the command that the line comes to
        self.target = ""  # the id of the cell that this one acts on
        self.replayed: list[Change] | None = None  # an undo's or a redo's changes, in place of the draft's
        self.blocks: list[Block] = []
        self.outcome: str | None = None
        self.data: dict[str, Any] = {}
        self.who: list[str] = []
        self.tags: list[str] = []

    def show(self, *blocks: Block) -> None:
        self.blocks += blocks

    def conclude(self, result: Result) -> None:
        self.show(*(block for said in result.said for block in said.blocks()))
        self.outcome, self.data = result.outcome, result.data

    @property
    def choice(self) -> Choice | None:
        """The choice that /choose would answer."""
        return min(self.all(Choice), key=lambda choice: not choice.blocking, default=None)
