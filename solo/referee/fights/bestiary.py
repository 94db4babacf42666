"""The bestiary: the bundled monsters, and any in the player's monsters folder."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from solo.core.arguments import text
from solo.core.blocks import Block, Listing, Stats, Text
from solo.core.declare import command
from solo.core.state import copied
from solo.referee.content import Shelf, shelf
from solo.referee.effects.checking import note_problems
from solo.referee.fights import foes
from solo.referee.fights.contract import Fighting
from solo.referee.game import Game
from solo.referee.model.monsters import Monster, Special
from solo.words import capital, folded

_FOLDER = Path(__file__).parents[1] / "data" / "monsters"
_ABILITIES = {
    "ambush": "Ambush: surprises on 4+ on a d6, even by torchlight.",
    "breath": "Breathes {what} for {dice} damage, or half on a save. It comes back on 5+ on a d6.",
    "charm": "Charm: once a fight, one character saves or stands entranced for three rounds, or until hurt.",
    "corrode": "Corrodes metal on a hit, unless its owner saves. The second time destroys it.",
    "drain": "Drains on a hit, unless the victim saves: -1 to every roll until a week's rest or a /cure.",
    "fear": "Fear: everyone saves, or attacks with disadvantage for two rounds.",
    "gaze": "Gaze: each round one character saves or turns to stone. A mirror stops it, or turns it back.",
    "grab": "Grabs on a hit, unless the victim saves: no running, and d3 damage a round until they do.",
    "paralysis": "Paralyses on a hit for three turns, unless the victim saves.",
    "petrify": "Turns flesh to stone on a hit, unless the victim saves.",
    "poison": "Poison on a hit, unless the victim saves: {dice} damage.",
    "regeneration": "Regains {amount} HP a round, and gets up again once, unless burnt by fire or acid.",
    "warded": "Warded: half damage from all but magic, silver and fire.",
}


def monsters(game: Game) -> Shelf[Monster]:
    return shelf(Monster, "monster", _FOLDER, game.home.root / "monsters")


def exactly(game: Game, typed: str) -> Monster | None:
    """A copy of the monster with this very name or plural."""
    want = re.sub(r"^(the|an?|some) ", "", folded(typed))
    found = _by_name_or_plural(monsters(game)).get(want)
    return copied(found) if found else None


@lru_cache(maxsize=2)
def _by_name_or_plural(known: Shelf[Monster]) -> dict[str, Monster]:
    return {
        folded(name): monster for monster in reversed(known.all()) for name in (monster.name, monster.many)
    }


def monster_named(game: Game, typed: str) -> Monster:
    advice = f'See the /monster list, or make one up: /fight 2 "{typed[:40]}" --hd 3 --ac 13.'
    return exactly(game, typed) or monsters(game).take(re.sub(r"(?i)^(the|an?|some) ", "", typed), advice)


def hit_dice(monster: Monster) -> str:
    return "½" if monster.hd < 1 else f"{monster.hd:g}"


def _ability(special: Special) -> str:
    dice = special.dice or ("deadly" if special.kind == "poison" else "2d6")
    return _ABILITIES[special.kind].format(what=special.what or "fire", dice=dice, amount=special.amount or 1)


def entry(game: Game, monster: Monster) -> list[Block]:
    attacks = f"{monster.damage} {monster.damage_type}"
    attacks = attacks if monster.attacks == 1 else f"{monster.attacks} × {attacks}"
    attacks += f" and {monster.element}" if monster.element else ""
    pairs = [("HD", hit_dice(monster)), *Fighting.of(game).figures(monster), ("Damage", attacks)]
    pairs.append(("Morale", str(monster.morale)))
    pairs += [("XP", f"{monster.xp:,}")] if "monsters" in game.rules.xp_sources else []
    pairs.append(("Appearing", str(monster.appearing)))
    traits = [monster.size, *monster.tags] + (["shoots"] if monster.missile else [])
    traits += [f"speaks {monster.language}"] if monster.language else []
    magic = [*(power.does for power in monster.powers), *(spell.name for spell in monster.spells)]
    if magic:
        traits.append(f"has magic ({', '.join(magic)})")
    blocks: list[Block] = [Text(capital(monster.name), "heading")]
    blocks += [Text(monster.about, "story")] if monster.about else []
    blocks += [Stats(pairs), Text(f"{capital(', '.join(traits))}.", "note")]
    return blocks + (
        [Listing([_ability(special) for special in monster.specials])] if monster.specials else []
    )


def names(game: Game) -> list[tuple[str, str]]:
    return [(monster.name, f"{hit_dice(monster)} HD") for monster in monsters(game).all()]


@command("monster", "Fights", aliases=("bestiary", "monsters"), use="view")
def monster(game: Game, name: Annotated[str, text("NAME", names)] = "") -> None:
    """Look up a monster, or list them: all, or those of a habitat, a tag or a number of hit dice.

    /monster troll
    /monster undead
    """
    want, every = folded(name), monsters(game)
    here = [
        foe.monster
        for foe in foes.standing(game)
        if want in (folded(foe.monster.name), folded(foe.monster.many))
    ]
    found = here[0] if here else exactly(game, name)
    listing = [m for m in every.all() if not want or want in (*m.tags, *m.habitats, f"{m.hd:g}")]
    if found or not listing:
        found = found or monster_named(game, name)
        game.show(*entry(game, found))
        game.data = {
            "name": found.name,
            "hd": found.hd,
            "ac": found.ac,
            "morale": found.morale,
            "xp": found.xp,
        }
        return
    by_dice: dict[str, list[str]] = {}
    for each in sorted(listing, key=lambda each: (each.hd, each.name)):
        by_dice.setdefault(hit_dice(each), []).append(each.name)
    game.show(Listing([f"{dice} HD: {', '.join(kinds)}" for dice, kinds in by_dice.items()], "The bestiary"))
    game.data = {"monsters": [each.name for each in listing]}
    note_problems(game, every)
