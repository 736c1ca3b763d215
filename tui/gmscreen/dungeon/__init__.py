"""Exploring a Warhammer Quest dungeon."""
