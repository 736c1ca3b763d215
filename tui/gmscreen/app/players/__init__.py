"""The screen that the players may look at."""
