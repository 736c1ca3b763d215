"""Where a tile's doors go, and the numbers of those that are closed."""

from collections.abc import Iterable, Mapping, Set
from heapq import heappop, heappush

from gmscreen.base.errors import GmError
from gmscreen.dungeon.pieces import Tile, TileDoor
from gmscreen.dungeon.shapes import OBJECTIVE, SMALL_ROOM, Doorway, lay, walls_of
from gmscreen.dungeon.state import ENTRANCE, Dungeon, door_id, tile_address
from gmscreen.maps.chart import Square


def occupied_squares(dungeon: Dungeon) -> set[Square]:
    """The squares of the entrance and of every tile."""
    squares = set(ENTRANCE)
    for tile in dungeon.tiles.values():
        squares.update(tile.squares)
    return squares


def has_space_beyond(doorway: Doorway, occupied: Set[Square]) -> bool:
    """Whether the smallest tile fits behind a doorway."""
    return lay(SMALL_ROOM, doorway, occupied) is not None


def hung_doors(
    tile: int, exits: Iterable[Doorway], count: int, occupied: Set[Square]
) -> dict[str, TileDoor]:
    """So many doors for a new tile, on those of its exits first that have space beyond them."""
    best_first = sorted(exits, key=lambda doorway: not has_space_beyond(doorway, occupied))
    return {
        door_id(tile, number): TileDoor(tile=tile, doorway=doorway)
        for number, doorway in enumerate(best_first[:count], 1)
    }


def hidden_passage(
    tiles: Iterable[Tile], doors: Mapping[str, TileDoor], occupied: Set[Square]
) -> dict[str, TileDoor]:
    """A hidden door on the first tile that has space for one, if any has."""
    for tile in tiles:
        free = _free_doorways(tile, doors.values())
        usable = [doorway for doorway in free if has_space_beyond(doorway, occupied)]
        if not usable:
            continue
        best = max(usable, key=lambda doorway: lay(OBJECTIVE, doorway, occupied) is not None)
        number = sum(door.tile == tile.number for door in doors.values()) + 1
        return {door_id(tile.number, number): TileDoor(tile=tile.number, doorway=best, hidden=True)}
    return {}


def door_places(dungeon: Dungeon, id: str) -> list[Doorway]:
    """Where an unopened door can be moved: along its own wall, or to a free wall of its tile."""
    door = dungeon.doors.get(id)
    if door is None or door.state != "closed" or not door.tile:
        raise GmError("Select an unopened door of a tile; ] goes from one to the next.")
    others = [other for other_id, other in dungeon.doors.items() if other_id != id]
    occupied = occupied_squares(dungeon)
    free = _free_doorways(dungeon.tiles[tile_address(door.tile)], others)
    return [place for place in free if place == door.doorway or has_space_beyond(place, occupied)]


def _free_doorways(tile: Tile, doors: Iterable[TileDoor]) -> list[Doorway]:
    """The doorways on those walls of a tile that have no door."""
    taken = set()
    for door in doors:
        if door.tile == tile.number:
            taken.add(door.doorway)
        if door.to == tile.number:
            taken.add(door.doorway.reverse)
    free = []
    for wall in walls_of(tile.squares):
        if taken.isdisjoint(wall):
            free += wall
    return free


def door_numbers(dungeon: Dungeon) -> dict[str, int]:
    """Each closed door's number by its id: the lowest that was free when its tile was laid.

    A door that led to no new tile does not hand its number on, for nothing tells when it was tried.
    """
    leading_to = {door.to: id for id, door in dungeon.doors.items() if door.state == "open"}
    numbers: dict[str, int] = {}
    free: list[int] = []
    newest_tile = 0
    for id, door in dungeon.doors.items():
        while newest_tile < door.tile:
            newest_tile += 1
            entrance = leading_to.get(newest_tile, "")
            if entrance in numbers:
                heappush(free, numbers.pop(entrance))
        numbers[id] = heappop(free) if free else len(numbers) + 1
    return {id: numbers[id] for id in dungeon.closed_doors}


def tiles_between(dungeon: Dungeon, start: int, goal: int) -> list[int]:
    """The tiles that are walked from one to another, both included. The entrance is 0."""
    behind = {door.to: door.tile for door in dungeon.doors.values() if door.to}
    out, back = [start], [goal]
    while out[-1] != back[-1]:
        deeper = max(out, back, key=lambda walked: walked[-1])
        deeper.append(behind[deeper[-1]])
    return out + back[-2::-1]
