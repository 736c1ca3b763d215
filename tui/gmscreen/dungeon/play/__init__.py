"""Warriors, and fighting a dungeon out with them."""
