"""What magic asks of the place that the party is in."""

from dataclasses import dataclass

from solo.referee.members import Member


@dataclass
class Working:
    """Whoever can answer does it, says what happens, and sets `done`.

    open: a stuck or locked door. hold: a door, shut. traps, secrets: reveal those here.
    map: reveal the floor. treasure: which way it lies.
    listen: what is behind the doors. escape: take the party to town.
    """

    what: str
    user: Member
    amount: int = 0
    target: str = ""  # as typed, such as "north"
    done: bool = False
