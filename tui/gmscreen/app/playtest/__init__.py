"""The playtest in the console."""
