"""What a session is about. Each topic's state is a fold over that topic's events alone."""

from collections.abc import Callable
from typing import Any, get_args

from pydantic import ValidationError

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.dungeon import state as dungeon
from gmscreen.quest import state as quest
from gmscreen.session import desk
from gmscreen.session.journal import Stored

FOLDS: dict[str, Callable[[Any, Any], Any]] = {"quest": quest.fold, "dungeon": dungeon.fold, "tray": desk.fold}
_UNIONS = {"quest": quest.QuestEvent, "dungeon": dungeon.DungeonEvent, "tray": desk.DeskEvent}
_EVENTS: dict[tuple[str, str], type[Frozen]] = {
    (topic, event.model_fields["kind"].default): event for topic, union in _UNIONS.items() for event in get_args(union)
}


def stored(event: Frozen) -> Stored:
    """An event as the journal keeps it."""
    return type(event).model_fields["kind"].default, event.model_dump_json(exclude_defaults=True)


def restored(topic: str, kind: str, body: str) -> Frozen:
    """The event that the journal kept."""
    try:
        return _EVENTS[topic, kind].model_validate_json(body)
    except (KeyError, ValidationError) as error:
        raise GmError(f'The session is damaged: a "{kind}" event cannot be read.') from error
