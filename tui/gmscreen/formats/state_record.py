"""The objects that `--format json` prints."""

from gmscreen.rolling.records import Record
from gmscreen.session.state import State
from gmscreen.session.topics.games import GAMES, game_named


def state_record(state: State) -> Record:
    """The open quest and dungeon, or null for either."""
    return {name: state.of(name) and game_named(name).record(state.of(name)) for name in GAMES}
