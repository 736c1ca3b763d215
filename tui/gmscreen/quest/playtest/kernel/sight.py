"""Lines of sight, and what is next to what."""

from gmscreen.compiling.jit import Record, called, inlined
from gmscreen.quest.playtest.kernel.layout import BOUND, HERO, MONSTER, OPAQUE

EAST, SOUTH, WEST, NORTH = range(4)
_FIGURES = HERO | MONSTER | BOUND


@inlined
def is_open(table: Record, cell: int, direction: int) -> bool:
    """Whether neither a wall, a closed door nor rock is next to a cell on one side."""
    if not table.cells[cell].ways >> direction & 1:
        return False
    return not table.cells[cell + table.strides[direction]].flags & OPAQUE


@inlined
def is_open_round(table: Record, cell: int, first: int, second: int) -> bool:
    """Whether two steps, one each way, lead round a corner."""
    if not is_open(table, cell, first):
        return False
    return is_open(table, cell + table.strides[first], second)


@inlined
def is_open_across(table: Record, cell: int, across: int, down: int) -> bool:
    """Whether either way round a corner is free of walls."""
    return is_open_round(table, cell, across, down) or is_open_round(table, cell, down, across)


@inlined
def squares_apart(table: Record, cell: int, other: int) -> int:
    """How far apart two cells are, with a diagonal as one."""
    here = table.cells[cell]
    there = table.cells[other]
    distance: int = max(abs(here.x - there.x), abs(here.y - there.y))
    return distance


@inlined
def is_diagonal(table: Record, cell: int, other: int) -> bool:
    """Whether two cells are in neither one row nor one column."""
    here = table.cells[cell]
    there = table.cells[other]
    return bool(here.x != there.x and here.y != there.y)


@called
def sees(table: Record, cell: int, other: int, ignored: int) -> bool:
    """Whether the line between two cells' centres is clear. The figure at `ignored` is gone."""
    here = table.cells[cell]
    there = table.cells[other]
    across = EAST if there.x > here.x else WEST
    down = SOUTH if there.y > here.y else NORTH
    width = abs(there.x - here.x)
    height = abs(there.y - here.y)
    # Above zero, the line leaves the present cell by its side; below, by its top or bottom.
    lean = width - height
    while cell != other:
        if lean > 0:
            if not is_open(table, cell, across):
                return False
            cell += table.strides[across]
            lean -= 2 * height
        elif lean < 0:
            if not is_open(table, cell, down):
                return False
            cell += table.strides[down]
            lean += 2 * width
        else:
            if not is_open_across(table, cell, across, down):
                return False
            cell += table.strides[across] + table.strides[down]
            lean += 2 * (width - height)
        passed = table.cells[cell]
        if cell != other and passed.flags & _FIGURES and (cell != ignored or passed.crowd > 1):
            return False
    return True


@inlined
def can_aim(table: Record, figure: Record, cell: int, target: int, most: int) -> bool:
    """Whether a figure, if it stood in a cell, would have another in range and in sight."""
    return squares_apart(table, cell, target) <= most and sees(table, cell, target, figure.cell)
