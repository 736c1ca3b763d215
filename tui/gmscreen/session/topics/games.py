"""The topics that are played on a map. A game's views are imported when they are first needed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from gmscreen.dungeon.state import Dungeon
    from gmscreen.maps.chart import Chart, Square
    from gmscreen.maps.document import Block
    from gmscreen.maps.scene import Scene
    from gmscreen.quest.play.quest import Quest
    from gmscreen.rolling.records import Record

S = TypeVar("S")


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """The views of a game's state. `scene` is the players' side; the rest is the GM's."""

    scene: Callable[[S], "Scene | None"]
    chart: Callable[[S], "Chart"]
    squares_about: Callable[[S, str], frozenset["Square"]]
    record: Callable[[S], "Record"]
    sheet: Callable[[S], Iterator["Block"]]


def _quest() -> "Game[Quest]":
    from gmscreen.quest.plan.steps import area_of
    from gmscreen.quest.views.gm_map import gm_chart
    from gmscreen.quest.views.reports import quest_record, quest_sheet
    from gmscreen.quest.views.scene import scene_of

    def room_about(quest: "Quest", address: str) -> frozenset["Square"]:
        area = area_of(address)
        return quest.board.squares[area] if area in quest.scenario.rooms else frozenset()

    return Game(
        scene=scene_of,
        chart=gm_chart,
        squares_about=room_about,
        record=quest_record,
        sheet=quest_sheet,
    )


def _dungeon() -> "Game[Dungeon]":
    from gmscreen.dungeon.exports import dungeon_record, dungeon_sheet
    from gmscreen.dungeon.floor_plan import chart_of, scene_of
    from gmscreen.dungeon.state import tile_of

    def tile_about(dungeon: "Dungeon", address: str) -> frozenset["Square"]:
        newest = len(dungeon.tiles)
        return frozenset(dungeon.squares_of(min(tile_of(address) or newest, newest)))

    return Game(
        scene=scene_of,
        chart=chart_of,
        squares_about=tile_about,
        record=dungeon_record,
        sheet=dungeon_sheet,
    )


_GAMES: dict[str, Callable[[], Game[Any]]] = {"quest": _quest, "dungeon": _dungeon}
GAMES = tuple(_GAMES)


@cache
def game_named(name: str) -> Game[Any]:
    """One of the `GAMES`."""
    return _GAMES[name]()
