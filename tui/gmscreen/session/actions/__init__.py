"""The GM's actions: pure functions from a turn to a decision."""
