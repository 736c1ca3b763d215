"""Rolling a scenario from the tables."""
