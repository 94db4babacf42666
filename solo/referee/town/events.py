"""What the town tells the game in play."""

from dataclasses import dataclass

from solo.referee.members import Member


@dataclass
class Caroused:
    """The coins are paid and any XP is given."""

    members: list[Member]
    coins: int


@dataclass
class Donated:
    members: list[Member]
    coins: int


@dataclass
class WentHungry:
    member: Member
    days: int  # in a row


@dataclass
class CameHome:
    """The party is back in town. Arrived has been emitted too."""

    days: int  # whole days away
    fallen: list[str]  # the names of those who died on the way
