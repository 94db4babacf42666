"""Dice: the notation, the roller and exact odds."""
