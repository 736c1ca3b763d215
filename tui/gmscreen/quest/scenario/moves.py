"""Where the GM may move a door or a piece."""

from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Square, block, edge
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.scenario import Door, Piece, Scenario

Place = tuple[Square, ...]


def places(board: Board, scenario: Scenario, id: str) -> list[Place]:
    """The edges that a door can take, or the free squares that a piece can; its own place is among them."""
    if door := scenario.doors.get(id):
        others = {other.edge for other in scenario.doors.values() if other is not door}
        return sorted(
            {
                edge
                for room in {board.area[square] for square in door.edge} - {CORRIDOR}
                for beyond, edges in board.door_places[room].items()
                if beyond == CORRIDOR or beyond in scenario.rooms
                for edge in edges
            }
            - others
        )
    piece = scenario.pieces.get(id)
    if piece is None or piece.kind == "block":
        raise GmError("Only doors, figures, traps, furniture and the stairs can be moved.")
    taken = {
        at
        for p in scenario.pieces.values()
        if p is not piece and p.kind != "block"
        for at in p.squares
    }
    width, height = (len({square[axis] for square in piece.squares}) or 1 for axis in (0, 1))
    return [
        place
        for area in _areas_for(piece, scenario)
        for corner in sorted(board.squares[area])
        for size in sorted({(width, height), (height, width)})
        if board.squares[area].issuperset(place := block(*corner, *size))
        and taken.isdisjoint(place)
    ]


def _areas_for(piece: Piece, scenario: Scenario) -> list[str]:
    if scenario.story and piece.id == scenario.story.goal.piece:
        return [piece.area]
    return [*scenario.rooms, *([CORRIDOR] if piece.kind in ("monster", "ally", "trap") else [])]


def moved(board: Board, scenario: Scenario, id: str, place: Place) -> Scenario:
    """The layout with one door or piece pinned to a new place. Placement then settles the rest around it."""
    if place not in places(board, scenario, id):
        raise GmError("It cannot go there.")
    if id in scenario.doors:
        door = Door(edge=edge(*place), secret=scenario.doors[id].secret, pinned=True)
        return replace(
            scenario,
            doors={key: old for key, old in scenario.doors.items() if key != id} | {door.id: door},
        )
    piece = scenario.pieces[id].but(squares=place, area=board.area[place[0]], pinned=True)
    return replace(scenario, pieces={**scenario.pieces, id: piece})
