"""Random tables: their model, the library that finds them, and the readers of the files they come in."""
