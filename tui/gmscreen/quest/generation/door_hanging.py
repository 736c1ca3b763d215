"""Hanging each room's rolled doors so that every room is reachable from the corridor."""

from collections.abc import Iterable, Mapping

from gmscreen.maps.chart import Edge, Square
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import Door, Room
from gmscreen.quest.scenario.scenario import Scenario, Seen
from gmscreen.rolling.chance import Chance

SHARED_IN_TEN = 7


def hang_doors(
    board: Board, rooms: Mapping[str, Room], old: Scenario, corridor: int, seen: Seen, seed: int
) -> dict[str, Door]:
    """Doors for the rooms, keeping every old door that can stay. `corridor` is what is open."""
    occupied = {square for piece in old.pieces.values() for square in piece.squares}
    shut = set(board.unmask(board.floor[CORRIDOR] & ~corridor))
    hanger = _Hanger(board, rooms, seed, seen.squares, occupied, shut)
    rerolled = {
        letter
        for letter, room in rooms.items()
        if letter in old.rooms and old.rooms[letter].doors != room.doors
    }

    def precedence(door: Door) -> tuple[bool, bool, int]:
        # A door between two rooms goes first: it is the one that a neighbour would miss.
        return not door.pinned, door.id not in seen.ids, -len(hanger.rooms_of(door))

    for door in sorted(old.doors.values(), key=precedence):
        if door.pinned and rerolled & hanger.rooms_of(door):
            hanger.keep(door.but(pinned=False))
        else:
            hanger.keep(door)
    for letter in rooms:
        hanger.share(letter)
    while True:
        hanger.fill()
        cut_off = hanger.shared_among_cut_off(seen.ids)
        if cut_off is None:
            break
        hanger.remove(cut_off)
    return {door.id: door for door in hanger.doors}


class _Hanger:
    """The doors hung so far, and for each room whether each door it still wants is secret."""

    def __init__(
        self,
        board: Board,
        rooms: Mapping[str, Room],
        seed: int,
        seen: frozenset[Square],
        occupied: set[Square],
        shut: set[Square],
    ) -> None:
        self.doors: list[Door] = []
        self._board = board
        self._seed = seed
        self._seen = seen
        self._occupied = occupied
        self._shut = shut
        self._wanted = {letter: list(room.doors) for letter, room in rooms.items()}
        self._doorways: set[Square] = set()

    def rooms_of(self, door: Door) -> set[str]:
        return self._areas_of(door) - {CORRIDOR}

    def _areas_of(self, door: Door) -> set[str]:
        first, second = door.edge
        return {self._board.area[first], self._board.area[second]}

    def keep(self, door: Door) -> None:
        rooms = self.rooms_of(door)
        if not rooms <= self._wanted.keys():
            return
        if door.pinned or all(door.secret in self._wanted[room] for room in rooms):
            self._add(door)

    def share(self, letter: str) -> None:
        """Now and then, let one door serve this room and a neighbour that wants its kind."""
        for other, edges in self._board.door_places[letter].items():
            if other < letter:
                continue
            kinds = set(self._wanted[letter]).intersection(self._wanted.get(other, ()))
            if not kinds or any(door.edge in edges for door in self.doors):
                continue
            chance = Chance(self._seed, "door", letter, other)
            if chance.below(10) < SHARED_IN_TEN and self._seen.isdisjoint(edges[0]):
                self._add(Door(edge=self._best(chance.rotated(edges)), secret=min(kinds)))

    def fill(self) -> None:
        """Give every door that is still wanted a place on the corridor."""
        for letter, wanted in self._wanted.items():
            while wanted:
                hung = {door.edge for door in self.doors}
                on_corridor = self._board.door_places[letter][CORRIDOR]
                edges = [edge for edge in on_corridor if edge not in hung]
                chance = Chance(self._seed, "door", letter, len(wanted))
                self._add(Door(edge=self._best(chance.rotated(edges)), secret=wanted[0]))

    def shared_among_cut_off(self, seen: frozenset[str]) -> Door | None:
        """A door to give up, among rooms that open only on each other."""
        sides = [(door, self._areas_of(door)) for door in self.doors]
        reached = {CORRIDOR}
        while True:
            joined = [areas for _, areas in sides if areas & reached and areas - reached]
            if not joined:
                break
            reached.update(*joined)
        loose = [door for door, areas in sides if not areas & reached]
        return min(loose, key=lambda door: (door.pinned, door.id in seen), default=None)

    def remove(self, door: Door) -> None:
        self.doors.remove(door)
        for room in self.rooms_of(door):
            self._wanted[room].append(door.secret)

    def _add(self, door: Door) -> None:
        self.doors.append(door)
        self._doorways.update(door.edge)
        for room in self.rooms_of(door):
            if door.secret in self._wanted[room]:
                self._wanted[room].remove(door.secret)

    def _best(self, edges: Iterable[Edge]) -> Edge:
        """The first edge that disturbs least: out of sight, clear of pieces and other doors."""
        avoided = (self._seen, self._occupied, self._doorways, self._shut)

        def disturbance(edge: Edge) -> list[int]:
            first, second = edge
            return [(first in squares) + (second in squares) for squares in avoided]

        return min(edges, key=disturbance)
