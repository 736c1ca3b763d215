"""The promises that a finished quest keeps, as checks that name what a GM's edit would break."""

from collections import Counter
from collections.abc import Iterator

from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.scenario import STAIRS, Scenario


def within_reach(board: Board, scenario: Scenario, secret_doors: bool = True) -> int:
    """The squares that heroes can walk to from the stairs, with every falling block down."""
    solid = board.mask(
        square for piece in scenario.pieces.values() if piece.solid for square in piece.squares
    )
    floor = sum(board.floor[area] for area in (CORRIDOR, *scenario.rooms))
    ways = board.ways(
        door.edge for door in scenario.doors.values() if secret_doors or not door.secret
    )
    return ways.flood(board.mask(scenario.pieces[STAIRS].squares), floor & ~solid)


def problems(board: Board, scenario: Scenario) -> Iterator[str]:
    """What makes a finished layout unplayable, if anything."""
    hung: dict[str, list[bool]] = {letter: [] for letter in scenario.rooms}
    solid = {
        square: piece
        for piece in scenario.pieces.values()
        if piece.solid
        for square in piece.squares
    }
    for door in scenario.doors.values():
        for square in door.edge:
            hung.get(board.area[square], []).append(door.secret)
            if square in solid:
                yield f"The {solid[square].name.lower()} would block a door."
    for letter, room in scenario.rooms.items():
        if Counter(hung[letter]) != Counter(room.doors):
            yield f"Room {letter} would not have the doors it rolled."

    reach = within_reach(board, scenario)
    for letter in scenario.rooms:
        if board.floor[letter] & ~board.mask(solid) & ~reach:
            yield f"The heroes could not reach all of room {letter}."
    near = reach | board.walled.step(reach)
    for piece in scenario.pieces.values():
        if (
            piece.squares
            and piece.kind != "block"
            and not board.mask(piece.squares) & (near if piece.solid else reach)
        ):
            yield f"The heroes could not reach the {piece.name}."

    home = scenario.pieces[STAIRS].area
    if any(piece.kind in ("monster", "trap") for piece in scenario.by_area[home]):
        yield f"The stairs would share room {home} with a monster or a trap."
    if all(scenario.rooms[home].doors):
        yield f"The stairs' room, {home}, would have no normal door."
