"""A layout in the making: doors, and passages that blocked squares will keep apart."""

from collections.abc import Mapping
from functools import cache

from gmscreen.maps.chart import Edge
from gmscreen.quest.scenario.board import CORRIDOR, Board, bits
from gmscreen.quest.scenario.parts import Door, Room
from gmscreen.rolling.chance import Chance

BLOCKED_SQUARES = 12
"""What the box's tiles cover: eight single ones and two double."""


@cache
def _door_edges(board: Board, letter: str) -> dict[int, Edge]:
    """The edge for a door into a room, by its square of corridor."""
    edges = board.door_places[letter][CORRIDOR]
    return {board.mask(edge) & board.floor[CORRIDOR]: edge for edge in edges}


def border(board: Board, corridor: int) -> int:
    """The squares to block, so that only this corridor is open."""
    return board.walled.step(corridor) & ~corridor


class Sketch:
    """`wanted` says, for each room, whether each door that it still lacks is secret."""

    def __init__(self, board: Board, rooms: Mapping[str, Room], chance: Chance) -> None:
        self.doors: list[Door] = []
        self.passages: list[int] = []
        self.wanted = {letter: sorted(room.doors) for letter, room in rooms.items()}
        self._board = board
        self._chance = chance
        self._surroundings: list[int] = []
        self._doorways = 0

    @property
    def corridor(self) -> int:
        """All the open corridor."""
        return sum(self.passages)

    def frontage(self, letter: str) -> int:
        """The squares of corridor from which a new door could open on a room."""
        return sum(_door_edges(self._board, letter)) & ~self._doorways

    def space_for(self, passage: int | None) -> int:
        """The corridor that a passage, or a new one, may take without meeting another."""
        space = self._board.floor[CORRIDOR]
        for other, surroundings in enumerate(self._surroundings):
            if other != passage:
                space &= ~surroundings
        return space

    def share_door(self, letter: str, other: str, secret: bool) -> None:
        """Hang one door between two neighbours."""
        edges = self._chance.rotated(self._board.door_places[letter][other])
        edge = min(edges, key=lambda edge: bool(self._board.mask(edge) & self._doorways))
        self._hang(edge, secret, letter, other)

    def begin_passage(self, letter: str, other: str, secret: bool) -> bool:
        """Lead a room's last doors to a new passage, and that to a door of another. All or none."""
        space = self.space_for(None)
        starts = list(bits(self.frontage(letter) & space))
        if not starts:
            return False
        start = self._chance.choice(starts)
        ends = self.frontage(other) & ~start
        path = self._board.walled.path(start, ends, space)
        if not path:
            return False
        self.passages.append(0)
        self._surroundings.append(0)
        self._extend(-1, path)
        self._open_on(letter, start, self.wanted[letter][0])
        self._open_on(other, path & ends, secret)
        return True

    def path_to(self, letter: str, passage: int) -> int:
        """The least corridor that would bring a passage to a room, or 0."""
        return self._path(passage, self.frontage(letter))

    def join(self, letter: str, passage: int) -> bool:
        """Open a room's remaining doors on one passage, well apart. False if one does not fit."""
        step = self._board.walled.step
        while self.wanted[letter]:
            frontage = self.frontage(letter)
            near = self._doorways & sum(_door_edges(self._board, letter))
            for _ in range(2):
                near |= step(near)
            path = self._path(passage, frontage & ~near) or self._path(passage, frontage)
            if not path:
                return False
            self._extend(passage, path)
            reached = frontage & self.passages[passage]
            doorway = self._chance.choice(list(bits(reached & ~near or reached)))
            self._open_on(letter, doorway, self.wanted[letter][0])
        return True

    def spare_blocks(self) -> None:
        """Close loops within passages, while that saves tiles that the box does not have."""
        while self._blocks(self.corridor) > BLOCKED_SQUARES:
            corridor = self.corridor
            loops = [
                (self._blocks(corridor | loop), loop.bit_count(), passage, loop)
                for passage in range(len(self.passages))
                for loop in self._loops(passage)
            ]
            if not loops or min(loops)[0] >= self._blocks(corridor):
                return
            *_, passage, loop = min(loops)
            self._extend(passage, loop)

    def _loops(self, passage: int) -> list[int]:
        board = self._board
        space = self.space_for(passage) & ~self.passages[passage]
        ends = border(board, self.passages[passage]) & space
        paths = (board.walled.path(end, ends & ~board.widened(end), space) for end in bits(ends))
        return [board.widened(path) for path in paths if path]

    def _blocks(self, corridor: int) -> int:
        return border(self._board, corridor).bit_count()

    def _path(self, passage: int, targets: int) -> int:
        space = self.space_for(passage)
        if not targets & space:
            return 0
        return self._board.walled.path(self.passages[passage], targets, space)

    def _extend(self, passage: int, path: int) -> None:
        if path & ~self.passages[passage]:
            board = self._board
            squares = board.widened(self.passages[passage] | path)
            self.passages[passage] = squares
            self._surroundings[passage] = board.widened(squares | board.walled.step(squares))

    def _open_on(self, letter: str, doorway: int, secret: bool) -> None:
        self._hang(_door_edges(self._board, letter)[doorway], secret, letter)

    def _hang(self, edge: Edge, secret: bool, *rooms: str) -> None:
        self.doors.append(Door(edge=edge, secret=secret))
        self._doorways |= self._board.mask(edge)
        for letter in rooms:
            self.wanted[letter].remove(secret)
