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
def put(table: Record, figure: Record, cell: int) -> None:
    """Stand a figure in a cell."""
    figure.cell = cell
    table.cells[cell].crowd += 1
    table.cells[cell].flags |= HERO if figure.is_hero else MONSTER


@inlined
def lift(table: Record, figure: Record) -> None:
    """Take a figure out of its cell."""
    here = table.cells[figure.cell]
    here.crowd -= 1
    side = HERO if figure.is_hero else MONSTER
    # One who slips through the other side is alone of his own.
    if not here.crowd or (here.flags & HERO and here.flags & MONSTER):
        here.flags &= ~side


@inlined
def think_again(table: Record) -> None:
    """The board has changed, and with it every way across it."""
    play = table.play
    play.job = Job.UNDECIDED.value
    play.threat_stale = True
    play.prey_stale = True
    play.eventful = True


@called
def meet_goal(table: Record) -> None:
    """The heroes have what they came for."""
    if not table.play.goal_met:
        table.play.goal_met = True
        note(table, Event.GOAL_MET, NONE, 0)
        think_again(table)


@called
def _room_near(table: Record, cell: int) -> int:
    """The nearest free cell or, from one that furniture hems in, any of its zone. Or `NONE`."""
    nearest = nearest_free(table, cell)
    if nearest != NONE:
        return nearest
    for other in range(table.cell_count):
        if table.cells[other].zones & table.cells[cell].zones and is_free(table, other):
            return other
    return NONE


@called
def bring_on(table: Record, figure: Record, cell: int, kind: int) -> bool:
    """Put a figure in or near a cell. Says whether there was room."""
    if not is_free(table, cell):
        cell = _room_near(table, cell)
    if cell == NONE:
        return False
    play = table.play
    note_all(table, Event.PLACED, figure.number, cell, kind, 0)
    if figure.is_hero and figure.status == Status.HIDDEN:
        figure.status = Status.BOUND.value
        figure.cell = cell
        table.cells[cell].flags |= BOUND
        play.bound_count += 1
        return True
    if not figure.is_hero and figure.status != Status.UP:
        table.awake[play.awake_count] = figure.number
        play.awake_count += 1
    figure.status = Status.UP.value
    put(table, figure, cell)
    think_again(table)
    return True


@called
def arrive(table: Record, kind: int, cell: int) -> int:
    """Bring on a new monster near a cell. Returns its number, or `NONE` if there is no room."""
    number: int = table.play.figure_count
    if number == MAX_FIGURES:
        return NONE
    copy_record(table.figures[number], table.kinds[kind])
    table.figures[number].number = number
    table.figures[number].home = cell
    if not bring_on(table, table.figures[number], cell, kind):
        return NONE
    table.play.figure_count += 1
    return number


@called
def reveal(table: Record, fresh: int) -> bool:
    """Show some zones, and all who are in them. Says whether any square had not been seen."""
    play = table.play
    play.seen |= fresh
    zones = fresh
    flags = 0
    while zones:
        number = lowest_bit(zones)
        zones &= zones - 1
        note(table, Event.REVEALED, NONE, number)
        zone = table.zones[number]
        for place in range(zone.start, zone.end):
            cell = table.cells[table.zone_cells[place]]
            flags |= cell.flags
            cell.flags &= ~UNSEEN
        if zone.holds_goal and table.goal == Goal.EXIT:
            meet_goal(table)
    for number in range(play.figure_count):
        figure = table.figures[number]
        if figure.status == Status.HIDDEN and table.cells[figure.cell].zones & fresh:
            bring_on(table, figure, figure.cell, NONE)
    play.explored = False
    think_again(table)
    progress(table)
    return flags & UNSEEN != 0


@inlined
def unseen_at(table: Record, cell: int) -> int:
    """Those of a cell's zones that have not been revealed."""
    zones: int = table.cells[cell].zones & ~table.play.seen
    return zones


@called
def link(table: Record, door: Record, shift: int) -> None:
    """Make a door one of the ways of the cells on both its sides: an open one, or a closed one."""
    back = door.direction ^ 2
    here = table.cells[door.cell]
    there = table.cells[door.other]
    here.ways = here.ways & ~(1 << (DOOR_SHIFT + door.direction)) | 1 << (shift + door.direction)
    there.ways = there.ways & ~(1 << (DOOR_SHIFT + back)) | 1 << (shift + back)
    think_again(table)
    progress(table)


@called
def admit(table: Record, door: Record) -> None:
    """A door becomes one that heroes can open, unless it is still secret or locked."""
    if not (door.open or door.secret or door.locks):
        link(table, door, DOOR_SHIFT)
        table.play.explored = False


@called
def open_door(table: Record, hero: Record, number: int) -> bool:
    """A hero opens a door that he stands at. Says whether that revealed anything."""
    door = table.doors[number]
    door.open = True
    note(table, Event.OPENED, hero.number, number)
    link(table, door, 0)
    beyond = door.other if hero.cell == door.cell else door.cell
    fresh = unseen_at(table, beyond) if table.cells[beyond].flags & UNSEEN else 0
    return fresh != 0 and reveal(table, fresh)


@called
def find_doors(table: Record, finder: int, zones: int) -> None:
    """The secret doors of some zones become known."""
    for number in range(table.door_count):
        door = table.doors[number]
        if door.secret and (table.cells[door.cell].zones | table.cells[door.other].zones) & zones:
            door.secret = False
            note(table, Event.FOUND_DOOR, finder, number)
            admit(table, door)


@called
def find_traps(table: Record, finder: int, zones: int) -> None:
    """The traps of some zones become known."""
    for number in range(table.trap_count):
        trap = table.traps[number]
        if trap.armed and not trap.known and table.cells[trap.cell].zones & zones:
            trap.known = True
            note(table, Event.FOUND_TRAP, finder, number)
            if not trap.on_search:
                table.cells[trap.cell].flags |= HAZARD
                think_again(table)


@called
def free_allies(table: Record) -> None:
    """The allies who have been found join the party."""
    for number in range(table.party_count):
        ally = table.figures[number]
        if ally.status == Status.BOUND:
            ally.status = Status.UP.value
            table.cells[ally.cell].flags &= ~BOUND
            put(table, ally, ally.cell)
            note(table, Event.JOINED, number, 0)
            if ally.is_goal:
                meet_goal(table)
    table.play.bound_count = 0
    think_again(table)
