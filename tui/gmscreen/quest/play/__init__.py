"""Playing a scenario at the table."""
