"""A format-1 session, entry by entry."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmscreen.base.frozen import Frozen
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.session.storage.database import Entry, StoredEvent
from gmscreen.session.storage.format_1 import Json, board, cards, deeds, rolls
from gmscreen.session.topics.registry import event_type, stored

_SAME_KIND: dict[str, Callable[[Json], Json]] = {
    "quest_begun": board.quest_begun,
    "progressed": board.progressed,
    "rolled": rolls.rolled,
    "dungeon_begun": dict,
    "explored": rolls.explored,
    "scored": rolls.scored,
    "tray_used": dict,
    "noted": rolls.noted,
    "shown": rolls.shown,
    "roster_changed": cards.roster_changed,
    "controls_set": cards.controls_set,
    "pack_set": cards.pack_set,
    "simulated": cards.simulated,
}


class _Known(NamedTuple):
    """What has to be known of a quest to read its next event."""

    scenario: Scenario = Scenario()
    heroes: frozenset[str] = frozenset()


class Migration:
    """Takes a session's entries in order."""

    def __init__(self) -> None:
        self._after: dict[int, _Known] = {}

    def migrate(self, entry: Entry, events: Sequence[StoredEvent]) -> list[StoredEvent]:
        """An entry's events as today's."""
        known = self._after.get(entry.target, _Known())
        migrated = []
        for kind, body, _ in events:
            old = json.loads(body)
            event: Frozen
            if kind == "placed":
                event = board.placed(old, known.scenario)
                known = known._replace(scenario=known.scenario.after(event))
            elif kind == "played":
                known = known._replace(heroes=known.heroes | deeds.names_in(old))
                event = deeds.played(old, known.heroes)
            else:
                event = event_type(entry.topic, kind).model_validate(_SAME_KIND[kind](old))
            migrated.append(stored(entry.topic, event))
        self._after[entry.number] = known
        return migrated
