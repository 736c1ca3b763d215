"""The evening: events, the journal, undo, and the GM's actions."""
