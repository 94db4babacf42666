"""Effects: the one way in which spells, items, abilities and injuries alter rolls."""

from collections.abc import Callable

from solo.core.play import Play
from solo.core.state import Entity, Record


class Effect(Record):
    """Bonuses add to rolls and figures; flags switch a rule on.

    Bonuses that every game reads: ac, attack, melee, missile, damage, initiative, save, save:AGAINST, check,
    a task's name (force, listen…), reaction, cast, load, and light (how many people it lights).
    Flags: adv:KEY and dis:KEY for any of those rolls or for "all", adv:attacked and dis:attacked, helpless,
    darkvision, invisible, resist:WHAT, immune:WHAT, and quiet (not worth showing).
    A game or a rule may add its own.
    """

    name: str
    bonuses: dict[str, int] = {}
    flags: list[str] = []
    until: int | None = None  # by the calendar, in seconds
    ends: str = ""  # or at a named moment: "hurt", "attack", "fight", "night" or "week"


class Creature(Entity, kw_only=True):
    """Anyone who can be hurt: a member of the party, or a foe."""

    name: str
    hp: int
    max_hp: int
    effects: list[Effect] = []

    def fields(self, play: Play) -> dict[str, Callable[[str], None]]:
        """What /set can change on a foe besides hit points."""
        return {}

    def affect(self, effect: Effect) -> None:
        """The same effect twice doesn't add up: the newer replaces the older."""
        self.lift(effect.name)
        self.effects.append(effect)

    def lift(self, name: str) -> None:
        self.effects = [effect for effect in self.effects if effect.name != name]

    def end_effects(self, moment: str) -> list[Effect]:
        ended = [effect for effect in self.effects if effect.ends == moment]
        self.effects = [effect for effect in self.effects if effect.ends != moment]
        return ended
