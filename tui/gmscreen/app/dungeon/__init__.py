"""The Dungeon tab."""
