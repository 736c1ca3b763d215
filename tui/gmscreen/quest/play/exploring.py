"""Deeds that show the players more of the board: starting, opening doors, and searching for what is hidden."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, sentence, tallied, with_article
from gmscreen.maps.chart import Square
from gmscreen.maps.scene import Telling
from gmscreen.quest.play.sight import (
    in_view_from,
    known_doors,
    known_pieces,
    monsters_met,
    standing_pieces,
    ways_on,
)
from gmscreen.quest.play.state import Played, Sought
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.scenario import STAIRS, Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name

CORRIDOR_LINES = (
    "The passage runs on into the dark.",
    "Your torchlight slides along damp stone.",
    "A cold draught comes down the corridor.",
    "Your footsteps echo ahead of you.",
)


def reveal(quest: Quest, square: Square, opened: Sequence[str] = ()) -> Played:
    """Show the room or the stretch of corridor that a square is in."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    deed = Played(
        number=play.next_number,
        revealed=in_view_from(board, scenario, square),
        opened=tuple(opened),
    )
    after, area = play.after(deed), board.area[square]
    known = {piece.id for piece in known_pieces(scenario, play)} | {
        door.id for door in known_doors(scenario, play)
    }
    pieces = [piece for piece in known_pieces(scenario, after) if piece.id not in known]
    doors = ["door" for door in known_doors(scenario, after) if door.id not in known]
    things = _things(pieces, doors)
    if area == CORRIDOR:
        title, say = "A stretch of corridor", CORRIDOR_LINES[sum(square) % len(CORRIDOR_LINES)]
    else:
        title, say = f"Room {area}, {scenario.rooms[area].theme}", scenario.rooms[area].say
    text = f"{title}. " + (
        f"Put on the board: {listed(things)}." if things else "Nothing to put on the board."
    )
    return deed.but(text=text, say=" ".join(filter(None, (say, _company(pieces)))))


def _things(pieces: Sequence[Piece], doors: list[str]) -> list[str]:
    monsters_first = sorted(pieces, key=lambda piece: piece.kind != "monster")
    return tallied([piece.name for piece in monsters_first] + doors)


def retell(quest: Quest, later: Quest) -> Played | None:
    """Say what now stands in each area that a change has altered in the players' sight, if there is any."""
    before = _in_sight(quest)
    changed = [telling for area, telling in _in_sight(later).items() if telling != before.get(area)]
    if not changed:
        return None
    text = " ".join(telling.text for telling in changed)
    say = " ".join(telling.say for telling in changed if telling.say)
    return Played(number=later.play.next_number, text=text, say=say)


def _in_sight(quest: Quest) -> dict[str, Telling]:
    """Each revealed area in words, which depend neither on secrets nor on where in the area a piece stands."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    standing = sorted(standing_pieces(scenario, play), key=lambda piece: piece.name)
    doorways = [
        square
        for door in known_doors(scenario, play)
        for square in door.edge
        if square in play.revealed
    ]
    tellings = {}
    for area in sorted({board.area[square] for square in play.revealed}):
        pieces = [piece for piece in standing if piece.area == area]
        things = _things(pieces, ["door" for square in doorways if board.area[square] == area])
        title, say = sentence(area_name(area)), ""
        if area in scenario.rooms and quest.is_revealed(area):
            title, say = f"{title}, {scenario.rooms[area].theme}", scenario.rooms[area].say
        tellings[area] = Telling(f"{title}. Now on the board: {listed(things) or 'nothing'}.", say)
    return tellings


def _company(pieces: Sequence[Piece]) -> str:
    monsters = [piece.name for piece in pieces if piece.kind == "monster"]
    names = [name if name[0].isdigit() else with_article(name) for name in tallied(monsters)]
    lines = (
        [sentence(f"{listed(names)} {'turns' if len(monsters) == 1 else 'turn'} to face you.")]
        if names
        else []
    )
    return " ".join(
        lines
        + [f"A captive {piece.name} calls out to you." for piece in pieces if piece.kind == "ally"]
    )


def start(quest: Quest) -> Played:
    """Show the stairs' room."""
    return reveal(quest, quest.scenario.pieces[STAIRS].squares[0])


