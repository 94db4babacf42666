"""The facts that a campaign opens with, where its party is, and what time it is."""

from typing import Literal

from solo.core.state import Entity

ROUND, MINUTE, TURN, HOUR, DAY = 10, 60, 600, 3600, 86400

Realm = Literal["town", "road", "dungeon"]


class Campaign(Entity):
    KIND = "campaign"
    title: str = ""
    rules: str = ""


class World(Entity):
    """What is yet to be found follows from this seed, so undoing and looking again finds the same thing."""

    KIND = "sealed-world"
    seed: str = ""


class Whereabouts(Entity):
    KIND = "whereabouts"
    realm: Realm = "town"
    name: str = "town"  # reads after "in": "Marrow Ford", "the Salt Barrow", "the hills"
    spot: str = "town"  # a stable key for the very room or place, under which things left there are kept
    terrain: str = ""  # a habitat in the bestiary
    depth: int = 0  # the dungeon floor


class Calendar(Entity):
    KIND = "calendar"
    seconds: int = 8 * HOUR  # since the midnight that begins day 1

    @property
    def day(self) -> int:
        return self.seconds // DAY + 1

    def __str__(self) -> str:
        return f"Day {self.day}, {self.seconds % DAY // HOUR:02}:{self.seconds % HOUR // MINUTE:02}"
