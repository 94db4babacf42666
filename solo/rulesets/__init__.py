"""The games. Each is one folder here and one line in the catalogue."""
