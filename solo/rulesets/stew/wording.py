"""This game's own words, varied."""

from solo.referee.content import bundled
from solo.referee.fights.wording import fresh
from solo.referee.game import Game
from solo.rulesets.stew.abilities import DATA
from solo.words import capital


def phrase(game: Game, moment: str, **names: str) -> str:
    return capital(fresh(game, bundled(DATA / "wording.toml")["phrases"][moment]).format(**names))
