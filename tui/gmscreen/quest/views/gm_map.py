"""A quest as the GM's map."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from gmscreen.maps.chart import (
    Area,
    Chart,
    DoorKind,
    Edge,
    Light,
    Mark,
    Picture,
    Square,
    apart,
)
from gmscreen.maps.lettering import FILLER, furniture, kind_glyphs
from gmscreen.quest.play.figures import labels
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import known_doors, known_pieces, open_corridor
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import CHEST, Door, Facing, Piece
from gmscreen.quest.scenario.roles import locks

_NEAR = 3
_GOAL = Mark("★ ", "goal", "Goal")
_FIND = Mark("$ ", "treasure", "Something to find")
_TRAPS = {"pit": "^o", "falling_block": "^#", "chest": "^$"}
_WAYS: dict[Facing | None, str] = {"north": "╨╨", "east": "═╡", "south": "╥╥", "west": "╞═"}
# By the furniture's key in the box, where its last word is too long or says too little.
_SHORT_NAMES = {
    "Bookcase": "books",
    "Fireplace": "fire",
    "Sorcerer's table": "sorcerer's table",
    "Weapons rack": "arms",
}
# For a piece that is too narrow for a word.
_SIGNS = {
    "Alchemist's bench": "∴",
    "Bookcase": "▤",
    "Cupboard": "▥",
    "Fireplace": "∆",
    "Sorcerer's table": "✶",
    "Throne": "π",
    "Tomb": "†",
    "Torture rack": "╳",
    "Weapons rack": "‡",
}


def mark(piece: Piece) -> Mark:
    """How a piece is drawn, unless it is a monster that the party has met."""
    match piece.kind:
        case "stairs":
            return Mark(_WAYS.get(piece.facing, "≡≡"), "stairs", piece.name)
        case "block":
            return Mark("██", "block", piece.name)
        case "exit":
            return Mark(_WAYS.get(piece.facing, "»»"), "goal", piece.name)
        case "trap":
            trap = piece.trap.id if piece.trap else ""
            return Mark(_TRAPS.get(trap, "^^"), "trap", piece.name)
        case "furniture" if piece.figure == CHEST:
            return Mark("[]", "furniture", piece.name)
        case "furniture":
            short_name = _SHORT_NAMES.get(piece.figure, "")
            sign = _SIGNS.get(piece.figure, FILLER)
            return furniture(piece.name, piece.squares, short_name, sign)
        case "marker":
            return Mark("??", "marker", piece.name, captions=(piece.name,), footprint=piece.squares)
        case "ally":
            return Mark("@ ", "ally", piece.name)
        case "monster" if piece.boss:
            return Mark("!!", "boss", piece.name)
        case "monster":
            return Mark(kind_glyphs([piece.name])[piece.name], "monster", piece.name)


def pictured(shown: Mark, piece: Piece) -> Mark:
    """A piece's mark, with what a drawn map needs to know of it."""
    key = piece.figure
    if piece.trap:
        key = piece.trap.id if shown.role == "trap" else piece.trap.disguise
    return shown._replace(picture=Picture(key, piece.squares, piece.facing or ""))


def board_chart(
    board: Board,
    rooms: Mapping[str, Light],
    corridor: Mapping[Light, frozenset[Square]],
    marks: dict[Square, Mark],
    doors: Mapping[Edge, DoorKind],
    rock: frozenset[Square] = frozenset(),
) -> Chart:
    """The whole board, with these rooms and corridor squares in use and the rooms lettered."""
    areas = []
    for letter in board.rooms:
        squares = board.squares[letter]
        if rock and letter in rooms and not rock.isdisjoint(squares):
            areas.append(Area(f"{letter} rock", squares & rock, "rock"))
            squares -= rock
        areas.append(Area(letter, squares, rooms.get(letter, "rock"), ord(letter)))
    areas.append(Area(CORRIDOR, board.squares[CORRIDOR].difference(*corridor.values()), "rock"))
    areas += (Area(CORRIDOR, squares, light) for light, squares in corridor.items())
    for letter in rooms:
        label = Mark(f"#{letter}", "label", short=letter)
        _write(marks, doors, board.squares[letter] - rock, label)
    return Chart(tuple(areas), marks, doors)


def _write(
    marks: dict[Square, Mark], doors: Iterable[Edge], room: frozenset[Square], mark: Mark
) -> None:
    """Put a mark on a free square of a room, clear of doors and other marks if it can be."""
    doorways = {square for edge in doors for square in edge}

    def unfitness(square: Square) -> tuple[bool, bool, int, int]:
        x, y = square
        is_crowded = (x + 1, y) in marks or (x - 1, y) in marks
        return square in doorways, is_crowded, y, -x

    free = room.difference(marks)
    if free:
        marks[min(free, key=unfitness)] = mark


