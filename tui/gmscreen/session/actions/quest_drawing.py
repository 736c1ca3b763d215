"""Drawing on a quest's board. Only a change to what the players have seen asks first."""

from collections.abc import Callable

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Square
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import as_ally, monster_of, unused_id, with_note, without
from gmscreen.quest.scenario.parts import STAIRS, Door, Facing, Note, Piece
from gmscreen.quest.scenario.placing import Part, Size, part_name
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Story
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.session.actions import quests
from gmscreen.session.decisions import ActionContext, Decision

UNTITLED = "Untitled quest"


def blank(context: ActionContext) -> Decision:
    """Begin a quest with nothing on its board."""
    return quests.from_scenario(context, Scenario(story=Story(title=UNTITLED)))


def drawable(context: ActionContext) -> Quest:
    """The open quest, whose board has to be set."""
    quest = quests.current(context)
    if not quest.finished:
        raise GmError("Set the board first (f); until then, doors and pieces are only a draft.")
    return quest


def drawn(
    context: ActionContext,
    label: str,
    scenario: Scenario,
    then: Callable[[Quest], Quest] | None = None,
) -> Decision:
    """The undo step that gives the open quest another scenario."""
    quest = drawable(context)
    if scenario == quest.scenario:
        raise GmError("That changes nothing.")
    later = quests.redrawn(context, quest, scenario, then)
    return Decision("quest", label, quest.difference(later))


def new_id(quest: Quest, name: str) -> str:
    """An id that neither the scenario nor play has a use for."""
    scenario = quest.scenario
    finds = (find.id for find in scenario.finds)
    return unused_id(name, {*quests.ids_in_use(quest), *scenario.pieces, *scenario.notes, *finds})


def part_of(quest: Quest, id: str) -> Part:
    """A piece, a note or a door."""
    scenario = quest.scenario
    part = scenario.pieces.get(id) or scenario.notes.get(id) or scenario.doors.get(id)
    if part is None:
        raise GmError("That is no longer on the board.")
    return part


def _placed(context: ActionContext, piece: Piece, square: Square, size: Size = (1, 1)) -> Decision:
    quest = drawable(context)
    if not piece.id:
        piece = piece.but(id=new_id(quest, piece.name))
    size = placing.best_way_round(quest.board, square, size)
    scenario = placing.put(quest.board, quest.scenario, piece, square, size)
    return drawn(context, f"Placed: {piece.name}", scenario)


def add_figure(context: ActionContext, square: Square, name: str) -> Decision:
    """Place a monster of the packs. A hero of theirs becomes an ally who waits to be found."""
    template = context.catalog.figure(name)
    figure = monster_of(template, "", "", context.catalog)
    if template.type == "hero":
        figure = as_ally(figure)
    return _placed(context, figure, square)


def add_furniture(context: ActionContext, square: Square, name: str) -> Decision:
    """Place furniture from the box."""
    stock = drawable(context).begun.box.furniture.get(name)
    if stock is None:
        raise GmError(f"The box has no {name}.")
    piece = Piece(id="", kind="furniture", name=name, area="", figure=name)
    return _placed(context, piece, square, stock.size)


def add_trap(context: ActionContext, square: Square, name: str) -> Decision:
    """Place a trap."""
    trap = trap_called(name)
    return _placed(context, Piece(id="", kind="trap", name=trap.name, area="", trap=trap), square)


def add_block(context: ActionContext, square: Square) -> Decision:
    """Place a blocked square."""
    return _placed(context, Piece(id="", kind="block", name="Blocked square", area=""), square)


def add_marker(context: ActionContext, square: Square, name: str) -> Decision:
    """Place a label that only the GM sees."""
    if not name:
        raise GmError("A marker needs a name.")
    return _placed(context, Piece(id="", kind="marker", name=name, area=""), square)


def add_stairs(context: ActionContext, square: Square) -> Decision:
    """Start the heroes on a stairway, in place of any other start."""
    stairs = Piece(id=STAIRS, kind="stairs", name="Stairs", area="")
    return _placed(context, stairs, square, (2, 2))


def add_entry(context: ActionContext, square: Square, way: Facing) -> Decision:
    """Start the heroes at a door in the first wall in a direction."""
    door = Piece(id=STAIRS, kind="stairs", name="Entry door", area="", facing=way)
    return _placed(context, door, placing.last_before_wall(drawable(context).board, square, way))


