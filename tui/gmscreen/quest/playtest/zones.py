"""The parts of a board that are revealed and searched as one: rooms, and stretches of corridor."""

from functools import lru_cache
from typing import NamedTuple

from gmscreen.quest.play.sight import open_corridor
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.scenario import Scenario


class Zone(NamedTuple):
    """A room or a straight stretch, with its squares as a mask. Stretches meet and overlap."""

    area: str
    floor: int


def zones_of(board: Board, scenario: Scenario) -> list[Zone]:
    """The rooms in use, then the stretches."""
    solid = scenario.blocked(board)
    rooms = [Zone(letter, board.floor[letter] & ~solid) for letter in sorted(scenario.rooms)]
    stretches = _stretches(board, open_corridor(board, scenario))
    return rooms + [Zone(CORRIDOR, floor) for floor in stretches]


@lru_cache(maxsize=64)
def _stretches(board: Board, floor: int) -> list[int]:
    lines: list[int] = []
    for dx, dy in ((1, 0), (0, 1)):
        covered = 0
        for square in board.unmask(floor):
            if not board.bit[square] & covered:
                line = board.mask(board.run(square, dx, dy, floor))
                covered |= line
                lines.append(line)
    lanes = [lane for lane in board.lanes if lane & floor == lane]
    stretches: list[int] = []
    for line in sorted(lines, key=lambda line: -line.bit_count()):
        # The two sides of a double corridor are one stretch.
        for place, stretch in enumerate(stretches):
            shared_lanes = sum(1 for lane in lanes if lane & line and lane & stretch & ~line)
            if not line & ~stretch or shared_lanes > 1 or (shared_lanes and not line & stretch):
                stretches[place] |= line
                break
        else:
            stretches.append(line)
    return sorted(stretches)
