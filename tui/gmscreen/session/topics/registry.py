"""Everything that a session is about, each described once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args

from gmscreen.base.frozen import Frozen
from gmscreen.battle.results import Simulated
from gmscreen.campaign import state as campaign
from gmscreen.dungeon import drawing as dungeon_drawing
from gmscreen.dungeon import state as dungeon
from gmscreen.dungeon.play.warriors import Warriors
from gmscreen.dungeon.record import dungeon_record
from gmscreen.dungeon.sheet import dungeon_sheet
from gmscreen.maps.chart import Chart, Square
from gmscreen.maps.document import Block
from gmscreen.maps.scene import Scene
from gmscreen.quest import state as quest
from gmscreen.quest.generation.steps import area_of
from gmscreen.quest.views.drawing import gm_chart
from gmscreen.quest.views.record import quest_record
from gmscreen.quest.views.scene import scene_of
from gmscreen.quest.views.sheet import quest_sheet
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.records import Record
from gmscreen.rolling.tree import RollTree
from gmscreen.session.actions import dungeons, playing
from gmscreen.session.actions import tray as tray_actions
from gmscreen.session.actions.context import ActionContext
from gmscreen.session.storage.database import StoredEvent
from gmscreen.session.topics import teams, tray

S = TypeVar("S")
Overrider = Callable[[ActionContext, Override], tuple[RollTree, Sequence[Frozen]]]


@dataclass(frozen=True, kw_only=True)
class Topic(Generic[S]):
    """Its state is a fold over its own events. With `override`, it has a roll tree."""

    name: str
    events: tuple[type[Frozen], ...]
    fold: Callable[[S | None, Any], S]
    override: Overrider | None = None


@dataclass(frozen=True, kw_only=True)
class Game(Topic[S]):
    """A topic that is played on a map. `scene` is the players' side; the rest is the GM's."""

    scene: Callable[[S], Scene | None]
    chart: Callable[[S], Chart]
    squares_about: Callable[[S, str], frozenset[Square]]
    record: Callable[[S], Record]
    sheet: Callable[[S], Iterator[Block]]


def _room_about(state: quest.Quest, address: str) -> frozenset[Square]:
    area = area_of(address)
    return state.board.squares[area] if area in state.scenario.rooms else frozenset()


def _tile_about(state: dungeon.Dungeon, address: str) -> frozenset[Square]:
    newest = len(state.tiles)
    return frozenset(state.squares_of(min(dungeon.tile_of(address) or newest, newest)))


QUEST = Game[quest.Quest](
    name="quest",
    events=get_args(quest.QuestEvent),
    fold=quest.fold,
    override=playing.overridden,
    scene=scene_of,
    chart=gm_chart,
    squares_about=_room_about,
    record=quest_record,
    sheet=quest_sheet,
)
DUNGEON = Game[dungeon.Dungeon](
    name="dungeon",
    events=get_args(dungeon.DungeonEvent),
    fold=dungeon.fold,
    override=dungeons.overridden,
    scene=dungeon_drawing.scene_of,
    chart=dungeon_drawing.chart_of,
    squares_about=_tile_about,
    record=dungeon_record,
    sheet=dungeon_sheet,
)
CAMPAIGN = Topic[campaign.Campaign](
    name="campaign", events=get_args(campaign.CampaignEvent), fold=campaign.fold
)
WARRIORS = Topic[Warriors](name="warriors", events=(dungeon.Scored,), fold=dungeon.fold_warriors)
TEAMS = Topic[teams.Teams](name="teams", events=get_args(teams.TeamsEvent), fold=teams.fold)
TRAY = Topic[tray.TrayState](
    name="tray", events=get_args(tray.TrayEvent), fold=tray.fold, override=tray_actions.overridden
)
RUNS = Topic[Simulated](name="battle", events=(Simulated,), fold=lambda earlier, run: run)

GAMES: dict[str, Game[Any]] = {QUEST.name: QUEST, DUNGEON.name: DUNGEON}
TOPICS: dict[str, Topic[Any]] = {
    topic.name: topic for topic in (*GAMES.values(), CAMPAIGN, WARRIORS, TEAMS, TRAY, RUNS)
}


def kind_of(event: type[Frozen]) -> str:
    """The name under which a kind of event is stored."""
    return str(event.model_fields["kind"].default)


_EVENTS = {
    (topic.name, kind_of(event)): event for topic in TOPICS.values() for event in topic.events
}


def event_type(topic: str, kind: str) -> type[Frozen]:
    """The model of a kind of event. Raises KeyError if the topic has no such kind."""
    return _EVENTS[topic, kind]


def stored(topic: str, event: Frozen) -> StoredEvent:
    """An event as the journal keeps it, with every field."""
    return StoredEvent(kind_of(type(event)), event.model_dump_json(), topic)


def restored(event: StoredEvent) -> Frozen:
    """The event that the journal kept. Raises KeyError or ValueError if it is not one of ours."""
    return event_type(event.topic, event.kind).model_validate_json(event.body)
