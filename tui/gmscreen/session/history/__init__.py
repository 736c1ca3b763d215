"""The journal as a tree of actions, and as the GM reads it."""
