"""Putting things on the board by hand. Whatever is put in an unused room takes it into use."""

from collections.abc import Iterable
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Edge, Square, beside, block, edge
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.changing import with_door, with_pieces, with_room, without
from gmscreen.quest.scenario.parts import Door, Facing, Note, Piece, Room
from gmscreen.quest.scenario.scenario import Scenario

Size = tuple[int, int]
Part = Piece | Note | Door
FACINGS: tuple[Facing, ...] = ("north", "east", "south", "west")

Place = tuple[Square, ...]


def ahead(square: Square, way: Facing) -> Square:
    """The next square in a direction."""
    return beside(square)[FACINGS.index(way)]


def last_before_wall(board: Board, square: Square, way: Facing) -> Square:
    """As far as one can go in a direction without crossing a wall."""
    while board.area.get(ahead(square, way)) == board.area[square]:
        square = ahead(square, way)
    return square


def leap(board: Board, square: Square, way: Facing) -> Square:
    """The square before the next wall, or from there the one behind it."""
    last = last_before_wall(board, square, way)
    if last == square and ahead(square, way) in board.area:
        return ahead(square, way)
    return last


def wall_toward(board: Board, square: Square, way: Facing) -> Edge:
    """The first wall in a direction."""
    near = last_before_wall(board, square, way)
    if ahead(near, way) not in board.area:
        raise GmError("That way is the edge of the board, where only an entry or exit door fits.")
    return edge(near, ahead(near, way))


def size_of(piece: Piece) -> Size:
    """A piece's width and height."""
    width = len({x for x, _ in piece.squares})
    height = len({y for _, y in piece.squares})
    return width or 1, height or 1


def footprint(board: Board, square: Square, size: Size) -> tuple[Square, ...]:
    """A rectangle with its top left on a square, or pushed back until it is inside the walls."""
    x, y = square
    width, height = size
    floor = board.squares[board.area[square]]
    for back_x, back_y in sorted(block(0, 0, width, height), key=sum):
        squares = block(x - back_x, y - back_y, width, height)
        if floor.issuperset(squares):
            return squares
    left = max(0, min(x, board.width - width))
    top = max(0, min(y, board.height - height))
    return tuple(square for square in block(left, top, width, height) if square in board.area)


def best_way_round(board: Board, square: Square, size: Size) -> Size:
    """The size turned if only that fits, or if that lays a long thin piece along its wall."""
    area = board.area[square]
    width, height = size
    if min(size) == 1:
        north, east, south, west = (board.area.get(other) != area for other in beside(square))
        if (east or west) and not (north or south):
            width, height = sorted(size)
    for way_round in ((width, height), (height, width)):
        if board.squares[area].issuperset(footprint(board, square, way_round)):
            return way_round
    return size


def in_use(board: Board, scenario: Scenario, squares: Iterable[Square]) -> Scenario:
    """The scenario with the rooms of some squares in use."""
    for square in squares:
        if not scenario.uses(board.area[square]):
            scenario = with_room(scenario, board.area[square], Room())
    return scenario


def put(board: Board, scenario: Scenario, piece: Piece, square: Square, size: Size) -> Scenario:
    """The scenario with a piece, new or not, on a square."""
    squares = footprint(board, square, size)
    placed = piece.but(squares=squares, area=board.area[square], pinned=True)
    return with_pieces(in_use(board, scenario, [square]), placed)


def is_wall_door(piece: Piece) -> bool:
    """Whether it is an entry or exit door."""
    return piece.kind in ("stairs", "exit") and piece.facing is not None


def turned(board: Board, scenario: Scenario, piece: Piece, corner: Square) -> Scenario:
    """The scenario with a piece turned a quarter, clockwise, and its top left on a square."""
    width, height = size_of(piece)
    facing = piece.facing or ("east" if height > width else "south")
    quarter = FACINGS[(FACINGS.index(facing) + 1) % len(FACINGS)]
    return put(board, scenario, piece.but(facing=quarter), corner, (height, width))


def hung(board: Board, scenario: Scenario, door: Door) -> Scenario:
    """The scenario with a door, and with the rooms on both its sides."""
    scenario = in_use(board, scenario, door.edge)
    return with_door(_doors_by_hand(board, scenario, door), door)


def unhung(board: Board, scenario: Scenario, door: Door) -> Scenario:
    """The scenario without a door."""
    return without(_doors_by_hand(board, scenario, door), door.id)


def _doors_by_hand(board: Board, scenario: Scenario, door: Door) -> Scenario:
    """The rooms beside a door no longer answer for the doors that they rolled."""
    for letter in map(board.area.__getitem__, door.edge):
        if letter in scenario.rooms:
            scenario = with_room(scenario, letter, scenario.rooms[letter].but(doors=()))
    return scenario


def without_room(board: Board, scenario: Scenario, letter: str) -> Scenario:
    """The scenario without a room, its doors and all that is in it."""
    squares = board.squares[letter]
    for door in scenario.doors_of(board, letter):
        scenario = unhung(board, scenario, door)
    placed = (note for note in scenario.notes.values() if note.squares)
    notes = [note.id for note in placed if squares.issuperset(note.squares)]
    return replace(without(scenario, letter, *notes), rock=scenario.rock - squares)


def with_rock_flipped(board: Board, scenario: Scenario, square: Square) -> Scenario:
    """The scenario with a square made solid, or made floor again."""
    area = board.area[square]
    if area != CORRIDOR and area not in scenario.rooms:
        raise GmError(f"Room {area} is not in use, so all of it is rock.")
    return replace(scenario, rock=scenario.rock ^ {square})


def parts_at(scenario: Scenario, square: Square) -> list[Part]:
    """The pieces and notes on a square, the latest first, and then the doors in its walls."""
    pieces = [piece for piece in scenario.pieces.values() if square in piece.squares]
    notes = [note for note in scenario.notes.values() if square in note.squares]
    doors = [door for door in scenario.doors.values() if square in door.edge]
    return [*reversed(pieces), *notes, *doors]


def part_name(part: Part) -> str:
    """What a part is called in a list."""
    if isinstance(part, Door):
        return "Secret door" if part.secret else "Door"
    if isinstance(part, Note):
        return f"Note {part.mark}".strip()
    return part.name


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
