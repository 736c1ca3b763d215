"""What a session is about. Each topic's state is a fold over that topic's events alone."""

from collections.abc import Callable
from typing import Any, get_args

from gmscreen.base.frozen import Frozen
from gmscreen.battle.results import Simulated
from gmscreen.dungeon import state as dungeon
from gmscreen.quest import state as quest
from gmscreen.session.storage.database import StoredEvent
from gmscreen.session.topics import teams, tray

FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "quest": quest.fold,
    "dungeon": dungeon.fold,
    "teams": teams.fold,
    "tray": tray.fold,
}
KINDS = {
    "quest": get_args(quest.QuestEvent),
    "dungeon": get_args(dungeon.DungeonEvent),
    "teams": get_args(teams.TeamsEvent),
    "tray": get_args(tray.TrayEvent),
    "battle": (Simulated,),
}
_EVENTS: dict[tuple[str, str], type[Frozen]] = {
    (topic, event.model_fields["kind"].default): event
    for topic, events in KINDS.items()
    for event in events
}


def stored(event: Frozen) -> StoredEvent:
    """An event as the journal keeps it."""
    return type(event).model_fields["kind"].default, event.model_dump_json(exclude_defaults=True)


def restored(topic: str, kind: str, body: str) -> Frozen:
    """The event that the journal kept. Raises KeyError or ValueError if it is not one of ours."""
    return _EVENTS[topic, kind].model_validate_json(body)
