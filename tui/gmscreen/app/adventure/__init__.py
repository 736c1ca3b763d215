"""What the Quest and Dungeon tabs share."""
