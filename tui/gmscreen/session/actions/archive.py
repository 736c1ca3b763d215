"""Going back to an earlier quest or dungeon."""

from gmscreen.session.history import Adventure
from gmscreen.session.turn import Decision, Turn


def reopen(turn: Turn, adventure: Adventure) -> Decision:
    """Make an earlier quest or dungeon the open one, as it was left."""
    return Decision(adventure.topic, f"Reopened {adventure.state.title}", [], base=adventure.latest)
