"""The ways through a quest: which rooms and secret doors lie between the stairs and the goal."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from gmscreen.maps.chart import Square
from gmscreen.quest.play.sight import open_corridor
from gmscreen.quest.scenario.board import CORRIDOR, Board, lowest
from gmscreen.quest.scenario.parts import Door
from gmscreen.quest.scenario.scenario import Scenario


class Crossing(NamedTuple):
    """A door, and the square from which the heroes come to it."""

    door: Door
    near: Square


class Route(NamedTuple):
    """The rooms that a way enters, in order, and the secret doors that it passes."""

    rooms: tuple[str, ...] = ()
    secrets: tuple[Crossing, ...] = ()


def passages(board: Board, corridor: int) -> Iterator[int]:
    """The parts of some corridor that are joined only through rooms."""
    while corridor:
        passage = board.walled.flood(lowest(corridor), corridor)
        yield passage
        corridor &= ~passage


class Ways:
    """Rooms and passages, as the doors join them. `corridor` is the part that is open."""

    def __init__(self, board: Board, doors: Collection[Door], corridor: int) -> None:
        self.board = board
        self.doors = doors
        self.corridor = corridor
        self.adjacency = board.ways(door.edge for door in doors)
        self.floor = corridor | ~board.floor[CORRIDOR]

    @classmethod
    def of(cls, board: Board, scenario: Scenario) -> "Ways":
        """The ways of a scenario."""
        return cls(board, scenario.doors.values(), open_corridor(board, scenario))

    def farthest(self, rooms: Iterable[str], goal: str, favourite: str = "") -> str:
        """The room farthest on foot from the goal's; on a tie, the favourite."""
        floors = self.board.floor
        rings = self.adjacency.rings(floors[goal], self.floor)

        def distance(letter: str) -> int:
            return next((steps for steps, ring in enumerate(rings) if ring & floors[letter]), 0)

        return max(rooms, key=lambda letter: (distance(letter), letter == favourite))

    def fewest_rooms(self, start: str, goal: str) -> Route:
        """The way between two rooms that enters fewest others. It is empty if there is none."""
        return self._best(start, goal, lambda route: (len(route.rooms), len(route.secrets)))

    def fewest_secrets(self, start: str, goal: str) -> Route:
        """The way between two rooms that passes fewest secret doors."""
        return self._best(start, goal, lambda route: (len(route.secrets), len(route.rooms)))

    def _best(self, start: str, goal: str, cost: Callable[[Route], tuple[int, int]]) -> Route:
        board = self.board
        order = count()
        queue = [((0, 0), next(order), min(board.squares[start]), Route())]
        visited = 0
        while queue:
            *_, square, route = heappop(queue)
            if board.bit[square] & visited:
                continue
            if board.area[square] == goal:
                return route
            place = self._place_of(square)
            visited |= place
            for door, near, far in self._doors_from[board.area[square]]:
                if board.bit[near] & place and not board.bit[far] & visited:
                    longer = _extended(route, door, near, board.area[far])
                    heappush(queue, (cost(longer), next(order), far, longer))
        return Route()

    @cached_property
    def _doors_from(self) -> dict[str, list[tuple[Door, Square, Square]]]:
        """Each area's doors in board order, with the square on this side and the one beyond."""
        doors: dict[str, list[tuple[Door, Square, Square]]] = defaultdict(list)
        for door in sorted(self.doors, key=lambda door: door.edge):
            first, second = door.edge
            doors[self.board.area[first]].append((door, first, second))
            doors[self.board.area[second]].append((door, second, first))
        return doors

    def _place_of(self, square: Square) -> int:
        area = self.board.area[square]
        if area == CORRIDOR:
            return self.board.walled.flood(self.board.bit[square], self.corridor)
        return self.board.floor[area]


def _extended(route: Route, door: Door, near: Square, area: str) -> Route:
    rooms, secrets = route
    if area != CORRIDOR:
        rooms += (area,)
    if door.secret:
        secrets += (Crossing(door, near),)
    return Route(rooms, secrets)


def secrets_on_the_way(board: Board, scenario: Scenario) -> tuple[Crossing, ...]:
    """The secret doors that the heroes must find to reach the goal. A new quest has one at most."""
    start, goal = scenario.start, scenario.goal
    if start is None or goal is None or goal.room not in scenario.rooms:
        return ()
    return Ways.of(board, scenario).fewest_secrets(start.area, goal.room).secrets
