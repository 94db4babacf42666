"""Encounters, fights and chases, and the monsters met in them."""
