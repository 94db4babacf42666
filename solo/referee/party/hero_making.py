"""Making one hero, from whatever the player has said of them."""

import re
from abc import ABC, abstractmethod
from typing import Annotated, ClassVar

from solo.core.arguments import text
from solo.core.declare import command
from solo.referee.game import HERO, Facet, Game
from solo.referee.model.hero_design import HeroDesign
from solo.referee.model.members import Member, Party
from solo.referee.model.narrator import NARRATION
from solo.referee.party.identity import one_line_of, read_pronouns, set_goal, short_form
from solo.story.house_rules import HouseRules
from solo.words import a, capital, find, folded, lazy_pattern

# "A burn on one cheek", but not "A tall man".
_A_FEATURE = lazy_pattern(r"an? (?!(?:\w+ )*(?:man|woman|girl|boy|lad|lass|fellow|youth|child)\b)[^.]+")
_PERSONS = {"i": "first", "me": "first", "1st": "first", "you": "second", "2nd": "second", "3rd": "third"}


class HeroMaking(Facet, ABC):
    least_hp: ClassVar[int] = 1

    @abstractmethod
    def create(self, game: Game, name: str, calling: str) -> Member:
        """A hardy, equipped character of level 1. Either may be empty, and the calling is as typed."""


def _sentence(words: str) -> str:
    return capital(words if words.endswith((".", "!", "?", "…")) else f"{words}.")


def make_hero(game: Game, design: HeroDesign) -> Member:
    """Makes and introduces the hero. One whom the player names gets no past or goal but the player's."""
    pronouns = read_pronouns(design.pronouns) if design.pronouns.strip() else ""
    if typed := folded(design.narration):
        person = _PERSONS.get(typed, typed.removesuffix(" person"))
        person = find(person, NARRATION.options, "narration", "Type first, second or third.")
        game.the(HouseRules).chosen[NARRATION.name] = person
    name, start = design.name.strip(), len(game.blocks)
    hero = next((member for member in game.party if folded(member.name) == folded(name)), None)
    ready_made = not (name or design.background.strip() or design.goal.strip())
    ready_look = not (hero or design.look.strip())
    hero = hero or HeroMaking.of(game).create(game, name, design.calling.strip())
    del game.blocks[start:]  # the figures and the kit are on the sheet
    game.the(HouseRules).chosen[HERO.name] = "on"
    party = game.the(Party)
    party.hero, party.lead, party.defied = hero.id, hero.id, party.defied if party.hero == hero.id else 0
    hero.pronouns = pronouns or hero.pronouns
    hero.short_name = one_line_of(design.short_name) or hero.short_name or short_form(hero.name)
    hero.look = one_line_of(design.look) or hero.look
    hero.background = one_line_of(design.background) or hero.background
    goal = design.goal.strip()
    if ready_made:
        past = game.pick(range(len(game.phrases.wordings("hero.backgrounds"))))
        hero.background, goal = (
            game.phrases.wordings(f"hero.{key}")[past] for key in ("backgrounds", "goals")
        )
    moment = "hero.is" if NARRATION.value(game) == "third" else "hero.am"
    told = [game.phrase(moment, name=hero, full=hero.name, calling=a(hero.calling.lower()))]
    if hero.look and (ready_look or _A_FEATURE.fullmatch(hero.look)):
        told[0] = f"{told[0].removesuffix('.')}, with {hero.look}."
    elif hero.look:
        told.append(_sentence(hero.look))
    told += [_sentence(hero.background)] if hero.background else []
    if goal:
        goal = _sentence(set_goal(game, hero, goal).name)
        aim = re.sub(r"(?i)^to ", "", goal)
        if folded(aim).partition(" ")[0] in game.phrases.wordings("hero.aims")[0].split():
            told.append(game.phrase("hero.aim", name=hero, goal=aim[0].lower() + aim[1:]))
        else:
            told.append(game.phrase("hero.goal", name=hero, goal=goal))
    game.tell(" ".join(told))
    return hero


@command("pc hero", "Party")
def pc_hero(
    game: Game,
    name: str = "",
    *,
    class_: Annotated[str, text("CLASS")] = "",
    pronouns: str = "",
    short: str = "",
    look: str = "",
    background: str = "",
    goal: str = "",
    narration: str = "",
) -> None:
    """Make one hero, and turn the lone-hero rules on. With no name, they are ready-made.

    Name someone you already play to make them the hero. The goal becomes a thread. --short is the name
    that the story uses, and --narration is first, second or third.
    /pc hero Maren Holt --pronouns she --background A miller's widow --goal Find who burned the mill
    """
    game.foresee(cost="the lone-hero rules come on")
    hero = make_hero(game, HeroDesign(name, class_, pronouns, short, look, background, goal, narration))
    game.who.append(hero.name)
    game.note("The lone-hero rules are on. /sheet has the figures and the kit.")
