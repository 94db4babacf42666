"""barrows: three classes, no ability scores, and a d6 for nearly everything."""
