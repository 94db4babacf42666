"""The home town: its people, rumours, revels and hirelings, and rest wherever it is taken."""
