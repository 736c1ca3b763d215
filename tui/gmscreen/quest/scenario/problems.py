"""What makes a scenario unplayable."""

from collections.abc import Iterator

from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.articles import definite
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.scenario import Scenario


def within_reach(board: Board, scenario: Scenario, secret_doors: bool = True) -> int:
    """The squares that heroes can walk to from the stairs, with every falling block down.

    A locked door opens once the place of its note has been reached.
    """
    if scenario.start is None:
        return 0
    floor = sum(board.floor[area] for area in (CORRIDOR, *scenario.rooms))
    floor &= ~board.mask([*_solids(scenario), *scenario.rock])
    doors = [door for door in scenario.doors.values() if secret_doors or not door.secret]
    keys_found: set[str] = set()
    while True:
        locked = locks(board, scenario, keys_found)
        ways = board.ways(door.edge for door in doors if door.id not in locked)
        reach = ways.flood(board.mask(scenario.start.squares), floor)
        near = reach | board.walled.step(reach)
        keys = {note.id for note in locked.values() if _place_of(board, note) & near}
        if not keys:
            return reach
        keys_found |= keys


def _place_of(board: Board, note: Note) -> int:
    """From where a twist can be set off: all of its room, or else its square of corridor."""
    area = board.area[note.squares[0]]
    return board.mask(note.squares) if area == CORRIDOR else board.floor[area]


def _solids(scenario: Scenario) -> dict[Square, Piece]:
    solid = (piece for piece in scenario.pieces.values() if piece.solid)
    return {square: piece for piece in solid for square in piece.squares}


def problems(board: Board, scenario: Scenario) -> Iterator[str]:
    """What would be wrong with a finished scenario, if anything."""
    yield from _door_problems(board, scenario)
    if scenario.start is None:
        yield "The heroes would have nowhere to start."
        return
    yield from _reach_problems(board, scenario)
    home = scenario.start.area
    if home == CORRIDOR:
        return
    if any(piece.kind in ("monster", "trap") for piece in scenario.by_area[home]):
        yield f"The stairs would share room {home} with a monster or a trap."
    if all(door.secret for door in scenario.doors_of(board, home)):
        yield f"The stairs' room, {home}, would have no normal door."


def _door_problems(board: Board, scenario: Scenario) -> Iterator[str]:
    solids = _solids(scenario)
    for door in scenario.doors.values():
        for square in solids.keys() & door.edge:
            yield f"The {solids[square].name.lower()} would block a door."
    for letter, room in scenario.rooms.items():
        secrecy = (door.secret for door in scenario.doors_of(board, letter))
        if room.doors and sorted(secrecy) != sorted(room.doors):
            yield f"Room {letter} would not have the doors it rolled."


def _reach_problems(board: Board, scenario: Scenario) -> Iterator[str]:
    reach = within_reach(board, scenario)
    solid = board.mask([*_solids(scenario), *scenario.rock])
    for letter in scenario.rooms:
        if board.floor[letter] & ~solid & ~reach:
            yield f"The heroes could not reach all of room {letter}."
    near = reach | board.walled.step(reach)
    for piece in scenario.pieces.values():
        if not piece.squares or piece.kind in ("block", "marker"):
            continue
        if not board.mask(piece.squares) & (near if piece.solid else reach):
            yield f"The heroes could not reach {definite(piece)}."
