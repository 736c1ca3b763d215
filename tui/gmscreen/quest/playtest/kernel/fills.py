"""Flood fills over what the heroes have seen.

A fill is never cleared: each one marks its cells from a higher `base` than the last.
"""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.quest.playtest.kernel.layout import (
    ALL_SHIFT,
    ALL_WAYS,
    BOUND,
    DOOR_SHIFT,
    DOOR_WAYS,
    FAR,
    HAZARD,
    HERO,
    MONSTER,
    NONE,
    OPEN_WAYS,
    SOLID,
    UNSEEN,
)
from gmscreen.rules.effect_steps import THROUGH_FIGURES, THROUGH_WALLS

HAZARD_COST = 4
"""What a known trap adds to a way's length, in the heroes' minds."""
_SLACK = 6
"""How far a hunt goes on past the last figure, so that those who back off know where to."""


@inlined
def begin(fill: Record) -> None:
    """Forget the last fill."""
    fill.base = fill.top + 1
    fill.top = fill.base
    fill.count = 0


@inlined
def seed(fill: Record, cell: int) -> None:
    """Add a cell to start from."""
    spot = fill.spots[cell]
    if spot.mark < fill.base:
        spot.mark = fill.base
        spot.prior = NONE
        spot.length = 0
        fill.order[fill.count] = cell
        fill.count += 1


@inlined
def cost(fill: Record, cell: int) -> int:
    """How far a cell is, with the price of the traps on the way, or `FAR`."""
    above: int = fill.spots[cell].mark - fill.base
    return above if above >= 0 else FAR


@called
def spread(
    game: Record, fill: Record, ways: int, blockers: int, most: int, quarry: int, count: int
) -> None:
    """Fill from the seeds by some `ways`, for `most` steps, up to cells with any `blockers`.

    Ways through doors are the heroes', and pay for hazards. The fill ends soon after it has come
    to `count` figures in cells with the flag `quarry`. `order` then has the nearest cells first.
    """
    priced = HAZARD if ways & DOOR_WAYS else 0
    base = fill.base
    size = fill.count
    head = 0
    delayed_size = 0
    delayed_head = 0
    while head < size or delayed_head < delayed_size:
        if delayed_head < delayed_size:
            # Hazards wait in a queue of their own, until the plain one has caught up with them.
            waiting = game.delayed[delayed_head]
            if head == size or fill.spots[waiting].mark <= fill.spots[fill.order[head]].mark:
                for place in range(size, head, -1):
                    fill.order[place] = fill.order[place - 1]
                fill.order[head] = waiting
                size += 1
                delayed_head += 1
        cell = fill.order[head]
        head += 1
        here = game.cells[cell]
        mark = fill.spots[cell].mark + 1
        length = fill.spots[cell].length + 1
        if here.flags & quarry:
            count -= here.crowd
            if count <= 0:
                most = min(most, length + _SLACK)
        if length > most:
            continue
        exits = here.ways & ways
        exits = (exits | exits >> DOOR_SHIFT | exits >> ALL_SHIFT) & OPEN_WAYS
        while exits:
            other = cell + game.strides[lowest_bit(exits)]
            exits &= exits - 1
            spot = fill.spots[other]
            if spot.mark >= base:
                continue
            flags = game.cells[other].flags
            if flags & blockers:
                continue
            spot.prior = cell
            spot.length = length
            if flags & priced:
                spot.mark = mark + HAZARD_COST
                game.delayed[delayed_size] = other
                delayed_size += 1
            else:
                spot.mark = mark
                fill.order[size] = other
                size += 1
    fill.count = size
    if size:
        fill.top = fill.spots[fill.order[size - 1]].mark


@inlined
def spread_for_party(game: Record, fill: Record) -> None:
    """Fill all that heroes can walk to from the seeds."""
    spread(game, fill, OPEN_WAYS | DOOR_WAYS, UNSEEN | SOLID | MONSTER, FAR, 0, 0)


@inlined
def spread_through_figures(game: Record, fill: Record, quarry: int, count: int) -> None:
    """Fill by open ways as if nobody stood in them, as far as some figures."""
    spread(game, fill, OPEN_WAYS, UNSEEN | SOLID, FAR, quarry, count)


@called
def fill_moves(game: Record, figure: Record, steps: int) -> None:
    """Make `local` the cells that a figure can come to in some steps."""
    ways = OPEN_WAYS
    blockers = UNSEEN | SOLID | HERO | BOUND
    if figure.is_hero:
        ways = OPEN_WAYS | DOOR_WAYS
        blockers = UNSEEN | SOLID | MONSTER
    if figure.passes & THROUGH_FIGURES:
        blockers = UNSEEN | SOLID
    if figure.passes & THROUGH_WALLS:
        ways |= ALL_WAYS
        blockers &= ~SOLID
    begin(game.local)
    seed(game.local, figure.cell)
    spread(game, game.local, ways, blockers, steps, 0, 0)


@inlined
def is_free(game: Record, cell: int) -> bool:
    """Whether a figure can be put in a cell that has been seen."""
    return not game.cells[cell].flags & (SOLID | HERO | MONSTER | BOUND | HAZARD)


@called
def nearest_free(game: Record, cell: int) -> int:
    """The free cell that is nearest to one, by open ways, or `NONE`."""
    fill = game.local
    begin(fill)
    seed(fill, cell)
    spread_through_figures(game, fill, 0, 0)
    for place in range(fill.count):
        other: int = fill.order[place]
        if is_free(game, other):
            return other
    return NONE
