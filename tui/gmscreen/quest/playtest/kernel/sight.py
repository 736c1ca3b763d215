"""Lines of sight, and what is next to what."""

from gmscreen.compiling.jit import Record, called, inlined
from gmscreen.quest.playtest.kernel.layout import BOUND, HERO, MONSTER, OPAQUE

EAST, SOUTH, WEST, NORTH = range(4)
_FIGURES = HERO | MONSTER | BOUND


@inlined
def is_open(game: Record, cell: int, direction: int) -> bool:
    """Whether neither a wall, a closed door nor rock is next to a cell on one side."""
    if not game.cells[cell].ways >> direction & 1:
        return False
    return not game.cells[cell + game.strides[direction]].flags & OPAQUE


@inlined
def is_open_round(game: Record, cell: int, first: int, second: int) -> bool:
    """Whether two steps, one each way, lead round a corner."""
    if not is_open(game, cell, first):
        return False
    return is_open(game, cell + game.strides[first], second)


@inlined
def is_open_across(game: Record, cell: int, across: int, down: int) -> bool:
    """Whether either way round a corner is free of walls."""
    return is_open_round(game, cell, across, down) or is_open_round(game, cell, down, across)


@inlined
def squares_apart(game: Record, cell: int, other: int) -> int:
    """How far apart two cells are, with a diagonal as one."""
    here = game.cells[cell]
    there = game.cells[other]
    distance: int = max(abs(here.x - there.x), abs(here.y - there.y))
    return distance


@inlined
def is_diagonal(game: Record, cell: int, other: int) -> bool:
    """Whether two cells are in neither one row nor one column."""
    here = game.cells[cell]
    there = game.cells[other]
    return bool(here.x != there.x and here.y != there.y)


@called
def sees(game: Record, cell: int, other: int, ignored: int) -> bool:
    """Whether the line between two cells' centres is clear. The figure at `ignored` is gone."""
    here = game.cells[cell]
    there = game.cells[other]
    across = EAST if there.x > here.x else WEST
    down = SOUTH if there.y > here.y else NORTH
    width = abs(there.x - here.x)
    height = abs(there.y - here.y)
    # Above zero, the line leaves the present cell by its side; below, by its top or bottom.
    lean = width - height
    while cell != other:
        if lean > 0:
            if not is_open(game, cell, across):
                return False
            cell += game.strides[across]
            lean -= 2 * height
        elif lean < 0:
            if not is_open(game, cell, down):
                return False
            cell += game.strides[down]
            lean += 2 * width
        else:
            if not is_open_across(game, cell, across, down):
                return False
            cell += game.strides[across] + game.strides[down]
            lean += 2 * (width - height)
        passed = game.cells[cell]
        if cell != other and passed.flags & _FIGURES and (cell != ignored or passed.crowd > 1):
            return False
    return True


@inlined
def can_aim(game: Record, figure: Record, cell: int, target: int, most: int) -> bool:
    """Whether a figure, if it stood in a cell, would have another in range and in sight."""
    return squares_apart(game, cell, target) <= most and sees(game, cell, target, figure.cell)
