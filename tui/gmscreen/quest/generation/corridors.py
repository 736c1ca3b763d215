"""Which corridor stays open, what stands in it, and where blocked squares shut the rest."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.scenario.board import CORRIDOR, Adjacency, bits, lowest
from gmscreen.quest.scenario.scenario import Piece, Scenario, Seen

SQUARES_A_PIECE = 3
LONG_WAY_ROUND = 20


def lay_corridors(
    floor: Floor, pieces: Sequence[Piece], old: Scenario, seen: Seen, shut: bool
) -> None:
    """Place the corridor's pieces and, with `shut`, the blocked squares."""
    board, ways = floor.board, floor.board.walled
    known = board.mask(seen.squares) & floor.all
    seen_blocks = board.mask(
        at for piece in old.of_kind("block") if piece.id in seen.ids for at in piece.squares
    )
    anchors = floor.doorways | known & ~seen_blocks
    usable = ways.flood(lowest(anchors), floor.all & ~seen_blocks)
    if anchors & ~usable or usable.bit_count() < 2 * len(pieces):
        usable = floor.all
    routes = board.widened(_routes(ways, floor.doorways, usable)) & usable

    roomy = routes
    while roomy.bit_count() < min(SQUARES_A_PIECE * len(pieces), usable.bit_count()):
        roomy |= ways.step(roomy) & usable
    floor.keep(sorted(pieces, key=lambda piece: not floor.fixed(piece)))
    places = list(bits(usable))
    for piece in sorted(pieces, key=lambda piece: not piece.solid):
        if not floor.place(piece, places, roomy) and not (
            piece.solid and floor.place(piece, list(bits(floor.all)))
        ):
            floor.wait(piece)
    if not shut:
        return

    opened = _joined(floor, routes | anchors | floor.taken, usable)
    while stubs := _dead_ends(ways, opened) & ~anchors & ~floor.taken:
        opened ^= stubs
    for square in board.unmask(ways.step(opened) & ~opened):
        id = f"block {square[0]},{square[1]}"
        floor.placed[id] = Piece(
            id=id, kind="block", name="Blocked square", area=CORRIDOR, squares=(square,)
        )


def _routes(ways: Adjacency, doorways: int, floor: int) -> int:
    """The least corridor that joins the doorways, and then any shortcut that saves a long way round."""
    routes = lowest(doorways)
    while left := doorways & ~routes:
        routes |= ways.path(routes, left, floor)
    for doorway in bits(doorways):
        direct, walked = _rings(ways, doorway, floor), [0, *accumulate(ways.rings(doorway, routes))]
        for ring, near in zip(direct, walked[1 + LONG_WAY_ROUND :], strict=False):
            if far := ring & doorways & ~near:
                routes |= ways.path(doorway, far, floor)
                break
    return routes


_rings = lru_cache(maxsize=1024)(Adjacency.rings)


def _dead_ends(ways: Adjacency, floor: int) -> int:
    """The squares of a floor that have only one neighbour on it."""
    east, south, width = ways
    once = twice = 0
    for neighbours in (
        (floor & east) << 1,
        floor >> 1 & east,
        (floor & south) << width,
        floor >> width & south,
    ):
        twice |= once & neighbours
        once |= neighbours
    return floor & ~twice


def _joined(floor: Floor, opened: int, usable: int) -> int:
    """The open squares, with the paths that keep them all within reach after every falling block is down."""
    ways = floor.board.walled
    start = lowest(floor.doorways)
    while True:
        reached = ways.flood(start, opened & ~floor.solid)
        cut_off = (
            opened & ~floor.solid & ~reached
            | ways.step(floor.solid & ~ways.step(reached)) & ~floor.solid
        )
        paths = (
            (ways.path(reached, cut_off, over & ~floor.solid) for over in (usable, floor.all))
            if cut_off
            else ()
        )
        if path := next(filter(None, paths), 0):
            opened |= path
        elif (wide := opened | floor.board.widened(opened) & usable) != opened:
            opened = wide
        else:
            return opened
