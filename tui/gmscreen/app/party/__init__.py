"""Choosing the party, and the heroes' sheets."""
