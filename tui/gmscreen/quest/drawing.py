"""A quest as the GM's map."""

from collections.abc import Iterable, Mapping

from gmscreen.maps.chart import Area, Chart, DoorKind, Edge, Light, Mark, Square, initials
from gmscreen.quest.board import CORRIDOR, Board
from gmscreen.quest.layout import CHEST, FALLING_BLOCK, PIT, STAIRS, TRAPPED_CHEST, Piece
from gmscreen.quest.state import Quest

_TRAPS = {PIT: "^o", FALLING_BLOCK: "^#", TRAPPED_CHEST: "^$"}


def mark(piece: Piece) -> Mark:
    """How a piece is drawn."""
    match piece.kind:
        case "stairs":
            return Mark("≡≡", "stairs", piece.name)
        case "block":
            return Mark("██", "block", piece.name)
        case "exit":
            return Mark("»»", "goal", piece.name)
        case "trap":
            return Mark(_TRAPS.get(piece.name, "^^"), "trap", piece.name)
        case "furniture":
            return Mark("[]" if piece.name == CHEST else "▒▒", "furniture", piece.name)
        case "ally":
            return Mark("@" + initials(piece.name)[0], "ally", piece.name)
        case "monster" if piece.boss:
            return Mark("!" + initials(piece.name)[0], "boss", piece.name)
        case "monster":
            return Mark(initials(piece.name), "monster", piece.name)


def board_chart(
    board: Board,
    rooms: Mapping[str, Light],
    corridor: Mapping[Light, frozenset[Square]],
    marks: dict[Square, Mark],
    doors: Mapping[Edge, DoorKind],
) -> Chart:
    """The whole board, with these rooms and corridor squares in use and the rooms lettered."""
    areas = [Area(letter, board.squares[letter], rooms.get(letter, "rock"), ord(letter)) for letter in board.rooms]
    areas.append(Area(CORRIDOR, board.squares[CORRIDOR].difference(*corridor.values()), "rock"))
    areas += (Area(CORRIDOR, squares, light) for light, squares in corridor.items())
    for letter in rooms:
        _write(marks, board.squares[letter], Mark(f"{letter} ", "label"))
    return Chart(tuple(areas), marks, doors)


def _write(marks: dict[Square, Mark], squares: Iterable[Square], mark: Mark) -> None:
    if free := [square for square in squares if square not in marks]:
        marks[min(free, key=lambda square: (square[1], -square[0]))] = mark


def open_corridor(quest: Quest) -> frozenset[Square]:
    """The corridor that blocked squares have not shut off."""
    board, layout = quest.board, quest.layout
    if STAIRS not in layout.pieces:
        return board.squares[CORRIDOR]
    floor = board.floor[CORRIDOR] & ~board.mask(at for piece in layout.of_kind("block") for at in piece.squares)
    doorways = board.mask(square for door in layout.doors.values() for square in door.edge)
    return frozenset(board.unmask(board.walled.flood(doorways & floor, floor)))


def gm_chart(quest: Quest) -> Chart:
    """Everything, secrets included."""
    board, layout = quest.board, quest.layout
    marks = {square: mark(piece) for piece in layout.pieces.values() for square in piece.squares}
    doors: dict[Edge, DoorKind] = {d.edge: "secret" if d.secret else "closed" for d in layout.doors.values()}
    chart = board_chart(board, dict.fromkeys(layout.rooms, "lit"), {"lit": open_corridor(quest)}, marks, doors)
    if layout.story:
        _write(marks, board.squares[layout.story.goal.room], Mark("★ ", "goal", "Goal"))
    for letter, room in layout.rooms.items():
        if room.finds:
            _write(marks, board.squares[letter], Mark("$ ", "treasure", "Something to find"))
    return chart
