"""Deeds that show the players more of the board: starting, opening doors, and searching."""

from gmscreen.base.errors import GmError, Refusal
from gmscreen.base.words import counted, listed, tallied
from gmscreen.maps.chart import Square
from gmscreen.quest.play.events import Deed, Discovered, DoorOpened, Revealed, Searched, Sought
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.read_aloud import newly_seen
from gmscreen.quest.play.sight import (
    in_view_from,
    known_doors,
    monsters_met,
    round_the_corner,
    ways_on,
)
from gmscreen.quest.scenario.board import area_name


def reveal(quest: Quest, square: Square, door: str = "") -> Deed:
    """Show the room or the stretch of corridor that a square is in."""
    return _showing(quest, in_view_from(quest.board, quest.scenario, square), door)


def _showing(quest: Quest, view: tuple[Square, ...], door: str = "") -> Deed:
    deed = quest.play.deed("", Revealed(squares=view))
    if door:
        deed = deed.plus("", DoorOpened(door=door))
    telling = newly_seen(quest, quest.after(deed), view[0])
    return deed.but(text=telling.text, say=telling.say)


def start(quest: Quest) -> Deed:
    """Show the place where the heroes begin."""
    stairs = quest.scenario.start
    if stairs is None:
        raise GmError("The quest has no stairs, so the heroes have nowhere to start.")
    area = quest.board.area[stairs.squares[0]]
    if not quest.scenario.uses(area):
        raise GmError(f"The heroes would start in room {area}, which is not in use.")
    return reveal(quest, stairs.squares[0])


def go_through(quest: Quest, id: str) -> Deed:
    """Open a door or turn a corner."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    for way in ways_on(board, scenario, play):
        if way.id == id and id in scenario.doors:
            return reveal(quest, way.beyond, id)
        if way.id == id:
            return _showing(quest, round_the_corner(board, scenario, play, way.beyond))
    door = scenario.doors.get(id)
    if door is None or id in play.opened:
        raise GmError("That way is open already.")
    unseen = [square for square in door.edge if square not in play.revealed]
    unseen = [square for square in unseen if scenario.has_floor(board, square)]
    if unseen:
        deed = reveal(quest, max(unseen, key=lambda square: board.area[square]), id)
    else:
        deed = play.deed("A door is opened.", DoorOpened(door=id))
    return deed.plus("", Discovered(ids=(id,)))


def against_opening(quest: Quest, id: str) -> str:
    """Why the heroes could not open a door, or ""."""
    door = quest.scenario.doors.get(id)
    if door is None:
        return ""
    if door in known_doors(quest.scenario, quest.play):
        key = quest.locks.get(id)
        if key is None:
            return ""
        place = area_name(quest.board.area[key.squares[0]])
        return f"That door is locked. Note {key.mark}, in {place}, unlocks it."
    if quest.play.revealed.isdisjoint(door.edge):
        return "The heroes have not reached that door."
    return "The heroes have not found that secret door."


def reveal_room(quest: Quest, letter: str) -> Deed:
    """Show a room, through a known door if it has one."""
    if letter not in quest.scenario.rooms:
        rooms = " ".join(sorted(quest.scenario.rooms))
        raise GmError(f"Room {letter} is not in this quest. Its rooms are {rooms}.")
    if quest.is_revealed(letter):
        raise GmError(f"Room {letter} is revealed already.")
    squares = quest.board.squares[letter]
    for way in ways_on(quest.board, quest.scenario, quest.play):
        if way.beyond in squares:
            return go_through(quest, way.id)
    return reveal(quest, min(squares))


def searchable(quest: Quest, square: Square) -> frozenset[Square]:
    """The revealed squares that a search from one covers."""
    return quest.play.revealed.intersection(in_view_from(quest.board, quest.scenario, square))


def monsters_in_the_way(quest: Quest, square: Square) -> Refusal | None:
    """The objection to searching while a monster is in sight."""
    squares = searchable(quest, square)
    living = [
        monster.name
        for monster in monsters_met(quest.board, quest.scenario, quest.play)
        if quest.play.body(monster) and not squares.isdisjoint(monster.squares)
    ]
    if not living:
        return None
    brief = "Not with monsters in sight"
    return Refusal(brief, f"{brief}: {listed(tallied(living))}.")


def search(quest: Quest, square: Square, what: Sought) -> Deed:
    """Search a room or a stretch of corridor for traps or for secret doors."""
    scenario, play = quest.scenario, quest.play
    squares = searchable(quest, square)
    if what == "traps":
        traps = [trap for trap in scenario.of_kind("trap") if not squares.isdisjoint(trap.squares)]
        traps = [trap for trap in traps if trap.id not in play.found and trap.id not in play.spent]
        traps.sort(key=lambda trap: trap.squares)
        found = [trap.id for trap in traps]
        result = listed(tallied(trap.name for trap in traps))
    else:
        doors = [door for door in scenario.doors.values() if not squares.isdisjoint(door.edge)]
        found = [door.id for door in doors if door.secret and door.id not in play.found]
        result = counted(len(found), "secret door")
    place = area_name(quest.board.area[square])
    return play.deed(
        f"A search of {place} for {what} finds {result if found else 'none'}.",
        Discovered(ids=tuple(sorted(found))),
        Searched(what=what, squares=tuple(sorted(squares))),
    )


def has_searched(quest: Quest, square: Square, what: Sought) -> bool:
    """Whether such a search has covered all of a place."""
    return searchable(quest, square) <= quest.play.sought.get(what, frozenset())


def against_search(quest: Quest, square: Square, what: Sought) -> Refusal | None:
    """Why the heroes could not make that search."""
    if has_searched(quest, square, what):
        return Refusal("searched already", f"They have searched here for {what} already.")
    return monsters_in_the_way(quest, square)
