"""Plain dice at the prompt, and their odds."""

from typing import Annotated

from solo.core.arguments import NO_EDGE, Edge, text
from solo.core.declare import command
from solo.core.play import Play
from solo.dice.notation import parse
from solo.errors import Refusal
from solo.story import results

Dice = Annotated[str, text("DICE")]

# The hint line works out a chance on every key, so only for rolls this small.
_QUICK_FACES = 400


@command("roll", "Dice, oracle", aliases=("r",), use="story")
def roll(play: Play, dice: Dice, *, edge: Edge = NO_EDGE) -> None:
    """Roll dice.

    Words after a roll label it, and a line can hold several. --mod, --adv and --dis change the first.
    In prose, [[2d6]] rolls too.

    /roll 2d6+1
    /roll 1d20+3>=15 to hit, 1d8 damage
    /roll 4d6kh3
    """
    line = results.with_edge(dice, edge.mod, edge.adv, edge.dis)
    if play.mode == "preview":
        play.foresee(", ".join(dice for dice, _ in line), _quick_chance(line[0][0]))
    play.conclude(results.roll(play.dice, line))


@command("odds", "Dice, oracle", use="view")
def odds(play: Play, dice: Dice, *, edge: Edge = NO_EDGE) -> None:
    """Show the exact odds of a roll, without rolling it.

    /odds 2d6
    /odds 1d20+3>=18
    """
    play.conclude(results.odds(results.with_edge(dice, edge.mod, edge.adv, edge.dis)))


def _quick_chance(dice: str) -> float | None:
    from solo.dice.odds import chance

    expression = parse(dice)
    if not expression.comparison or sum(pool.dice * pool.high for pool in expression.pools) > _QUICK_FACES:
        return None
    try:
        return chance(dice)
    except Refusal:
        return None  # Too much to count is no reason not to roll.
