"""Changes to the board: figures put down and taken up, doors opened, zones revealed."""

from gmscreen.compiling.jit import Record, called, copy_record, inlined, lowest_bit
from gmscreen.quest.playtest.kernel.fills import is_free, nearest_free
from gmscreen.quest.playtest.kernel.layout import (
    BOUND,
    DOOR_SHIFT,
    HAZARD,
    HERO,
    MAX_FIGURES,
    MONSTER,
    NONE,
    UNSEEN,
    Event,
    Goal,
    Job,
    Status,
)
from gmscreen.quest.playtest.kernel.recording import note, note_all, progress


@inlined
def put(game: Record, figure: Record, cell: int) -> None:
    """Stand a figure in a cell."""
    figure.cell = cell
    game.cells[cell].crowd += 1
    game.cells[cell].flags |= HERO if figure.is_hero else MONSTER


@inlined
def lift(game: Record, figure: Record) -> None:
    """Take a figure out of its cell."""
    here = game.cells[figure.cell]
    here.crowd -= 1
    side = HERO if figure.is_hero else MONSTER
    # One who slips through the other side is alone of his own.
    if not here.crowd or (here.flags & HERO and here.flags & MONSTER):
        here.flags &= ~side


@inlined
def think_again(game: Record) -> None:
    """The board has changed, and with it every way across it."""
    play = game.play
    play.job = Job.UNDECIDED.value
    play.threat_stale = True
    play.prey_stale = True
    play.eventful = True


@called
def meet_goal(game: Record) -> None:
    """The heroes have what they came for."""
    if not game.play.goal_met:
        game.play.goal_met = True
        note(game, Event.GOAL_MET, NONE, 0)
        think_again(game)


@called
def free_in_zone(game: Record, cell: int) -> int:
    """Any free cell that shares a zone with one, or `NONE`."""
    for other in range(game.cell_count):
        if game.cells[other].zones & game.cells[cell].zones and is_free(game, other):
            return other
    return NONE


@called
def bring_on(game: Record, figure: Record, cell: int, kind: int) -> bool:
    """Put a figure in or near a cell. Says whether there was room."""
    if not is_free(game, cell):
        nearest = nearest_free(game, cell)
        # Furniture may hem a cell in.
        cell = free_in_zone(game, cell) if nearest == NONE else nearest
    if cell == NONE:
        return False
    play = game.play
    note_all(game, Event.PLACED, figure.number, cell, kind, 0)
    if figure.is_hero and figure.status == Status.HIDDEN:
        figure.status = Status.BOUND.value
        figure.cell = cell
        game.cells[cell].flags |= BOUND
        play.bound_count += 1
        return True
    if not figure.is_hero and figure.status != Status.UP:
        game.awake[play.awake_count] = figure.number
        play.awake_count += 1
    figure.status = Status.UP.value
    put(game, figure, cell)
    think_again(game)
    return True


@called
def arrive(game: Record, kind: int, cell: int) -> int:
    """Bring on a new monster near a cell. Returns its number, or `NONE` if there is no room."""
    number: int = game.play.figure_count
    if number == MAX_FIGURES:
        return NONE
    copy_record(game.figures[number], game.kinds[kind])
    game.figures[number].number = number
    game.figures[number].home = cell
    if not bring_on(game, game.figures[number], cell, kind):
        note(game, Event.NO_ROOM, NONE, 0)
        return NONE
    game.play.figure_count += 1
    return number


@called
def reveal(game: Record, fresh: int) -> bool:
    """Show some zones, and all who are in them. Says whether any square had not been seen."""
    play = game.play
    play.seen |= fresh
    zones = fresh
    flags = 0
    while zones:
        number = lowest_bit(zones)
        zones &= zones - 1
        note(game, Event.REVEALED, NONE, number)
        zone = game.zones[number]
        for place in range(zone.start, zone.end):
            cell = game.cells[game.zone_cells[place]]
            flags |= cell.flags
            cell.flags &= ~UNSEEN
        if zone.holds_goal and game.goal == Goal.EXIT:
            meet_goal(game)
    for number in range(play.figure_count):
        figure = game.figures[number]
        if figure.status == Status.HIDDEN and game.cells[figure.cell].zones & fresh:
            bring_on(game, figure, figure.cell, NONE)
    play.explored = False
    think_again(game)
    progress(game)
    return flags & UNSEEN != 0


@inlined
def unseen_at(game: Record, cell: int) -> int:
    """Those of a cell's zones that have not been revealed."""
    zones: int = game.cells[cell].zones & ~game.play.seen
    return zones


@called
def link(game: Record, door: Record, shift: int) -> None:
    """Make a door one of the ways of the cells on both its sides: an open one, or a closed one."""
    back = door.direction ^ 2
    here = game.cells[door.cell]
    there = game.cells[door.other]
    here.ways = here.ways & ~(1 << (DOOR_SHIFT + door.direction)) | 1 << (shift + door.direction)
    there.ways = there.ways & ~(1 << (DOOR_SHIFT + back)) | 1 << (shift + back)
    think_again(game)
    progress(game)


@called
def admit(game: Record, door: Record) -> None:
    """A door becomes one that heroes can open, unless it is still secret or locked."""
    if not (door.open or door.secret or door.locks):
        link(game, door, DOOR_SHIFT)
        game.play.explored = False


@called
def open_door(game: Record, hero: Record, number: int) -> bool:
    """A hero opens a door that he stands at. Says whether that revealed anything."""
    door = game.doors[number]
    door.open = True
    note(game, Event.OPENED, hero.number, number)
    link(game, door, 0)
    beyond = door.other if hero.cell == door.cell else door.cell
    fresh = unseen_at(game, beyond) if game.cells[beyond].flags & UNSEEN else 0
    return fresh != 0 and reveal(game, fresh)


@called
def find_doors(game: Record, finder: int, zones: int) -> None:
    """The secret doors of some zones become known."""
    for number in range(game.door_count):
        door = game.doors[number]
        if door.secret and (game.cells[door.cell].zones | game.cells[door.other].zones) & zones:
            door.secret = False
            note(game, Event.FOUND_DOOR, finder, number)
            admit(game, door)


@called
def find_traps(game: Record, finder: int, zones: int) -> None:
    """The traps of some zones become known."""
    for number in range(game.trap_count):
        trap = game.traps[number]
        if trap.armed and not trap.known and game.cells[trap.cell].zones & zones:
            trap.known = True
            note(game, Event.FOUND_TRAP, finder, number)
            if not trap.on_search:
                game.cells[trap.cell].flags |= HAZARD
                think_again(game)


@called
def free_allies(game: Record) -> None:
    """The allies who have been found join the party."""
    for number in range(game.party_count):
        ally = game.figures[number]
        if ally.status == Status.BOUND:
            ally.status = Status.UP.value
            game.cells[ally.cell].flags &= ~BOUND
            put(game, ally, ally.cell)
            note(game, Event.JOINED, number, 0)
            if ally.is_goal:
                meet_goal(game)
    game.play.bound_count = 0
    think_again(game)
