"""Plain dice at the prompt, and their odds."""

import re
from typing import Annotated

from solo.core.arguments import NO_EDGE, Edge, text
from solo.core.blocks import Picture
from solo.core.declare import command
from solo.core.play import Play
from solo.dice.line import split_line
from solo.dice.notation import parse
from solo.dice.roller import Roll
from solo.errors import Refusal
from solo.words import capital

Dice = Annotated[str, text("DICE")]

_ONE_DIE = re.compile(r"(?i)1?d(\d+)(?![\d!kdr])")
_COMPARISON = re.compile(r"\s*(?:!=|[<>=≥≤≠])|$")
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
    first, *others = split_line(dice)
    line = [(_with_edge(first[0], edge), first[1]), *others]
    play.foresee(", ".join(dice for dice, _ in line), _quick_chance(line[0][0]))
    rolls = [play.roll(dice)._replace(label=label) for dice, label in line]
    for rolled in rolls:
        show_roll(play, rolled)
    if rolls[0].success is not None:
        play.outcome = "success" if rolls[0].success else "failure"
    play.data = {"total": rolls[0].total}


@command("odds", "Dice, oracle", use="view")
def odds(play: Play, dice: Dice, *, edge: Edge = NO_EDGE) -> None:
    """Show the exact odds of a roll, without rolling it.

    /odds 2d6
    /odds 1d20+3>=18
    """
    from solo.dice.odds import describe

    first = split_line(dice)[0][0]
    edged = _with_edge(first, edge)
    play.foresee(edged, _quick_chance(edged))
    lines, play.data = describe(dice.replace(first, edged, 1))
    play.say(lines[0])
    if lines[1:]:
        play.show(Picture(lines[1:], alt="The chance of each total."))


def show_roll(play: Play, roll: Roll) -> None:
    result = f"{capital(roll.label)}: {roll.total}" if roll.label else str(roll.total)
    if roll.success is None:
        play.say(result, roll.shown)
    else:
        shown, _, verdict = roll.shown.rpartition(", ")
        play.say(f"{result}, {verdict}", shown, "good" if roll.success else "bad")


def _with_edge(dice: str, edge: Edge) -> str:
    if edge.adv != edge.dis:
        if not (die := _ONE_DIE.match(dice)):
            raise Refusal("--adv and --dis need a roll that starts with one die. Type it like 1d20+3 --adv.")
        dice = Edge(0, edge.adv, edge.dis).dice(int(die[1])) + dice[die.end() :]
    return _COMPARISON.sub(lambda sign: f"{edge.mod:+}{sign[0]}", dice, count=1) if edge.mod else dice


def _quick_chance(dice: str) -> float | None:
    from solo.dice.odds import chance

    expression = parse(dice)
    if not expression.comparison or sum(pool.dice * pool.high for pool in expression.pools) > _QUICK_FACES:
        return None
    try:
        return chance(dice)
    except Refusal:
        return None  # Too much to count is no reason not to roll.
