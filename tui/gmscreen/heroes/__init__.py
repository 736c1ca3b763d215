"""Heroes as people: their sheets, what they carry, and the party."""
