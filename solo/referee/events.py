"""What the parts of the referee, and the game in play, tell and ask one another."""

from dataclasses import dataclass, field

from solo.referee.campaign import Realm
from solo.referee.effects import Creature
from solo.referee.members import Member


@dataclass
class Opened:
    """A new campaign has its party, if it is to have one."""


@dataclass
class Joined:
    """A new character has a sheet and a purse, and needs spells and, if `gear`, a starting kit."""

    member: Member
    gear: bool


@dataclass
class Hurt:
    """Hit points have come off. For a member, the game's rule for 0 HP is yet to run."""

    creature: Creature
    damage: int
    lost: int  # no more than they had
    cause: str
    kind: str


@dataclass
class Died:
    member: Member


@dataclass
class Retired:
    member: Member


@dataclass
class Levelled:
    member: Member


@dataclass
class TimePassed:
    seconds: int
    midnights: int


@dataclass
class TurnSpent:
    """The party spent ten minutes, as on binding wounds. Underground, the event die follows."""

    doing: str


@dataclass
class Arrived:
    """Whereabouts now holds the new place."""

    left: Realm


@dataclass
class Rested:
    """The party has slept, or more. Hit points are already seen to; spells and the like come back now."""

    kind: str  # "camp" (a night out of doors), "night" (in a safe bed), "day" or "week"


@dataclass
class Settling:
    """A line that used the rules has run: time to notice that a fight is over, or no one is left."""


@dataclass
class Gathering:
    """Asks who is here besides the party, and whether they threaten it."""

    others: list[Creature] = field(default_factory=list)
    fighting: bool = False
    threat: str = ""  # if the party isn't free, a sentence on why not and what to type
