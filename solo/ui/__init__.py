"""The front ends: the only code that draws on a terminal."""
