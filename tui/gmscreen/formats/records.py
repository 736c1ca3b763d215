"""The objects that `--format json` prints."""

from gmscreen.dungeon.record import dungeon_record
from gmscreen.quest.views.record import quest_record
from gmscreen.rolling.records import Record
from gmscreen.session.history.timeline import State


def state_record(state: State) -> Record:
    """The open quest and dungeon, or null for either."""
    return {
        "quest": state.quest and quest_record(state.quest),
        "dungeon": state.dungeon and dungeon_record(state.dungeon),
    }