def _marks(quest: Quest, pieces: list[Piece]) -> dict[Square, Mark]:
    """The pieces as play has left them. The slain are off the board."""
    play = quest.play
    met = labels(quest) if play.started else {}
    glyphs = kind_glyphs(one.name for one in pieces if one.kind == "monster" and not one.boss)
    marks: dict[Square, Mark] = {}
    for piece in pieces:
        shown = _mark_in_play(piece, play)
        if shown is None:
            continue
        if piece.kind == "monster" and piece.id in met and len(met[piece.id].key) == 1:
            shown = Mark(f"{met[piece.id].key} ", "met", met[piece.id].name)
        elif shown.role == "monster":
            shown = shown._replace(glyph=glyphs[piece.name])
        marks.update(dict.fromkeys(piece.squares, pictured(shown, piece)))
    return marks


def _mark_in_play(piece: Piece, play: Play) -> Mark | None:
    spent = play.spent.get(piece.id)
    if piece.kind == "monster" and not play.body(piece):
        return None
    if piece.trap and piece.trap.leaves == "block" and spent == "sprung":
        return Mark("██", "block", "Fallen block")
    if piece.disguised and spent:
        return mark(piece.disguised)
    if piece.kind != "furniture" and spent == "gone":
        return None
    return mark(piece)


def _doors(doors: Iterable[Door], play: Play) -> dict[Edge, DoorKind]:
    return {door.edge: _door_kind(door, play) for door in doors}


def _door_kind(door: Door, play: Play) -> DoorKind:
    if door.id in play.opened:
        return "open"
    return "secret" if door.secret else "closed"


def _write_notes(quest: Quest, marks: dict[Square, Mark]) -> None:
    """A note's mark goes on its square or, if a piece stands there, as near as it can."""
    board = quest.board
    for note in quest.scenario.notes.values():
        mark = Mark(f"¶{note.mark}"[-2:].ljust(2), "note", "Note", note.mark[-1:])
        mark = mark._replace(picture=Picture(note.mark))
        for square in note.squares:
            free = board.squares[board.area[square]].difference(marks, quest.scenario.rock)
            if free:
                marks[min(sorted(free), key=partial(apart, square))] = mark


def _party(quest: Quest) -> frozenset[Square]:
    """The room that the party is in, or the nearest squares of corridor that it has seen."""
    board, here = quest.board, quest.play.here
    if here is None:
        return frozenset()
    squares = board.squares[board.area[here]]
    if board.area[here] != CORRIDOR:
        return squares
    return frozenset(seen for seen in squares & quest.play.revealed if apart(here, seen) <= _NEAR)


def gm_chart(quest: Quest) -> Chart:
    """Everything, secrets included. In play, what the players have not seen is shaded."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    lit = play.revealed if play.started else frozenset(board.area)
    rooms: dict[str, Light] = {
        letter: "lit" if board.squares[letter] <= lit else "hidden" for letter in scenario.rooms
    }
    corridor = frozenset(board.unmask(open_corridor(board, scenario)))
    marks = _marks(quest, [*scenario.pieces.values(), *play.arrivals])
    _write_notes(quest, marks)
    chart = board_chart(
        board,
        rooms,
        {"lit": corridor & lit, "hidden": corridor - lit},
        marks,
        _doors(scenario.doors.values(), play),
        scenario.rock,
    )
    if scenario.goal and scenario.goal.room:
        _write(marks, chart.doors, board.squares[scenario.goal.room], _GOAL)
    for letter in scenario.rooms:
        if any(find.id not in play.taken for find in scenario.treasure_in(letter)):
            _write(marks, chart.doors, board.squares[letter], _FIND)
    locked = locks(board, scenario, play.twists_ended, play.revealed).keys() - play.opened
    locked_edges = frozenset(scenario.doors[id].edge for id in locked)
    return replace(chart, locked=locked_edges, party=_party(quest))


def players_chart(quest: Quest) -> Chart:
    """The printed board, with only what has been revealed on it."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    rooms: dict[str, Light] = {letter: "lit" for letter in board.rooms if quest.is_revealed(letter)}
    marks = _marks(quest, known_pieces(scenario, play))
    doors = _doors(known_doors(scenario, play), play)
    rock = scenario.rock & play.revealed
    corridor = board.squares[CORRIDOR] & play.revealed - rock
    chart = board_chart(board, rooms, {"lit": corridor}, marks, doors, rock)
    return replace(chart, party=_party(quest))
