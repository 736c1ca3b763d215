"""The numbers of a dungeon's closed doors."""

from heapq import heappop, heappush

from gmscreen.dungeon.state import Dungeon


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
