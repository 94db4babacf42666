"""Sites and their floors, and the procedures of a delve: turns, doors, traps and the map."""
