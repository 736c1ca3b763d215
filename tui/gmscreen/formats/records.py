"""The objects that `--format json` prints."""

from gmscreen.rolling.records import Record
from gmscreen.session.state import State
from gmscreen.session.topics.registry import GAMES


def state_record(state: State) -> Record:
    """The open quest and dungeon, or null for either."""
    return {name: state.of(name) and game.record(state.of(name)) for name, game in GAMES.items()}
