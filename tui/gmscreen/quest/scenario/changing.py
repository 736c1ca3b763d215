"""Direct changes to a scenario. They forbid nothing; `problems` says what they break."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from itertools import count
from string import ascii_uppercase

from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Combatant
from gmscreen.catalog.fighter import fighter_of
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.parts import Door, Note, Piece, Room
from gmscreen.quest.scenario.roles import monsters_in
from gmscreen.quest.scenario.scenario import Changes, Scenario
from gmscreen.quest.scenario.story import Goal, Story

_OWN = "own#"
_MOST_IN_A_ROOM = 8


def with_pieces(scenario: Scenario, *pieces: Piece) -> Scenario:
    """The scenario with pieces added, or put in place of those with their ids."""
    return scenario.after(Changes(pieces=pieces))


def with_door(scenario: Scenario, door: Door) -> Scenario:
    """The scenario with a door added or changed."""
    return scenario.after(Changes(doors=(door,)))


def with_note(scenario: Scenario, note: Note) -> Scenario:
    """The scenario with a note added or changed."""
    return scenario.after(Changes(notes=(note,)))


def with_room(scenario: Scenario, letter: str, room: Room) -> Scenario:
    """The scenario with a room taken into use or changed."""
    return scenario.after(Changes(rooms={letter: room}))


def without(scenario: Scenario, *ids: str) -> Scenario:
    """The scenario without some doors, pieces, notes or rooms. A room takes its pieces along."""
    inside = (piece.id for piece in scenario.pieces.values() if piece.area in ids)
    return scenario.after(Changes(dropped=(*ids, *inside)))


def unused_id(name: str, taken: Collection[str]) -> str:
    """An id for a part that the GM adds."""
    ids = (f"{_OWN}{slug(name)}-{number}" for number in count(1))
    return next(id for id in ids if id not in taken)


def is_own(id: str) -> bool:
    """Whether an id is one that `unused_id` gave."""
    return id.startswith(_OWN)


def next_mark(notes: Iterable[Note]) -> str:
    """The first letter that no note has."""
    taken = {note.mark for note in notes}
    return next((letter for letter in ascii_uppercase if letter not in taken), "*")


def monster_of(template: Combatant, id: str, area: str, catalog: Catalog) -> Piece:
    """A figure of the packs as a monster that is not yet on any square."""
    fighter = fighter_of(template, catalog)
    return Piece(
        id=id,
        kind="monster",
        name=template.name,
        area=area,
        figure=template.name,
        template=template.id,
        stats=template.stats,
        traits=template.nature,
        spells=fighter.skills,
        gear=fighter.equipment,
    )


def as_ally(monster: Piece) -> Piece:
    """The same figure, waiting to join the party. It has its stats, and none of its gear."""
    return monster.but(kind="ally", gear=())


def seated(board: Board, scenario: Scenario, piece: Piece, floor: Iterable[Square]) -> Piece:
    """A piece on the free square of some floor that is nearest to its own, or else waiting.

    It keeps out of doorways while it can.
    """
    others = (other for other in scenario.pieces.values() if other.id != piece.id)
    free = set(floor).difference(scenario.rock, *(other.squares for other in others))
    if not free:
        return piece.but(squares=())
    doorways = {square for door in scenario.doors.values() for square in door.edge}
    squares = sorted(board.squares[piece.area])
    wanted = piece.squares[0] if piece.squares else squares[len(squares) // 2]
    place = min(sorted(free), key=lambda square: (square in doorways, apart(square, wanted)))
    return piece.but(squares=(place,))


def has_room_for_more(board: Board, scenario: Scenario, room: str) -> bool:
    """Whether one more monster would leave the heroes space to fight."""
    return len(monsters_in(scenario, room)) < min(_MOST_IN_A_ROOM, len(board.squares[room]) // 2)


def recruit(board: Board, scenario: Scenario, model: Piece, id: str, room: str) -> Piece:
    """A fresh figure like another, seated in a room if a square is free."""
    fresh = model.but(id=id, area=room, squares=(), source="", loot=(), note="", wounds=0)
    return seated(board, scenario, fresh.but(pinned=False), board.squares[room])


def with_stand_ins(scenario: Scenario, box: Box) -> Scenario:
    """The scenario with advice on each monster that the box cannot supply."""
    pieces = dict(scenario.pieces)
    for area in (*scenario.rooms, CORRIDOR):
        monsters = [piece for piece in scenario.by_area.get(area, ()) if piece.kind == "monster"]
        if not monsters:
            continue
        monsters.sort(key=lambda piece: (not piece.boss, piece.id))
        advice = box.stand_ins([piece.figure for piece in monsters])
        for monster, stand_in in zip(monsters, advice, strict=True):
            if monster.stand_in != stand_in:
                pieces[monster.id] = monster.but(stand_in=stand_in)
    return replace(scenario, pieces=pieces)


def goal_words(goal: Goal | None) -> str:
    """How a goal is put, unless the GM or a table puts it otherwise."""
    if goal is None:
        return ""
    if goal.kind == "exit":
        return "Find the way out."
    verbs = {"kills": "Slay", "archenemy": "Slay", "captive": "Free"}
    return f"{verbs.get(goal.kind, 'Find')} {goal.name}."


def with_goal(story: Story, goal: Goal | None) -> Story:
    """The story with its goal altered. Words that `goal_words` gave keep up with it."""
    if story.goal and story.win == goal_words(story.goal):
        story = story.but(win=goal_words(goal))
    return story.but(goal=goal)


@cache
def middle_of(board: Board, area: str) -> Square:
    """The square of an area from which the others are nearest."""
    squares = sorted(board.squares[area])
    return min(squares, key=lambda square: sum(apart(square, other) for other in squares))
