"""An item, as it is carried. It is copied whole from the data files, so a campaign stands alone."""

from solo.core.state import Record
from solo.referee.effects import Effect


class Item(Record):
    name: str
    kind: str = "gear"  # weapon, armour, shield, helm, light, food, treasure, key, scroll, potion…
    count: int = 1
    price: int = 0  # for treasure, what one is worth
    tags: list[str] = []  # two-handed, thrown, missile, bulky, tiny, magic…
    equipped: bool = False
    damage: str = ""
    damage_type: str = ""  # slashing, piercing or bludgeoning
    ac: int = 0  # what it adds to an unarmoured 10
    effect: Effect | None = None  # while it is equipped
    about: str = ""
