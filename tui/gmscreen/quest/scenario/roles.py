"""Who and what a twist means in one scenario."""

from collections.abc import Collection

from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import Door, Note, Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.twists import TwistEffect


def monsters_in(scenario: Scenario, area: str) -> list[Piece]:
    """The monsters that an area starts with."""
    return [piece for piece in scenario.by_area.get(area, ()) if piece.kind == "monster"]


def might(monster: Piece) -> int:
    """Its best attack times its Body."""
    return monster.most_dice * monster.stats.body if monster.stats else 0


def toughest(monsters: Collection[Piece]) -> Piece | None:
    """The mightiest of those that stand on a square."""
    standing = (monster for monster in monsters if monster.squares)
    return max(standing, key=lambda monster: (might(monster), monster.id), default=None)


def keeper_of(board: Board, scenario: Scenario, note: Note) -> Piece | None:
    """The monster on a note's square, or else the toughest in its room."""
    area = board.area[note.squares[0]]
    monsters = monsters_in(scenario, area)
    for monster in monsters:
        if note.squares[0] in monster.squares:
            return monster
    return None if area == CORRIDOR else toughest(monsters)


def monsters_meant(
    board: Board, scenario: Scenario, note: Note, effect: TwistEffect
) -> list[Piece]:
    """The monsters that an effect is on."""
    if effect.on == "monsters":
        return monsters_in(scenario, effect.room or board.area[note.squares[0]])
    roles = {"keeper": keeper_of(board, scenario, note), "villain": scenario.villain}
    monster = roles.get(effect.on)
    return [monster] if monster else []


def doors_meant(board: Board, scenario: Scenario, room: str) -> list[Door]:
    """The doors of a room or, with none, all doors."""
    doors = sorted(scenario.doors.values(), key=lambda door: door.edge)
    if not room:
        return doors
    return [door for door in doors if room in map(board.area.get, door.edge)]


def traps_meant(scenario: Scenario, room: str) -> list[Piece]:
    """The traps of a room or, with none, all traps."""
    return [trap for trap in scenario.of_kind("trap") if room in ("", trap.area)]


def doors_locked_by(
    board: Board, scenario: Scenario, note: Note, revealed: frozenset[Square] = frozenset()
) -> list[str]:
    """The ids of the doors that are locked until a note's twist ends.

    A room that is `revealed` has been broken into, and does not shut the heroes in, unless they
    began there.
    """
    home = scenario.start.area if scenario.start else ""
    ids: list[str] = []
    for effect in note.twist.effects if note.twist else ():
        if effect.does != "unlock" or effect.room not in board.squares:
            continue
        if effect.room == home or revealed.isdisjoint(board.squares[effect.room]):
            ids += (door.id for door in doors_meant(board, scenario, effect.room))
    return ids


def locks(
    board: Board,
    scenario: Scenario,
    ended: Collection[str] = (),
    revealed: frozenset[Square] = frozenset(),
) -> dict[str, Note]:
    """The note that unlocks each locked door, by its id. Twists that have `ended` lock nothing."""
    pending = (note for note in scenario.twists if note.id not in ended)
    return {id: note for note in pending for id in doors_locked_by(board, scenario, note, revealed)}
