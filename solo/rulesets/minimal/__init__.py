"""minimal: six abilities, four ancestries, four classes, and one d20 against a difficulty."""
