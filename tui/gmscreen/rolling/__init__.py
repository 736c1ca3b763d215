"""Dice, tables, decks and the addressed roll tree."""
