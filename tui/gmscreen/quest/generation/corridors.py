"""Which corridor stays open, and where blocked squares shut the rest."""

from collections.abc import Collection

from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.routes import Ways, passages
from gmscreen.quest.generation.sketch import border
from gmscreen.quest.scenario.board import CORRIDOR, Adjacency, Board, lowest
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.scenario.scenario import Scenario, Seen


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
