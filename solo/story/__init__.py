"""The oracle, scenes, threads, cast and clocks: everything that needs no rules."""
