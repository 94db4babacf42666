"""The games on offer. The first is the default, and each is the package of the same name beside this file."""

GAMES = {
    "barrows": "Fighter, mage and thief. No ability scores, a d6 for nearly everything, and short lives.",
    "minimal": "Six abilities, four ancestries, four classes, and one d20 against a difficulty.",
    "stew": "Odd archetypes and risky magic dice. Only you roll, and milestones give the levels.",
}
