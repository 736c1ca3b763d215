"""A quest as maps, words and records, for the GM and for the players."""