def add_exit(context: ActionContext, square: Square, way: Facing) -> Decision:
    """Put an exit door in the first wall in a direction."""
    door = Piece(id="", kind="exit", name="Exit door", area="", facing=way)
    return _placed(context, door, placing.last_before_wall(drawable(context).board, square, way))


def add_door(context: ActionContext, square: Square, way: Facing, secret: bool) -> Decision:
    """Put a door in the first wall in a direction."""
    quest = drawable(context)
    door = Door(edge=placing.wall_toward(quest.board, square, way), secret=secret, pinned=True)
    scenario = placing.hung(quest.board, quest.scenario, door)
    return drawn(context, f"Placed: {part_name(door)}", scenario)


def flip_room(context: ActionContext, square: Square) -> Decision:
    """Take a square's room into use, or drop it with all that it holds."""
    quest = drawable(context)
    letter = quest.board.area[square]
    if letter == CORRIDOR:
        raise GmError("This is the corridor. Shut it off with blocked squares or rock.")
    if letter in quest.scenario.rooms:
        scenario = placing.without_room(quest.board, quest.scenario, letter)
        return drawn(context, f"Dropped room {letter}", scenario)
    scenario = placing.in_use(quest.board, quest.scenario, [square])
    return drawn(context, f"Took room {letter} into use", scenario)


def flip_rock(context: ActionContext, square: Square) -> Decision:
    """Make a square solid rock, or floor again."""
    quest = drawable(context)
    scenario = placing.with_rock_flipped(quest.board, quest.scenario, square)
    label = "Placed: Rock" if square in scenario.rock else "Removed: Rock"
    return drawn(context, label, scenario)


def remove(context: ActionContext, id: str) -> Decision:
    """Take a piece, a note or a door off the board."""
    quest = drawable(context)
    part = part_of(quest, id)
    if isinstance(part, Door):
        scenario = placing.unhung(quest.board, quest.scenario, part)
    else:
        scenario = without(quest.scenario, id)
    return drawn(context, f"Removed: {part_name(part)}", scenario)


def can_turn(part: Part) -> bool:
    """Whether a part has a front."""
    if not isinstance(part, Piece) or not part.squares:
        return False
    return part.kind in ("furniture", "marker") or placing.is_wall_door(part)


def turn(context: ActionContext, id: str, square: Square) -> Decision:
    """Turn a piece a quarter, and lay it from a square as if it were newly placed there."""
    quest = drawable(context)
    part = part_of(quest, id)
    if not isinstance(part, Piece) or not can_turn(part):
        raise GmError("Only furniture, markers, and entry and exit doors turn.")
    scenario = placing.turned(quest.board, quest.scenario, part, square)
    return drawn(context, f"Turned: {part.name}, to face {scenario.pieces[id].facing}", scenario)


def move(context: ActionContext, id: str, square: Square) -> Decision:
    """Move a piece or a note."""
    quest = drawable(context)
    part = part_of(quest, id)
    if isinstance(part, Door):
        raise GmError("A door needs a wall.")
    if isinstance(part, Note):
        scenario = placing.in_use(quest.board, quest.scenario, [square])
        scenario = with_note(scenario, part.but(squares=(square,)))
    else:
        scenario = placing.put(quest.board, quest.scenario, part, square, placing.size_of(part))
    return drawn(context, f"Moved: {part_name(part)}", scenario)


def move_door(context: ActionContext, id: str, square: Square, way: Facing) -> Decision:
    """Move a door to the first wall in a direction. It stays open or found, if it was."""
    quest = drawable(context)
    old = part_of(quest, id)
    if not isinstance(old, Door):
        raise GmError("That is not a door.")
    new = old.but(edge=placing.wall_toward(quest.board, square, way), pinned=True)
    scenario = placing.hung(quest.board, placing.unhung(quest.board, quest.scenario, old), new)

    def as_known(later: Quest) -> Quest:
        return quests.as_it_was_known(later, old.id, new.id)

    return drawn(context, f"Moved: {part_name(old)}", scenario, as_known)


def flip_secret(context: ActionContext, id: str) -> Decision:
    """Make a door secret, or a secret door plain."""
    quest = drawable(context)
    old = part_of(quest, id)
    if not isinstance(old, Door):
        raise GmError("That is not a door.")
    new = old.but(secret=not old.secret, pinned=True)
    scenario = placing.hung(quest.board, quest.scenario, new)
    return drawn(context, f"Changed to: {part_name(new)}", scenario)
