"""The part of a map that is in view: when it moves, and the signs for what lies outside it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gmscreen.maps.chart import FIGURES, Spot, Square, squares_of
from gmscreen.maps.raster import Axis, Raster

# The edge points only to the nearest doors and groups of monsters, so that it hides little.
MAX_DOORS = 9
MAX_GROUPS = 3
_MONSTERS = FIGURES - {"ally"}


class Sign(NamedTuple):
    """Text over the map, at a column and a row of the view. One that `points` is at its edge."""

    column: int
    row: int
    text: str
    role: str
    spot: Spot
    points: bool = False

    @property
    def places(self) -> set[tuple[int, int]]:
        """The columns and the row that it covers."""
        return {(self.column + step, self.row) for step in range(len(self.text))}


class Window(NamedTuple):
    """A rectangle of a raster's characters."""

    raster: Raster
    left: int
    top: int
    width: int
    height: int

    def squares(self) -> tuple[set[int], set[int]]:
        """The columns and the rows of squares that are in view."""
        xs = _squares_within(self.raster.across, self.left, self.width)
        return xs, _squares_within(self.raster.down, self.top, self.height)

    def signs(self, numbers: Mapping[Spot, str], with_monsters: bool) -> list[Sign]:
        """The numbers on their doors, and pointers to the doors and monsters that are outside."""
        doors = [self._sign(spot, number, "lit") for spot, number in numbers.items() if number]
        signs = [self._clear_of_marks(door) for door in doors if not self._beyond(door)]
        taken = {place for sign in signs for place in sign.places}
        monsters = self._monsters() if with_monsters else []
        for wanted, most in ((doors, MAX_DOORS), (monsters, MAX_GROUPS)):
            outside = sorted(filter(self._beyond, wanted), key=self._beyond)
            for sign in outside[:most]:
                free = (one for one in self._pointers(sign) if taken.isdisjoint(one.places))
                pointer = next(free, None)
                if pointer:
                    blank = self._blank_under(pointer)
                    signs += [blank, pointer]
                    taken |= blank.places | pointer.places
                    taken.add((pointer.column - 1, pointer.row))
                    taken.add((pointer.column + len(pointer.text), pointer.row))
        return signs

    def _blank_under(self, sign: Sign) -> Sign:
        """Spaces over the squares that a sign touches, so that it leaves no half of a name."""
        across = self.raster.across
        slots = across.window(self.left + sign.column, len(sign.text))
        if not slots:
            return sign
        start = max(0, across.starts[slots.start] - self.left)
        end = across.starts[slots.stop] - self.left
        return sign._replace(column=start, text=" " * (end - start), role="")

    def _sign(self, spot: Spot, text: str, role: str) -> Sign:
        column, row = self.raster.place_of(spot)
        return Sign(column - self.left, row - self.top, text, role, spot)

    def _beyond(self, sign: Sign) -> int:
        """How far outside the view a sign is, in columns. A row counts as two."""
        is_door = len(squares_of(sign.spot)) == 2
        across = max(0, -sign.column, sign.column + (1 if is_door else 2) - self.width)
        down = max(0, -sign.row, sign.row + 1 - self.height)
        return across + 2 * down

    def _clear_of_marks(self, sign: Sign) -> Sign:
        """A number stands beside a figure on its square, and a long one away from its neighbour."""
        marks = self.raster.chart.marks
        first, *others = squares_of(sign.spot)
        column = sign.column
        if not others and first in marks and marks[first].role in FIGURES:
            column += len(self.raster.glyph(marks[first]).strip())
        elif others and others[0] in marks and first[1] == others[0][1]:
            column -= len(sign.text) - 1
        return sign._replace(column=_within(column, self.width - len(sign.text)))

    def _monsters(self) -> list[Sign]:
        """A sign for the monsters of each room that the party has seen, of those out of view."""
        chart = self.raster.chart
        xs, ys = self.squares()
        groups: dict[str, list[Square]] = {}
        for square, mark in chart.marks.items():
            if mark.role in _MONSTERS and not (square[0] in xs and square[1] in ys):
                area = chart.floor[square]
                if area.light == "lit":
                    groups.setdefault(area.name, []).append(square)
        signs = []
        for first, *others in groups.values():
            more = f"+{len(others)}" if others else ""
            signs.append(self._sign(first, chart.marks[first].glyph.strip() + more, "met"))
        return signs

    def _pointers(self, sign: Sign) -> Iterator[Sign]:
        """A sign with an arrow, at each place along the edge that it lies beyond, nearest first."""
        west, east = -sign.column, sign.column + 2 - self.width
        north, south = -2 * sign.row, 2 * (sign.row + 1 - self.height)
        is_aside = max(west, east) > max(north, south)
        if is_aside:
            text = f"◀{sign.text}" if west > 0 else f"{sign.text}▶"
        else:
            text = f"▲{sign.text}" if north > 0 else f"▼{sign.text}"
        last_column, last_row = self.width - len(text), self.height - 1
        column, row = _within(sign.column, last_column), _within(sign.row, last_row)
        pointer = sign._replace(column=column, row=row, text=text, points=True)
        if is_aside:
            return (pointer._replace(row=other) for other in _nearest_first(row, last_row))
        return (pointer._replace(column=other) for other in _nearest_first(column, last_column))


def holding(start: int, size: int, low: int, high: int, margin: int, lead: int) -> int:
    """Where a window starts that holds a stretch with a margin: where it did, if that will do.

    One that must move leaves up to `lead` beyond the stretch, so that it need not soon move again.
    """
    spare = (size - (high - low)) // 2
    margin, lead = min(margin, spare), min(lead, spare)
    if start <= low - margin and high + margin <= start + size:
        return start
    return min(max(start, high + lead - size), low - lead)


def _squares_within(axis: Axis, start: int, size: int) -> set[int]:
    """The squares along an axis that a stretch of characters shows; all, before it has a size."""
    return {at for at, place in axis.position.items() if not size or 0 <= place - start < size - 1}


def _within(place: int, last: int) -> int:
    return max(0, min(place, last))


def _nearest_first(place: int, last: int) -> list[int]:
    return sorted(range(last + 1), key=lambda other: abs(other - place))
