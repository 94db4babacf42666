"""The commands that act on the notebook itself."""
