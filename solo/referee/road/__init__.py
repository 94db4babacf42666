"""Journeys by the day: terrain, weather, the calendar and the way home."""
