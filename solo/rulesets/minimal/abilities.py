"""The six abilities, the skills that rest on them, and the lists that a character chooses from."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from solo.words import capital, find, folded, listed

Ability = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"]
Skill = Literal[
    "athletics", "decipher", "find", "hear", "locks and traps", "pick pockets", "stealth",
    "healing", "lore", "persuasion", "survival",
]  # fmt: skip
Group = Literal[
    "swords", "axes", "maces", "spears", "staves", "small weapons",
    "bows", "crossbows", "slings", "ranged weapons"
]  # fmt: skip

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SKILLS: dict[Skill, Ability] = {
    "athletics": "strength",
    "decipher": "intelligence",
    "find": "intelligence",
    "hear": "wisdom",
    "locks and traps": "dexterity",
    "pick pockets": "dexterity",
    "stealth": "dexterity",
    "healing": "wisdom",
    "lore": "intelligence",
    "persuasion": "charisma",
    "survival": "wisdom",
}
USES: dict[str, str] = {
    "strength": "melee attacks and damage, and the load carried",
    "intelligence": "a mage's spells, and languages",
    "wisdom": "a cleric's spells, and languages",
    "dexterity": "ranged attacks and armour class",
    "constitution": "hit points",
    "charisma": "reactions, and languages",
    "athletics": "climbing, swimming and forcing doors",
    "decipher": "codes, dead scripts and scrolls",
    "find": "traps, secret doors and caches",
    "hear": "what waits behind a door",
    "locks and traps": "picking the one and disarming the other",
    "pick pockets": "purses, and treasure under guard",
    "stealth": "hiding, creeping and getting behind a foe",
    "healing": "tending the hurt",
    "lore": "history, beasts and heraldry",
    "persuasion": "bargains, lies and pleas, and +1 to reactions",
    "survival": "tracks, weather and foraging",
}
CHOSEN_GROUPS: tuple[Group, ...] = get_args(Group)[:-1]
ALIGNMENTS = ("lawful", "neutral", "chaotic")
# The tongues of the bestiary, the most useful first, and then those of the ancestries.
LANGUAGES = (
    "Goblin", "Giant", "Old Tongue", "Orcish", "Kobold", "Draconic", "Sylvan", "Gnoll",
    "Reptile", "Croak", "Spore", "Dwarvish", "Elvish", "Burrow-talk", "Merchants' Sign", "Temple Speech",
)  # fmt: skip

LEAST_SCORE, STARTING_TOP, TOP_SCORE = 3, 18, 20
# The lowest score that gives each adjustment.
_ADJUSTMENTS = ((20, 5), (19, 4), (18, 3), (16, 2), (13, 1), (9, 0), (6, -1), (4, -2))


def adjustment(score: int) -> int:
    return next((bonus for least, bonus in _ADJUSTMENTS if score >= least), -3)


def titled(name: str) -> str:
    """ "Locks and Traps"."""
    return " ".join(word if word == "and" else capital(word) for word in name.split())


def short(ability: str) -> str:
    return capital(ability[:3])


def score_text(score: int) -> str:
    """ "16 (+2)", "10"."""
    return f"{score} ({bonus:+})" if (bonus := adjustment(score)) else str(score)


def scores_text(scores: Iterable[int]) -> str:
    return ", ".join(f"{short(a)} {score_text(score)}" for a, score in zip(ABILITIES, scores, strict=True))


def items_in(typed: str) -> list[str]:
    """The parts of "lore, locks & traps and hear"."""
    typed = re.sub(r"(?i)\blocks? (and|&) traps?\b", "locks", typed)
    return [part.strip() for part in re.split(r"(?i)[,;/&]|\band\b", typed) if part.strip()]


def skills_named(typed: str) -> list[Skill]:
    advice = f"The skills are {listed(map(titled, SKILLS))}."
    return list(dict.fromkeys(find(part, SKILLS, "skill", advice) for part in items_in(typed)))


def groups_named(typed: str) -> list[Group]:
    advice = f"Choose from {listed(CHOSEN_GROUPS)}."
    return list(
        dict.fromkeys(find(part, CHOSEN_GROUPS, "kind of weapon", advice) for part in items_in(typed))
    )


def languages_named(typed: str) -> list[str]:
    """Any name will do, since the setting is the player's."""
    known = {folded(name): name for name in LANGUAGES}
    names = (known.get(folded(part), capital(part[:40])) for part in items_in(typed))
    return [name for name in dict.fromkeys(names) if folded(name) != "common"]
