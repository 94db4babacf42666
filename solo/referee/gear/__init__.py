"""Gear: what is carried, bought, found and burned for light."""
