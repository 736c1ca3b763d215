"""The objects that `--format json` prints."""

from gmscreen.rolling.records import Record
from gmscreen.session.state import SessionState
from gmscreen.session.topics.games import GAMES, game_named


def state_record(state: SessionState) -> Record:
    """The open quest and dungeon, or null for either."""
    return {name: state.of(name) and game_named(name).record(state.of(name)) for name in GAMES}
