"""Where the GM may move a door or a piece."""

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Square, block, edge
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.editing import with_door, with_pieces, without
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.scenario.placing import size_of
from gmscreen.quest.scenario.scenario import Scenario

Place = tuple[Square, ...]


def places(board: Board, scenario: Scenario, id: str) -> list[Place]:
    """The edges that a door can take, or the free squares that a piece can, its own among them."""
    if id in scenario.doors:
        return _door_places(board, scenario, scenario.doors[id])
    piece = scenario.pieces.get(id)
    if piece is None or piece.kind == "block":
        raise GmError("Only doors, figures, traps, furniture and the stairs can be moved.")
    return _piece_places(board, scenario, piece)


def _door_places(board: Board, scenario: Scenario, door: Door) -> list[Place]:
    free = set()
    for room in {board.area[square] for square in door.edge} - {CORRIDOR}:
        for beyond, edges in board.door_places[room].items():
            if scenario.uses(beyond):
                free.update(edges)
    taken = {other.edge for other in scenario.doors.values() if other is not door}
    return sorted(free - taken)


def _piece_places(board: Board, scenario: Scenario, piece: Piece) -> list[Place]:
    others = (other for other in scenario.pieces.values() if other is not piece)
    taken = {square for other in others if other.kind != "block" for square in other.squares}
    width, height = size_of(piece)
    sizes = sorted({(width, height), (height, width)})
    found = []
    for area in _areas_for(piece, scenario):
        free = board.squares[area] - taken
        spans = (block(*corner, *size) for corner in sorted(free) for size in sizes)
        found += [span for span in spans if free.issuperset(span)]
    return found


def _areas_for(piece: Piece, scenario: Scenario) -> list[str]:
    if scenario.goal and piece.id == scenario.goal.piece:
        return [piece.area]
    if piece.kind in ("monster", "ally", "trap"):
        return [*scenario.rooms, CORRIDOR]
    return list(scenario.rooms)


def moved(board: Board, scenario: Scenario, id: str, place: Place) -> Scenario:
    """The scenario with one door or piece pinned to a new place."""
    if id in scenario.doors:
        door = scenario.doors[id].but(edge=edge(*place), pinned=True)
        return with_door(without(scenario, id), door)
    piece = scenario.pieces[id].but(squares=place, area=board.area[place[0]], pinned=True)
    return with_pieces(scenario, piece)
