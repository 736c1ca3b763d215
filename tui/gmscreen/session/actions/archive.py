"""Going back to an earlier quest or dungeon."""

from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.history.reading import Adventure


def reopen(context: ActionContext, adventure: Adventure) -> Decision:
    """Make an earlier quest or dungeon the open one, as it was left."""
    return Decision(adventure.topic, f"Reopened {adventure.state.title}", [], base=adventure.latest)
