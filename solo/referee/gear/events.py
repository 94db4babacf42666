"""What gear tells and asks the parts above it."""

from dataclasses import dataclass, field

from solo.referee.items import Item
from solo.referee.members import Member


@dataclass
class Looting:
    """The party is about to pick up what lies here: the moment to lay out what a room holds, or to refuse."""


@dataclass
class Looted:
    items: list[Item]
    coins: int


@dataclass
class Trading:
    """Asks whether anyone here will buy and sell. A town always will."""

    open: bool = False
    who: str = ""
    markup: int = 1  # prices are multiplied by it


@dataclass
class Using:
    """A plain tool is put to use. Whoever gives it an effect says so, and sets `handled`."""

    member: Member
    item: Item
    target: str
    handled: bool = False


@dataclass
class Digging:
    """The hours have been spent, and this much has been moved."""

    member: Member
    ground: str  # earth or rock
    cubic_feet: int
    handled: bool = False


@dataclass
class Claiming:
    """Asks who has first claim on something found, as a caster has on a scroll."""

    item: Item
    members: list[Member] = field(default_factory=list)


@dataclass
class Bearing:
    """Asks how much more can be carried above ground by others, such as hirelings."""

    stone: int = 0


@dataclass
class Naming:
    """Asks for the item that a name means, when the catalogue has none: "scroll of sleep"."""

    name: str
    item: Item | None = None


@dataclass
class Traded:
    """Something has been bought or sold, and told of."""

    item: Item
    coins: int
    bought: bool


@dataclass
class Busied:
    """A member has just done something that, in a fight, is their action for the round."""

    member: Member
