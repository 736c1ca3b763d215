"""A dungeon as the GM's map, and as the players' scene."""

from functools import lru_cache

from gmscreen.dungeon.pieces import Door, Tile
from gmscreen.dungeon.scores import summary
from gmscreen.dungeon.shapes import SHAPES
from gmscreen.dungeon.state import ENTRANCE, Dungeon, Monster, tile_address
from gmscreen.dungeon.tile_key import telling
from gmscreen.maps.chart import Area, Chart, DoorKind, Edge, Mark, Square, initials
from gmscreen.maps.scene import Scene, Telling, Thing

_ENTRANCE = Mark("≡≡", "stairs", "Entrance")
_OBJECTIVE = Mark("★ ", "goal", "Objective")
_TRAP = Mark("^^", "trap", "Trap")
_TREASURE = Mark("$ ", "treasure", "Treasure")


@lru_cache(maxsize=2048)
def _area(number: int, squares: tuple[Square, ...], tint: int) -> Area:
    return Area(str(number), frozenset(squares), "lit", tint)


@lru_cache(maxsize=1024)
def _figure(name: str) -> Mark:
    return Mark(initials(name), "monster", name)


def positions(dungeon: Dungeon) -> dict[Square, Monster]:
    """Living monsters fill their tile from its far end. Those that do not fit wait."""
    living: dict[int, list[Monster]] = {}
    for monster in dungeon.monsters.values():
        if monster.left:
            living.setdefault(monster.tile, []).append(monster)
    placed: dict[Square, Monster] = {}
    for tile, monsters in living.items():
        far_end_first = reversed(dungeon.squares_of(tile))
        placed.update(zip(far_end_first, monsters, strict=False))
    return placed


def chart_of(dungeon: Dungeon, secrets: bool = True) -> Chart:
    """The map. Without secrets it has no tile numbers, traps or treasure."""
    areas = [_area(0, ENTRANCE, 0)]
    marks = dict.fromkeys(ENTRANCE, _ENTRANCE)
    for square, monster in positions(dungeon).items():
        marks[square] = _figure(monster.group.name)
    for tile in dungeon.tiles.values():
        tint = tile.number if SHAPES[tile.shape].use else 0
        areas.append(_area(tile.number, tile.squares, tint))
        if secrets:
            two_digits = f"{tile.number:<2}"[-2:]
            marks[tile.squares[0]] = Mark(two_digits, "label")
        contents = _contents(dungeon, tile, secrets)
        if contents:
            free = [square for square in tile.squares if square not in marks]
            marks.update(zip(free, contents, strict=False))
    doors: dict[Edge, DoorKind] = {}
    for door in dungeon.doors.values():
        if door.state != "bricked":
            doors.update(dict.fromkeys(door.doorway.edges, _door_kind(door)))
    return Chart(tuple(areas), marks, doors)


def _contents(dungeon: Dungeon, tile: Tile, secrets: bool) -> list[Mark]:
    """The marks for all on a tile but its monsters, the most important first."""
    encounter = dungeon.encounters[tile_address(tile.number)]
    marks = [_OBJECTIVE] if tile.objective else []
    if secrets:
        marks += [_TRAP for trap in encounter.traps if trap.id not in dungeon.settled]
        marks += [_TREASURE for item in encounter.treasure if item.id not in dungeon.settled]
    marks += [Mark("▒▒", "furniture", name) for name in encounter.furniture]
    return marks


def _door_kind(door: Door) -> DoorKind:
    if door.state == "open":
        return "open"
    return "secret" if door.hidden else "closed"


def told(dungeon: Dungeon, count: int | None = None) -> list[Telling]:
    """The story so far, or its latest entries."""
    if count is None:
        count = len(dungeon.story)
    story = []
    for entry in dungeon.story.last(count):
        if isinstance(entry, str):
            story.append(telling(dungeon.encounters[entry], phase=entry not in dungeon.tiles))
        else:
            story.append(Telling(entry.text))
    return story


def scene_of(dungeon: Dungeon) -> Scene:
    """What the players know."""
    chart = chart_of(dungeon, secrets=False)
    marks = sorted(chart.marks.items())
    newest_tile = len(dungeon.tiles)
    opening = Telling("The warriors stand before the entrance door.")
    return Scene(
        title=dungeon.title,
        briefing="",
        facts=tuple(summary(dungeon)),
        chart=chart,
        here=dungeon.squares_of(newest_tile)[0],
        things=tuple(Thing(mark.role, mark.name, (square,)) for square, mark in marks),
        party=(),
        story=(opening, *told(dungeon)),
    )
