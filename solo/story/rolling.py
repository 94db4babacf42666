"""Plain dice at the prompt, and their odds."""

from solo.core.play import Play
from solo.dice.roller import Roll


def show_roll(play: Play, roll: Roll) -> None:
    play.say(str(roll.total), roll.shown)
