"""What makes a scenario unplayable, and what only looks wrong with it. Neither forbids a change."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

from gmscreen.base.words import counted
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.changing import middle_of, without
from gmscreen.quest.scenario.parts import Note, Piece, definite
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.scenario import Scenario

FindingKind = Literal[
    "start", "goal", "wandering", "unreachable", "box", "door", "place", "note", "remark"
]
_STANDING = ("stairs", "monster", "ally", "furniture")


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


class Finding(NamedTuple):
    """Something for the GM to look at. `part` is the id or the room letter that it is about."""

    text: str
    square: Square | None = None
    part: str = ""
    kind: FindingKind = "remark"


class _Begun(Protocol):
    @property
    def box(self) -> Box: ...


class OnABoard(Protocol):
    """As much of a quest as is looked at."""

    @property
    def board(self) -> Board: ...

    @property
    def scenario(self) -> Scenario: ...

    @property
    def begun(self) -> _Begun: ...


def findings(quest: OnABoard) -> list[Finding]:
    """All that looks wrong with a quest, the gravest first."""
    board = quest.board
    scenario = quest.scenario
    return [
        *_reach(board, scenario),
        *_doors(board, scenario),
        *_places(board, scenario),
        *_figures(quest.begun.box, scenario),
        *_furniture(quest.begun.box, scenario),
        *_notes(scenario),
        *_story(scenario),
    ]


def _about(piece: Piece, text: str, kind: FindingKind) -> Finding:
    return Finding(text, piece.squares[0] if piece.squares else None, piece.id, kind)


def _reach(board: Board, scenario: Scenario) -> Iterator[Finding]:
    if scenario.start is None or not scenario.start.squares:
        yield Finding("The heroes have nowhere to start.", kind="start")
        return
    traps = [trap.id for trap in scenario.of_kind("trap")]
    reach = within_reach(board, without(scenario, *traps))
    cut_off = [letter for letter in sorted(scenario.rooms) if not board.floor[letter] & reach]
    for letter in cut_off:
        text = f"Room {letter} cannot be reached."
        yield Finding(text, middle_of(board, letter), letter, "unreachable")
    near = reach | board.walled.step(reach)
    for piece in scenario.of_kind("monster", "ally", "furniture", "exit"):
        if piece.squares and piece.area not in cut_off and not board.mask(piece.squares) & near:
            yield _about(piece, f"{piece.name} cannot be reached.", "unreachable")


def _doors(board: Board, scenario: Scenario) -> Iterator[Finding]:
    solids = scenario.of_kind("furniture", "block")
    standing = {square: piece for piece in solids for square in piece.squares}
    for door in scenario.doors.values():
        for square in door.edge:
            if not scenario.has_floor(board, square):
                yield Finding("A door leads into rock.", square, door.id, "door")
                break
            if square in standing:
                yield Finding(f"{standing[square].name} blocks a door.", square, door.id, "door")


def _places(board: Board, scenario: Scenario) -> Iterator[Finding]:
    standing: dict[Square, Piece] = {}
    for piece in scenario.pieces.values():
        if piece.kind not in _STANDING:
            continue
        shared = [square for square in piece.squares if square in standing]
        if shared:
            text = f"{piece.name} and {standing[shared[0]].name} share a square."
            yield Finding(text, shared[0], piece.id, "place")
        elif not all(scenario.has_floor(board, square) for square in piece.squares):
            yield _about(piece, f"{piece.name} stands in rock.", "place")
        elif len({board.area[square] for square in piece.squares}) > 1:
            yield _about(piece, f"{piece.name} crosses a wall.", "place")
        standing.update(dict.fromkeys(piece.squares, piece))


def _figures(box: Box, scenario: Scenario) -> Iterator[Finding]:
    """Figures come back to the box as they fall, so they are counted a room at a time."""
    for area, pieces in scenario.by_area.items():
        monsters = [piece for piece in pieces if piece.kind == "monster" and piece.squares]
        last = {monster.figure: monster for monster in monsters}
        place = "The corridor" if area == CORRIDOR else f"Room {area}"
        for figure, count in Counter(monster.figure for monster in monsters).items():
            stock = box.figures.get(figure)
            if stock and count > stock.count:
                text = f"{place} has {counted(count, figure)}; the box has {stock.count}."
                yield _about(last[figure], text, "box")


def _furniture(box: Box, scenario: Scenario) -> Iterator[Finding]:
    looks = (piece.disguised or piece for piece in scenario.pieces.values())
    furniture = [piece for piece in looks if piece.kind == "furniture"]
    last = {piece.figure: piece for piece in furniture}
    for figure, count in Counter(piece.figure for piece in furniture).items():
        stock = box.furniture.get(figure)
        if stock and count > stock.count:
            text = f"The quest has {counted(count, figure)}; the box has {stock.count}."
            yield _about(last[figure], text, "box")


def _notes(scenario: Scenario) -> Iterator[Finding]:
    for note in scenario.notes.values():
        name = f"Note {note.mark}" if note.mark else "A note"
        square = note.squares[0] if note.squares else None
        if not note.text:
            yield Finding(f"{name} has no text.", square, note.id, "note")
        elif note.mark and not square:
            yield Finding(f"{name} has no place.", None, note.id, "note")


def _story(scenario: Scenario) -> Iterator[Finding]:
    if scenario.goal is None and not (scenario.story and scenario.story.win):
        yield Finding("There is no goal.", kind="goal")
    if scenario.wandering is None:
        yield Finding("There is no wandering monster.", kind="wandering")
