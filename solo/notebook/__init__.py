"""Runs a line: parsing, the command registry, completion, previews and undo."""
