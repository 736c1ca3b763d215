"""The board in the kernel's terms: cells, zones, doors and traps, as the heroes know them."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from gmscreen.base.errors import GmError
from gmscreen.compiling.records import set_fields
from gmscreen.maps.chart import Square
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import open_corridor, stretches_of
from gmscreen.quest.playtest.kernel import layout
from gmscreen.quest.playtest.kernel.layout import ARMED, HAZARD, OPAQUE, SOLID, UNSEEN, Leaves
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.scenario.scenario import Scenario

_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def refuse_over(count: int, most: int, things: str) -> None:
    """Refuse a quest that has more of something than a playtest holds."""
    if count > most:
        raise GmError(f"A playtest takes at most {most} {things}; this quest has {count}.")


class Zone(NamedTuple):
    """A room or a straight stretch, with its squares as a mask. Stretches meet and overlap."""

    area: str
    floor: int


def zones_of(board: Board, scenario: Scenario) -> list[Zone]:
    """The rooms in use, then the stretches."""
    solid = scenario.blocked(board)
    rooms = [Zone(letter, board.floor[letter] & ~solid) for letter in sorted(scenario.rooms)]
    stretches = stretches_of(board, open_corridor(board, scenario))
    return rooms + [Zone(CORRIDOR, floor) for floor in stretches]


class Ground:
    """Writes a quest's board into a game, and keeps the way back from its numbers."""

    def __init__(self, game: Any, quest: Quest, start: Square) -> None:
        self._game = game
        self._play = quest.play
        self.board = board = quest.board
        scenario = quest.scenario
        self.zones = zones_of(board, scenario)
        self.doors = sorted(scenario.doors.values(), key=lambda door: door.edge)
        self.traps = sorted(
            (piece for piece in scenario.of_kind("trap") if piece.trap and piece.squares),
            key=lambda piece: piece.squares,
        )
        refuse_over(len(self.zones), layout.MAX_ZONES, "rooms and stretches of corridor")
        refuse_over(len(self.doors), layout.MAX_DOORS, "doors")
        refuse_over(len(self.traps), layout.MAX_TRAPS, "traps")
        set_fields(
            game,
            cell_count=len(board.area),
            door_count=len(self.doors),
            trap_count=len(self.traps),
            strides=[dx + dy * board.width for dx, dy in _DIRECTIONS],
        )
        self.cells = game["first_cells"][: len(board.area)]
        self.cells[:] = _bare_cells(board)
        self._write_zones()
        self._write_knowledge(start)
        for piece in scenario.pieces.values():
            is_furniture = piece.kind == "furniture" and piece.id not in quest.play.spent
            if is_furniture or piece.disguised:
                self.flag(piece.squares, SOLID)
        for number, door in enumerate(self.doors):
            self._write_door(game["first_doors"][number], door)
        for number, piece in enumerate(self.traps):
            self._write_trap(number, piece)

    def cell(self, square: Square) -> int:
        """A square's number."""
        return square[1] * self.board.width + square[0]

    def square(self, cell: int) -> Square:
        """A number's square."""
        y, x = divmod(cell, self.board.width)
        return x, y

    def flag(self, squares: Iterable[Square], flags: int) -> None:
        """Set some flags on some squares."""
        self.cells["flags"][[self.cell(square) for square in squares]] |= flags

    def has(self, square: Square, flags: int) -> bool:
        """Whether a square has any of some flags."""
        return bool(self.cells["flags"][self.cell(square)] & flags)

    def zones_in(self, areas: Iterable[str]) -> int:
        """The zones of some areas, as a set."""
        wanted = set(areas)
        return sum(1 << number for number, zone in enumerate(self.zones) if zone.area in wanted)

    def zones_within(self, squares: Iterable[Square]) -> int:
        """The zones that some squares cover, but for where they meet other zones."""
        mask = self.board.mask(squares)
        covered = 0
        for number, zone in enumerate(self.zones):
            own = zone.floor & ~self._junctions or zone.floor
            if own and not own & ~mask:
                covered |= 1 << number
        return covered

    def nearest_free(self, square: Square) -> Square | None:
        """The free square that has been seen and is nearest to one, by open ways."""
        board = self.board
        flags = self.cells["flags"]
        floor = _mask_of(flags & (UNSEEN | SOLID) == 0)
        free = _mask_of(flags & (layout.HERO | layout.MONSTER | layout.BOUND | HAZARD) == 0) & floor
        ways = board.ways(door.edge for door in self.doors if door.id in self._play.opened)
        found = ways.rings(board.bit[square], floor, until=free)[-1] & free
        return board.unmask(found)[0] if found else None

    def lock(self, id: str, twist: int) -> None:
        """Keep a closed door locked until the twist with some number ends."""
        door = self._game["first_doors"][[door.id for door in self.doors].index(id)]
        if not door["open"]:
            door["locks"] |= 1 << twist
            direction = int(door["direction"])
            self.cells["ways"][door["cell"]] &= ~(1 << (layout.DOOR_SHIFT + direction))
            self.cells["ways"][door["other"]] &= ~(1 << (layout.DOOR_SHIFT + (direction ^ 2)))

    def _write_zones(self) -> None:
        start = 0
        covered = 0
        self._junctions = 0
        for number, zone in enumerate(self.zones):
            cells = self._cells_of(zone)
            self._game["zone_cells"][start : start + len(cells)] = cells
            set_fields(self._game["zones"][number], start=start, end=start + len(cells))
            start += len(cells)
            self.cells["zones"][cells] |= 1 << number
            self.cells["flags"][cells] = UNSEEN
            self._junctions |= covered & zone.floor
            covered |= zone.floor
        corners = self._cells_of(Zone(CORRIDOR, self._junctions))
        self._game["corners"][: len(corners)] = corners
        self._game["corner_count"] = len(corners)

    def _cells_of(self, zone: Zone) -> Any:
        packed = np.frombuffer(zone.floor.to_bytes(len(self.cells) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").nonzero()[0]

    def _write_knowledge(self, start: Square) -> None:
        play = self._play
        seen = self.zones_within(play.revealed)
        around_start = int(self.cells["zones"][self.cell(start)])
        if not play.started or not seen & around_start:
            seen |= around_start
        self.cells["flags"][self.cells["zones"] & seen != 0] &= ~UNSEEN
        # A stretch that only joins others is searched with them.
        floors = enumerate(zone.floor for zone in self.zones)
        links = sum(
            1 << number for number, floor in floors if floor and not floor & ~self._junctions
        )
        set_fields(
            self._game["first_play"],
            seen=seen,
            traps_sought=links | self.zones_within(play.sought.get("traps", ())),
            doors_sought=links | self.zones_within(play.sought.get("secret doors", ())),
        )

    def _write_door(self, target: Any, door: Door) -> None:
        (x, y), (other_x, other_y) = door.edge
        direction = _DIRECTIONS.index((other_x - x, other_y - y))
        is_open = door.id in self._play.opened
        is_secret = door.secret and door.id not in self._play.found and not is_open
        cell, other = map(self.cell, door.edge)
        set_fields(target, cell=cell, other=other, direction=direction)
        set_fields(target, secret=is_secret, open=is_open)
        for side, way in ((cell, 1 << direction), (other, 1 << (direction ^ 2))):
            self.cells["ways"][side] &= ~way
            if not is_secret:
                self.cells["ways"][side] |= way if is_open else way << layout.DOOR_SHIFT

    def _write_trap(self, number: int, piece: Piece) -> None:
        trap = piece.trap
        assert trap is not None, "only traps are listed"
        square = piece.squares[0]
        spent = self._play.spent.get(piece.id)
        is_known = piece.id in self._play.found
        set_fields(
            self._game["first_traps"][number],
            cell=self.cell(square),
            damage=trap.damage,
            dice=trap.dice,
            leaves=Leaves[trap.leaves.upper()],
            on_search=trap.trigger == "search",
            armed=spent is None,
            known=is_known,
        )
        if trap.trigger == "search" or spent == "gone":
            return
        self.cells["trap"][[self.cell(square) for square in piece.squares]] = number
        if spent is None:
            self.flag([square], ARMED | HAZARD if is_known else ARMED)
        else:
            self.flag([square], HAZARD if trap.leaves == "pit" else SOLID | OPAQUE)


def _mask_of(truths: Any) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


@cache
def _bare_cells(board: Board) -> Any:
    """The cells of a board that is all rock."""
    cells = np.zeros(len(board.area), layout.CELL)
    for cell, ((x, y), area) in zip(cells, board.area.items(), strict=True):
        ways = 0
        for direction, (dx, dy) in enumerate(_DIRECTIONS):
            beside = board.area.get((x + dx, y + dy))
            ways |= (beside == area) << direction
            ways |= (beside is not None) << (direction + layout.ALL_SHIFT)
        set_fields(cell, x=x, y=y, ways=ways, flags=UNSEEN | SOLID | OPAQUE)
    return cells
