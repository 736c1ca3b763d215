"""Which corridor stays open, what stands in it, and where blocked squares shut the rest."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.scenario.board import CORRIDOR, Adjacency, bits, lowest
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.scenario import Scenario, Seen

SQUARES_A_PIECE = 3
LONG_WAY_ROUND = 20


def lay_corridors(
    floor: Floor, pieces: Sequence[Piece], old: Scenario, seen: Seen, shut: bool
) -> None:
    """Place the corridor's pieces and, with `shut`, the blocked squares."""
    board = floor.board
    blocks = [piece for piece in old.of_kind("block") if piece.id in seen.ids]
    seen_blocks = board.mask(square for piece in blocks for square in piece.squares)
    seen_open = board.mask(seen.squares) & floor.all & ~seen_blocks
    anchors = floor.doorways | seen_open
    usable = board.walled.flood(lowest(anchors), floor.all & ~seen_blocks)
    if anchors & ~usable or usable.bit_count() < 2 * len(pieces):
        usable = floor.all
    routes = board.widened(_routes(board.walled, floor.doorways, usable)) & usable
    _place_pieces(floor, pieces, routes, usable)
    if shut:
        opened = _joined(floor, routes | anchors | floor.taken, usable)
        opened = _without_dead_ends(board.walled, opened, spared=anchors | floor.taken)
        _block_around(floor, opened)


def _place_pieces(floor: Floor, pieces: Sequence[Piece], routes: int, usable: int) -> None:
    """Place the pieces on or near the routes if they can be, and solid ones first."""
    squares_wanted = min(SQUARES_A_PIECE * len(pieces), usable.bit_count())
    preferred = routes
    while preferred.bit_count() < squares_wanted:
        preferred |= floor.board.walled.step(preferred) & usable
    floor.keep(sorted(pieces, key=lambda piece: not floor.fixed(piece)))
    places = list(bits(usable))
    for piece in sorted(pieces, key=lambda piece: not piece.solid):
        placed = floor.place(piece, places, preferred)
        if not placed and piece.solid:
            placed = floor.place(piece, list(bits(floor.all)))
        if not placed:
            floor.wait(piece)


def _block_around(floor: Floor, opened: int) -> None:
    border = floor.board.walled.step(opened) & ~opened
    for x, y in floor.board.unmask(border):
        id = f"block {x},{y}"
        floor.placed[id] = Piece(
            id=id, kind="block", name="Blocked square", area=CORRIDOR, squares=((x, y),)
        )


def _routes(adjacency: Adjacency, doorways: int, floor: int) -> int:
    """The least corridor that joins the doorways, with shortcuts that save a long way round."""
    routes = lowest(doorways)
    while doorways & ~routes:
        routes |= adjacency.path(routes, doorways & ~routes, floor)
    for doorway in bits(doorways):
        direct_rings = _rings(adjacency, doorway, floor)
        within_steps = list(accumulate(adjacency.rings(doorway, routes)))
        for ring, near in zip(direct_rings, within_steps[LONG_WAY_ROUND:], strict=False):
            far = ring & doorways & ~near
            if far:
                routes |= adjacency.path(doorway, far, floor)
                break
    return routes


_rings = lru_cache(maxsize=1024)(Adjacency.rings)


def _without_dead_ends(adjacency: Adjacency, floor: int, spared: int) -> int:
    while True:
        dead_ends = _dead_ends(adjacency, floor) & ~spared
        if not dead_ends:
            return floor
        floor &= ~dead_ends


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


def _joined(floor: Floor, opened: int, usable: int) -> int:
    """The open squares, with paths that keep them within reach once every falling block is down."""
    while True:
        path = _path_to_cut_off(floor, opened, usable)
        if path:
            opened |= path
            continue
        widened = opened | (floor.board.widened(opened) & usable)
        if widened == opened:
            return opened
        opened = widened


def _path_to_cut_off(floor: Floor, opened: int, usable: int) -> int:
    """A path to an open square or a solid piece that is out of reach, or 0."""
    adjacency = floor.board.walled
    passable = ~floor.solid
    reached = adjacency.flood(lowest(floor.doorways), opened & passable)
    solids_out_of_reach = floor.solid & ~adjacency.step(reached)
    cut_off = (opened & ~reached) | adjacency.step(solids_out_of_reach)
    cut_off &= passable
    if not cut_off:
        return 0
    over_usable = adjacency.path(reached, cut_off, usable & passable)
    return over_usable or adjacency.path(reached, cut_off, floor.all & passable)
