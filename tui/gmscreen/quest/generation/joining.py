"""Joining the rooms: hanging doors so that all are reachable, and shutting spare corridor."""

from collections.abc import Collection, Iterable, Mapping

from gmscreen.maps.chart import Edge, Square
from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.routes import Ways, passages
from gmscreen.quest.generation.sketch import border
from gmscreen.quest.scenario.board import CORRIDOR, Adjacency, Board, lowest
from gmscreen.quest.scenario.parts import Door, Piece, Room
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


class Corridors:
    """The open corridor, which starts as it was and changes only where it must."""

    def __init__(
        self, floor: Floor, doors: Collection[Door], opened: int, old: Scenario, seen: Seen
    ) -> None:
        board = floor.board
        blocks = [piece for piece in old.of_kind("block") if piece.id in seen.ids]
        seen_blocks = board.mask(square for piece in blocks for square in piece.squares)
        self.floor = floor
        self.opened = opened
        self._board = board
        self._doors = doors
        self._through_doors = board.ways(door.edge for door in doors)
        self._anchors = floor.doorways | (board.mask(seen.squares) & floor.all & ~seen_blocks)
        self._usable = floor.all & ~seen_blocks

    @property
    def ways(self) -> Ways:
        """The ways that are open now."""
        return Ways(self._board, self._doors, self.opened)

    def mend(self) -> None:
        """Open what brings every door and piece within reach, with all falling blocks down."""
        self.opened |= self._anchors | self.floor.taken
        while True:
            self.opened |= self._board.widened(self.opened) & self._usable
            path = self._path_to_cut_off() or self._path_from_blind_door()
            if not path & ~self.opened:
                return
            self.opened |= path

    def join_nearest(self, passage: int) -> bool:
        """Open a way from a passage to the next. False if there is none that is out of sight."""
        others = self.opened & ~passage
        path = self._board.walled.path(passage, others, self._usable & ~self.floor.solid)
        self.opened |= path
        self.mend()
        return bool(path)

    def fringe(self) -> int:
        """The shut squares that one passage could take without meeting another."""
        board = self._board
        once = 0
        twice = 0
        for passage in passages(board, self.opened):
            around = board.widened(border(board, passage))
            twice |= once & around
            once |= around
        return once & ~twice & self._usable & ~self.opened

    def grow_to(self, squares: int) -> None:
        """Lengthen the passages, if they can be, until so many squares are open."""
        board = self._board
        while self.opened.bit_count() < squares:
            before = self.opened
            for passage in passages(board, before):
                self.opened |= self.fringe() & board.widened(border(board, passage))
            if self.opened == before:
                return

    def is_passable_without(self, square: int) -> bool:
        """Whether all that is open stays within reach if one more square is blocked."""
        free = self.opened & ~self.floor.solid & ~square
        return not free & ~self._reach(free)

    def shut(self) -> None:
        """Block off all that is not open, or that leads nowhere."""
        self.opened = _without_dead_ends(self._board, self.opened, self._anchors | self.floor.taken)
        for x, y in self._board.unmask(border(self._board, self.opened)):
            id = f"block {x},{y}"
            self.floor.placed[id] = Piece(
                id=id, kind="block", name="Blocked square", area=CORRIDOR, squares=((x, y),)
            )

    def _reach(self, corridor: int) -> int:
        start = lowest(self.floor.doorways)
        return self._through_doors.flood(start, corridor | ~self.floor.all) & self.floor.all

    def _path_to_cut_off(self) -> int:
        """A path to an open square or a solid piece that is out of reach, or 0."""
        walled = self._board.walled
        passable = ~self.floor.solid
        reached = self._reach(self.opened & passable)
        solids_out_of_reach = self.floor.solid & ~walled.step(reached)
        cut_off = ((self.opened & ~reached) | walled.step(solids_out_of_reach)) & passable
        if not cut_off:
            return 0
        over_usable = walled.path(reached, cut_off, self._usable & passable)
        return over_usable or walled.path(reached, cut_off, self.floor.all & passable)

    def _path_from_blind_door(self) -> int:
        """A path onward from a passage that has but one door, or 0."""
        for passage in passages(self._board, self.opened):
            if (passage & self.floor.doorways).bit_count() == 1:
                path = self._board.walled.path(passage, self.opened & ~passage, self._usable)
                if path:
                    return path
        return 0


def _without_dead_ends(board: Board, floor: int, spared: int) -> int:
    while True:
        dead_ends = _dead_ends(board.walled, floor) & ~spared
        dead_ends = dead_ends or _blind_lane(board, floor, spared)
        if not dead_ends:
            return floor
        floor &= ~dead_ends


def _blind_lane(board: Board, floor: int, spared: int) -> int:
    """The last two squares of a double-width dead end, or 0."""
    for lane in board.lanes:
        if lane & floor and not lane & spared:
            beside = border(board, lane) & floor
            if board.walled.flood(lowest(beside), beside) == beside:
                return lane & floor
    return 0


def _dead_ends(adjacency: Adjacency, floor: int) -> int:
    """The squares of a floor that have only one neighbour on it."""
    east, south, width = adjacency
    once = 0
    twice = 0
    for neighbours in (
        (floor & east) << 1,
        (floor >> 1) & east,
        (floor & south) << width,
        (floor >> width) & south,
    ):
        twice |= once & neighbours
        once |= neighbours
    return floor & ~twice
