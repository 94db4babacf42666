"""Magic: spells, enchanted items and treasure."""
