"""Where someone would set a trap or post a guard."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from gmscreen.quest.generation.corridors import Corridors
from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.sketch import border
from gmscreen.quest.generation.stakes import danger
from gmscreen.quest.scenario.board import Adjacency, bits, lowest
from gmscreen.quest.scenario.parts import Piece

SQUARES_A_PIECE = 3
SAFE_START = 5
"""The steps from the stairs' room that are kept clear."""
TRAPS_APART = 3
APPROACH = 3


def _around(adjacency: Adjacency, squares: int, steps: int) -> int:
    for _ in range(steps):
        squares |= adjacency.step(squares)
    return squares


def posts_in_room(floor: Floor, piece: Piece) -> list[int]:
    """Where a piece belongs: a trap just inside a door, a leader or a prize far from them."""
    walled = floor.board.walled
    if piece.kind == "trap" and not piece.solid:
        return [walled.step(floor.doorways)]
    if piece.boss or piece.kind in ("trap", "ally", "exit"):
        return [~_around(walled, floor.doorways, steps) for steps in (3, 2, 1)]
    return []


def scatter(floor: Floor, pieces: Sequence[Piece]) -> None:
    """Put pieces anywhere that they fit, solid ones first."""
    places = list(bits(floor.all))
    for piece in sorted(pieces, key=lambda piece: not piece.solid):
        if not floor.place(piece, places):
            floor.wait(piece)


def post(
    corridors: Corridors, pieces: Sequence[Piece], home: str, goal: str, prizes: Mapping[str, int]
) -> None:
    """Place the corridor's new pieces. `prizes` is what each unguarded room's finds are worth."""
    new = [piece for piece in pieces if piece.id not in corridors.floor.placed]
    if not new:
        return
    corridors.grow_to(SQUARES_A_PIECE * len(pieces) + SAFE_START)
    poster = _Poster(corridors, home)
    for piece in new:
        if piece.solid:
            poster.set_rockfall(piece)
    richest = sorted(filter(prizes.get, prizes), key=prizes.__getitem__, reverse=True)
    way = corridors.ways.fewest_rooms(home, goal).rooms
    guarded = cycle([*richest[:2], goal, *reversed(way[:-1]), *richest[2:]])
    for piece in new:
        if piece.kind == "trap" and not piece.solid:
            poster.set_trap(piece, before=next(guarded))
    poster.post_guards([piece for piece in new if piece.kind != "trap"], goal)
    scatter(corridors.floor, new)


class _Poster:
    """Places pieces on the open corridor, as the heroes would come to it from the stairs."""

    def __init__(self, corridors: Corridors, home: str) -> None:
        self._corridors = corridors
        self._floor = corridors.floor
        self._board = corridors.floor.board
        self._ways = corridors.ways
        self._home = self._board.floor[home]
        self._rings = self._ways.adjacency.rings(self._home, self._ways.floor)
        self._onward = ~sum(self._rings[: SAFE_START + 1])
        self._places = list(bits(corridors.opened))

    def set_trap(self, trap: Piece, before: str) -> None:
        """On the last squares before a room, or else on the way there, and apart from others."""
        steps = self._steps_to(before)
        apart = self._apart_from_traps()
        clear = apart & self._onward
        parts = [sum(steps[-APPROACH:]) & clear, sum(steps) & clear, clear, apart, self._onward]
        self._floor.place(trap, self._places, parts)

    def set_rockfall(self, trap: Piece) -> None:
        """Where there is a way round it, or else in the mouth of a blind alley."""
        corridors = self._corridors
        bypassed = self._bypassed() & ~self._floor.doorways & ~self._floor.taken
        clear = self._onward & self._apart_from_traps()
        for square in bits(bypassed & clear):
            if corridors.is_passable_without(square) and self._floor.place(trap, [square]):
                return
        alleys = corridors.fringe() & self._board.walled.step(corridors.opened & ~self._floor.solid)
        far = self._board.walled.step(corridors.opened & self._onward)
        blocks = border(self._board, corridors.opened).bit_count()
        thrifty = sum(
            alley
            for alley in bits(alleys)
            if border(self._board, corridors.opened | alley).bit_count() <= blocks
        )
        self._floor.place(trap, list(bits(alleys)), [thrifty & far & clear, thrifty, clear])

    def post_guards(self, guards: Sequence[Piece], goal: str) -> None:
        """Along the way to the goal, the deadliest last."""
        steps = [square for square in self._steps_to(goal) if square & self._onward]
        for rank, guard in enumerate(sorted(guards, key=lambda guard: danger([guard])), 1):
            spot = steps[rank * (len(steps) - 1) // len(guards)] if steps else 0
            parts = [_around(self._board.walled, spot, reach) & self._onward for reach in (1, 3)]
            self._floor.place(guard, self._places, [*parts, self._onward])

    def _steps_to(self, letter: str) -> list[int]:
        """The squares of corridor on the shortest walk to a room, in order."""
        path = self._ways.adjacency.path(self._home, self._board.floor[letter], self._ways.floor)
        path &= self._floor.all
        return [ring & path for ring in self._rings if ring & path]

    def _apart_from_traps(self) -> int:
        traps = (piece for piece in self._floor.placed.values() if piece.kind == "trap")
        squares = self._board.mask(square for trap in traps for square in trap.squares)
        return ~_around(self._board.walled, squares, TRAPS_APART)

    def _bypassed(self) -> int:
        """The open squares in a double-width corridor, or between two plain doors of one room."""
        board = self._board
        opened = self._corridors.opened
        plain = [board.mask(door.edge) for door in self._ways.doors if not door.secret]
        squares = sum(board.lanes) & opened
        for letter in board.rooms:
            doorways = 0
            for sides in plain:
                if sides & board.floor[letter]:
                    doorways |= sides & opened
            first = lowest(doorways)
            if doorways != first:
                squares |= board.walled.path(first, doorways & ~first, opened)
        return squares
