"""Telling the GM of the twists that a change leaves without a place."""

from gmscreen.quest.state import Quest
from gmscreen.rolling.tree import source_of


def with_lapses(label: str, quest: Quest, later: Quest) -> str:
    """An action's label, and a sentence for each twist that keeps its roll but loses its note."""
    placed = {source_of(id) for id in later.rolled.notes}
    for note in quest.rolled.twists:
        address = source_of(note.id)
        if address in later.tree.rolls and address not in placed:
            label = f"{label.removesuffix('.')}. Twist {note.mark} lapses: it has no place now"
    return label
