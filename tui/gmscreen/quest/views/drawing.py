"""A quest as the GM's map."""

from collections.abc import Iterable, Mapping

from gmscreen.maps.chart import Area, Chart, DoorKind, Edge, Light, Mark, Square, initials
from gmscreen.quest.play.sight import known_doors, known_pieces, open_corridor
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import CHEST, Door, Piece
from gmscreen.quest.state import Quest

_TRAPS = {"pit": "^o", "falling_block": "^#", "chest": "^$"}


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
            return Mark(_TRAPS.get(piece.trap.id if piece.trap else "", "^^"), "trap", piece.name)
        case "furniture":
            return Mark("[]" if piece.figure == CHEST else "▒▒", "furniture", piece.name)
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
    areas = [
        Area(letter, board.squares[letter], rooms.get(letter, "rock"), ord(letter))
        for letter in board.rooms
    ]
    areas.append(Area(CORRIDOR, board.squares[CORRIDOR].difference(*corridor.values()), "rock"))
    areas += (Area(CORRIDOR, squares, light) for light, squares in corridor.items())
    for letter in rooms:
        _write(marks, board.squares[letter], Mark(f"{letter} ", "label"))
    return Chart(tuple(areas), marks, doors)


def _write(marks: dict[Square, Mark], squares: Iterable[Square], mark: Mark) -> None:
    if free := [square for square in squares if square not in marks]:
        marks[min(free, key=lambda square: (square[1], -square[0]))] = mark


def _marks(pieces: Iterable[Piece], play: Play) -> dict[Square, Mark]:
    """The pieces as play has left them. The living are drawn over the dead."""
    marks: dict[Square, Mark] = {}
    for piece in pieces:
        if piece.kind == "monster" and not play.body(piece):
            marks = dict.fromkeys(piece.squares, Mark("† ", "fallen", "Slain")) | marks
        elif piece.trap and piece.trap.leaves == "block" and play.spent.get(piece.id) == "sprung":
            marks.update(dict.fromkeys(piece.squares, Mark("██", "block", "Fallen block")))
        elif piece.disguised and piece.id in play.spent:
            marks.update(dict.fromkeys(piece.squares, mark(piece.disguised)))
        elif piece.kind == "furniture" or play.spent.get(piece.id) != "gone":
            marks.update(dict.fromkeys(piece.squares, mark(piece)))
    return marks


def _doors(doors: Iterable[Door], play: Play) -> dict[Edge, DoorKind]:
    return {
        door.edge: "open" if door.id in play.opened else "secret" if door.secret else "closed"
        for door in doors
    }


def gm_chart(quest: Quest) -> Chart:
    """Everything, secrets included. In play, what the players have not seen is shaded."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    lit = play.revealed if play.started else frozenset(board.area)
    rooms: dict[str, Light] = {
        letter: "lit" if board.squares[letter] <= lit else "hidden" for letter in scenario.rooms
    }
    corridor = frozenset(board.unmask(open_corridor(board, scenario)))
    marks = _marks([*scenario.pieces.values(), *play.arrivals], play)
    chart = board_chart(
        board,
        rooms,
        {"lit": corridor & lit, "hidden": corridor - lit},
        marks,
        _doors(scenario.doors.values(), play),
    )
    if scenario.goal and scenario.goal.room:
        _write(marks, board.squares[scenario.goal.room], Mark("★ ", "goal", "Goal"))
    for letter, room in scenario.rooms.items():
        if any(find.id not in play.taken for find in room.finds):
            _write(marks, board.squares[letter], Mark("$ ", "treasure", "Something to find"))
    return chart


def players_chart(quest: Quest) -> Chart:
    """The printed board, with only what has been revealed on it."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    rooms: dict[str, Light] = {letter: "lit" for letter in board.rooms if quest.is_revealed(letter)}
    marks, doors = (
        _marks(known_pieces(scenario, play), play),
        _doors(known_doors(scenario, play), play),
    )
    return board_chart(board, rooms, {"lit": board.squares[CORRIDOR] & play.revealed}, marks, doors)
