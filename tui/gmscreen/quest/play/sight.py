"""What the players can see of a quest, and the ways onward from there."""

from functools import lru_cache
from typing import NamedTuple

from gmscreen.maps.chart import Edge, Square, apart
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import CORRIDOR, Board, bits
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.scenario import Scenario


class Way(NamedTuple):
    """A closed door or a corner. `beyond` is the square on its far side."""

    id: str
    spot: Edge | Square
    beyond: Square


def open_corridor(board: Board, scenario: Scenario) -> int:
    """The corridor that blocked squares have not shut off."""
    floor = board.floor[CORRIDOR] & ~scenario.blocked(board)
    if scenario.start is None:
        return floor
    doorways = board.mask(square for door in scenario.doors.values() for square in door.edge)
    entries = doorways | board.mask(scenario.start.squares)
    return board.walled.flood(entries & floor, floor)


@lru_cache(maxsize=64)
def stretches_of(board: Board, floor: int) -> list[int]:
    """The straight stretches of some corridor, each revealed as one. They overlap at corners."""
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
    inner = {one for one in stretches for other in stretches if one != other == one | other}
    return sorted(set(stretches) - inner)


def in_view_from(board: Board, scenario: Scenario, square: Square) -> tuple[Square, ...]:
    """A square and the rest of its room, or of its stretches of corridor with the blocks along."""
    area = board.area[square]
    if area != CORRIDOR:
        return _starting_at(board, square, board.floor[area])
    floor = open_corridor(board, scenario)
    view = board.bit[square]
    for stretch in stretches_of(board, floor):
        if stretch & board.bit[square]:
            view |= stretch
    return _starting_at(board, square, _with_blocks(board, view, floor))


def round_the_corner(
    board: Board, scenario: Scenario, play: Play, square: Square
) -> tuple[Square, ...]:
    """The one stretch that runs on to an unseen square of corridor from those that were seen."""
    floor = open_corridor(board, scenario)
    stretch = _stretch_to(board, floor, board.mask(play.revealed), board.bit[square])
    return _starting_at(board, square, _with_blocks(board, stretch, floor))


def _stretch_to(board: Board, floor: int, seen: int, corner: int) -> int:
    stretches = (stretch for stretch in stretches_of(board, floor) if stretch & corner)
    return max(stretches, key=lambda stretch: bool(stretch & seen))


def _with_blocks(board: Board, view: int, floor: int) -> int:
    return view | board.walled.step(view) & ~floor


def _starting_at(board: Board, square: Square, view: int) -> tuple[Square, ...]:
    return square, *board.unmask(view & ~board.bit[square])


def known_doors(scenario: Scenario, play: Play) -> list[Door]:
    """The doors that the players know of, in board order."""
    doors = (door for door in scenario.doors.values() if not play.revealed.isdisjoint(door.edge))
    return sorted(
        (door for door in doors if not door.secret or door.id in play.found),
        key=lambda door: door.edge,
    )


def known_pieces(scenario: Scenario, play: Play) -> list[Piece]:
    """The pieces as the players know them, in board order. A trapped chest passes for a chest."""
    known = []
    for piece in (*scenario.pieces.values(), *play.arrivals):
        if piece.kind == "marker" or play.revealed.isdisjoint(piece.squares):
            continue
        is_hidden = piece.kind == "trap" and piece.id not in play.found
        disguised = piece.disguised
        if disguised and (is_hidden or piece.id in play.spent):
            if not _lies_in_furniture(scenario, piece):
                known.append(disguised)
        elif not is_hidden and play.spent.get(piece.id) != "gone":
            known.append(piece)
    return sorted(known, key=lambda piece: piece.squares)


def _lies_in_furniture(scenario: Scenario, trap: Piece) -> bool:
    """Whether the chest that a trap would pass for has been drawn on its square too."""
    furniture = (piece for piece in scenario.by_area[trap.area] if piece.kind == "furniture")
    return any(set(trap.squares) & set(piece.squares) for piece in furniture)


def standing_pieces(scenario: Scenario, play: Play) -> list[Piece]:
    """The known pieces, without the slain."""
    return [
        piece
        for piece in known_pieces(scenario, play)
        if piece.kind != "monster" or play.body(piece)
    ]


def monsters_met(board: Board, scenario: Scenario, play: Play) -> list[Piece]:
    """The monsters that the party has come upon, living or not, with their reinforcements."""
    monsters = [piece for piece in known_pieces(scenario, play) if piece.kind == "monster"]
    waiting = [piece for piece in scenario.of_kind("monster") if not piece.squares]
    waiting = [piece for piece in waiting if piece.id not in play.spent]
    return monsters + [piece for piece in waiting if board.squares[piece.area] <= play.revealed]


def ways_on(board: Board, scenario: Scenario, play: Play) -> list[Way]:
    """The doors and corners that hide something, nearest to the party first and locked last."""
    ways = [
        Way(door.id, door.edge, beyond)
        for door in known_doors(scenario, play)
        for beyond in door.edge
        if beyond not in play.revealed and scenario.has_floor(board, beyond)
    ]
    floor = open_corridor(board, scenario)
    seen = board.mask(play.revealed)
    covered = 0
    for corner in bits(board.walled.step(seen & floor) & floor & ~seen):
        if not corner & covered:
            x, y = square = board.square(corner)
            covered |= _stretch_to(board, floor, seen, corner)
            ways.append(Way(f"corner {x},{y}", square, square))
    locked = locks(board, scenario, play.twists_ended, play.revealed)
    return sorted(
        ways, key=lambda way: (way.id in locked, apart(way.beyond, play.here or way.beyond))
    )
