"""Maps as data, and how they are drawn in characters."""
