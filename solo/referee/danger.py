"""How much opposition the referee sets against a party."""

from solo.referee.game import Game
from solo.story.house_rules import house_rule

DANGER = house_rule(
    __name__, "danger", ("standard", "gentle", "grim"), "How many monsters appear, and how much they guard."
)
_SCALE = {"gentle": 0.6, "standard": 1.0, "grim": 1.5}


def peril(game: Game) -> float:
    """The danger house rule as a multiplier."""
    return _SCALE[DANGER.value(game)]


def strength(game: Game) -> float:
    """The hit dice of foes that would give this party an even fight, scaled by the house rule."""
    return max(1, sum(member.level for member in game.party)) * game.rules.might * peril(game)
