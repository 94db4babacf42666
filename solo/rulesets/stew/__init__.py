"""Stew: five stats, two classes made of templates, magic dice, and only the player rolls."""