def go_through(quest: Quest, id: str) -> Played:
    """Open a door that the players know of, or turn a corner."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    if way := next((way for way in ways_on(board, scenario, play) if way.id == id), None):
        return reveal(quest, way.beyond, [id] if id in scenario.doors else [])
    door = scenario.doors.get(id)
    if door is None or id in play.opened:
        raise GmError("That way is open already.")
    unseen = [square for square in door.edge if square not in play.revealed]
    deed = Played(number=play.next_number, text="A door is opened.", opened=(id,))
    if unseen:
        deed = reveal(quest, max(unseen, key=lambda square: board.area[square]), [id])
    return deed.but(found=(id,))


def against_opening(quest: Quest, id: str) -> str:
    """Why the heroes could not open a door, or ""."""
    door = quest.scenario.doors.get(id)
    if door is None or door in known_doors(quest.scenario, quest.play):
        return ""
    if quest.play.revealed.isdisjoint(door.edge):
        return "The heroes have not reached that door."
    return "The heroes have not found that secret door."


def reveal_room(quest: Quest, letter: str) -> Played:
    """Show a room, through a known door if it has one."""
    if letter not in quest.scenario.rooms:
        raise GmError(
            f"Room {letter} is not in this quest. Its rooms are {' '.join(sorted(quest.scenario.rooms))}."
        )
    if quest.is_revealed(letter):
        raise GmError(f"Room {letter} is revealed already.")
    squares = quest.board.squares[letter]
    ways = [
        way for way in ways_on(quest.board, quest.scenario, quest.play) if way.beyond in squares
    ]
    return go_through(quest, ways[0].id) if ways else reveal(quest, min(squares))


def searchable(quest: Quest, square: Square) -> frozenset[Square]:
    """The revealed squares that a search from one covers."""
    return quest.play.revealed.intersection(in_view_from(quest.board, quest.scenario, square))


def monsters_in_the_way(quest: Quest, square: Square) -> str:
    """The objection to searching while a monster is in sight, or ""."""
    squares = searchable(quest, square)
    living = [
        monster.name
        for monster in monsters_met(quest.board, quest.scenario, quest.play)
        if quest.play.body(monster) and not squares.isdisjoint(monster.squares)
    ]
    return f"Not with monsters in sight: {listed(tallied(living))}." if living else ""


def search(quest: Quest, square: Square, what: Sought) -> Played:
    """Search a room or a stretch of corridor for traps or for secret doors."""
    scenario, play, squares = quest.scenario, quest.play, searchable(quest, square)
    if what == "traps":
        traps = [trap for trap in scenario.of_kind("trap") if not squares.isdisjoint(trap.squares)]
        found = {
            trap.id: trap.name
            for trap in sorted(traps, key=lambda trap: trap.squares)
            if trap.id not in play.found
        }
        result = listed(tallied(found.values()))
    else:
        doors = [
            door
            for door in scenario.doors.values()
            if door.secret and not squares.isdisjoint(door.edge)
        ]
        found = {door.id: "" for door in doors if door.id not in play.found}
        result = counted(len(found), "secret door")
    text = f"A search of {area_name(quest.board.area[square])} for {what} finds {result if found else 'none'}."
    return Played(
        number=play.next_number,
        text=text,
        found=tuple(sorted(found)),
        sought={what: tuple(sorted(squares))},
    )


def against_search(quest: Quest, square: Square, what: Sought) -> str:
    """Why the heroes could not make that search, or ""."""
    if searchable(quest, square) <= quest.play.sought.get(what, frozenset()):
        return f"They have searched here for {what} already."
    return monsters_in_the_way(quest, square)
