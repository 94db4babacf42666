"""A journaling text adventure for one player. Every module is internal: see docs/architecture.md."""

__version__ = "0.1.0"
