"""Everything that a session is about. A topic's code is imported when it is first needed."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_args

from gmscreen.base.frozen import Frozen


class StoredEvent(NamedTuple):
    """An event as its kind, its JSON, and the topic that it changes."""

    kind: str
    body: str
    topic: str = ""


class Topic(NamedTuple):
    """Its state is a fold over its own events, starting from None."""

    events: tuple[type[Frozen], ...]
    fold: Callable[[Any, Any], Any]


def _quest() -> Topic:
    from gmscreen.quest.play.quest import QuestEvent, fold

    return Topic(get_args(QuestEvent), fold)


def _dungeon() -> Topic:
    from gmscreen.dungeon.state import DungeonEvent, fold

    return Topic(get_args(DungeonEvent), fold)


def _campaign() -> Topic:
    from gmscreen.campaign.state import CampaignEvent, fold

    return Topic(get_args(CampaignEvent), fold)


def _warriors() -> Topic:
    from gmscreen.dungeon.state import DungeonDeed, fold_warriors

    return Topic((DungeonDeed,), fold_warriors)


def _teams() -> Topic:
    from gmscreen.session.topics.teams import TeamsEvent, fold

    return Topic(get_args(TeamsEvent), fold)


def _tray() -> Topic:
    from gmscreen.session.topics.tray import TrayEvent, fold

    return Topic(get_args(TrayEvent), fold)


def _battle() -> Topic:
    from gmscreen.battle.results import Simulated

    return Topic((Simulated,), lambda earlier, run: run)


_TOPICS = {
    "quest": _quest,
    "dungeon": _dungeon,
    "campaign": _campaign,
    "warriors": _warriors,
    "teams": _teams,
    "tray": _tray,
    "battle": _battle,
}
TOPICS = tuple(_TOPICS)


@cache
def topic_named(name: str) -> Topic:
    """One of the `TOPICS`. Raises KeyError for any other name."""
    return _TOPICS[name]()


def kind_of(event: type[Frozen]) -> str:
    """The name under which a kind of event is stored."""
    return str(event.model_fields["kind"].default)


@cache
def event_type(topic: str, kind: str) -> type[Frozen]:
    """The model of a kind of event. Raises KeyError if the topic has no such kind."""
    return {kind_of(event): event for event in topic_named(topic).events}[kind]


def stored(topic: str, event: Frozen) -> StoredEvent:
    """An event as the journal keeps it, with every field."""
    return StoredEvent(kind_of(type(event)), event.model_dump_json(), topic)


def restored(event: StoredEvent) -> Frozen:
    """The event that the journal kept. Raises KeyError or ValueError if it is not one of ours."""
    return event_type(event.topic, event.kind).model_validate_json(event.body)
