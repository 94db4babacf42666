"""The campaign file: an append-only TinyDB table of cells, and its disposable checkpoint."""
