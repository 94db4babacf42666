"""What the games share: the party, time, gear, fights, magic, the dungeon, the town and the road."""
