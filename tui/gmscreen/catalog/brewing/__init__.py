"""Making and changing entries by answering questions."""
