"""A dungeon as the GM's map, and as the players' scene."""

from functools import lru_cache

from gmscreen.dungeon.scores import summary
from gmscreen.dungeon.shapes import SHAPES
from gmscreen.dungeon.state import ENTRANCE, Dungeon, Monster
from gmscreen.dungeon.tile_key import telling
from gmscreen.maps.chart import Area, Chart, DoorKind, Edge, Mark, Square, initials
from gmscreen.maps.scene import Scene, Telling, Thing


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
    return {
        at: monster
        for tile, monsters in living.items()
        for at, monster in zip(reversed(dungeon.squares_of(tile)), monsters, strict=False)
    }


def chart_of(dungeon: Dungeon, secrets: bool = True) -> Chart:
    """The map. Without secrets it has no tile numbers, traps or treasure."""
    areas = [_area(0, ENTRANCE, 0)]
    marks = dict.fromkeys(ENTRANCE, Mark("≡≡", "stairs", "Entrance"))
    marks |= {square: _figure(monster.group.name) for square, monster in positions(dungeon).items()}
    for address, tile in dungeon.tiles.items():
        areas.append(_area(tile.number, tile.squares, tile.number if SHAPES[tile.shape].use else 0))
        encounter = dungeon.encounters[address]
        wanted = [Mark("★ ", "goal", "Objective")] if tile.objective else []
        if secrets:
            marks[tile.squares[0]] = Mark(f"{tile.number:<2}"[-2:], "label")
            wanted += [
                Mark("^^", "trap", "Trap")
                for trap in encounter.traps
                if trap.id not in dungeon.settled
            ]
            wanted += [
                Mark("$ ", "treasure", "Treasure")
                for item in encounter.treasure
                if item.id not in dungeon.settled
            ]
        wanted += [Mark("▒▒", "furniture", name) for name in encounter.furniture]
        if wanted:
            marks.update(
                zip(
                    [square for square in tile.squares if square not in marks], wanted, strict=False
                )
            )
    doors: dict[Edge, DoorKind] = {}
    for door in dungeon.doors.values():
        if door.state != "bricked":
            kind: DoorKind = (
                "open" if door.state == "open" else "secret" if door.hidden else "closed"
            )
            doors.update(dict.fromkeys(door.doorway.edges, kind))
    return Chart(tuple(areas), marks, doors)


def told(dungeon: Dungeon, count: int | None = None) -> list[Telling]:
    """The story so far, or its latest entries."""
    return [
        telling(dungeon.encounters[entry], entry not in dungeon.tiles)
        if isinstance(entry, str)
        else Telling(entry.text)
        for entry in dungeon.story.last(len(dungeon.story) if count is None else count)
    ]


def scene_of(dungeon: Dungeon) -> Scene:
    """What the players know."""
    chart = chart_of(dungeon, secrets=False)
    return Scene(
        title=dungeon.title,
        briefing="",
        facts=tuple(summary(dungeon)),
        chart=chart,
        here=dungeon.squares_of(len(dungeon.tiles))[0],
        things=tuple(
            Thing(mark.role, mark.name, (square,)) for square, mark in sorted(chart.marks.items())
        ),
        party=(),
        story=(Telling("The warriors stand before the entrance door."), *told(dungeon)),
    )
