"""Where the party goes next. It knows only what it has seen."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.compiling.streams import drawn_for
from gmscreen.quest.playtest.kernel.board import meet_goal
from gmscreen.quest.playtest.kernel.fighting import is_frail
from gmscreen.quest.playtest.kernel.fills import begin, cost, seed, spread_for_party
from gmscreen.quest.playtest.kernel.layout import (
    FAR,
    MONSTER,
    NONE,
    SOLID,
    UNSEEN,
    Goal,
    Job,
    Status,
)
from gmscreen.quest.playtest.kernel.searches import rooms_to_loot
from gmscreen.quest.playtest.kernel.traps import seed_homes

_WHIM = 17
"""Each play adds its own 0 to 16 steps to each door and corner, so that plays take many routes."""


@inlined
def _fittest(table: Record, passed_over: int) -> int:
    """The healthiest fighter, leaving out a set of heroes, or `NONE`."""
    fittest = NONE
    most = NONE
    for number in range(table.party_count):
        hero = table.figures[number]
        fitness = hero.body if is_frail(hero) or hero.is_ally else hero.body + 1000
        if hero.status == Status.UP and not passed_over >> number & 1 and fitness > most:
            fittest = number
            most = fitness
    return fittest


@inlined
def _offer(table: Record, job: Job, subject: int, cell: int, distance: int, least: int) -> int:
    if distance >= least:
        return least
    table.play.job = job.value
    table.play.subject = subject
    table.chosen_cell = cell
    return distance


@called
def _choose_way_on(table: Record) -> bool:
    """Whether the `local` fill has a closed door or an unseen corner. The nearest is the job."""
    play = table.play
    fill = table.local
    least = FAR
    for number in range(table.door_count):
        door = table.doors[number]
        if door.open or door.secret or door.locks:
            continue
        is_ahead = cost(fill, door.cell) <= cost(fill, door.other)
        near = door.cell if is_ahead else door.other
        beyond = door.other if is_ahead else door.cell
        # A door between known places is worth opening only to get at a monster.
        hides_something = table.cells[beyond].flags & UNSEEN or play.awake_count
        if hides_something and cost(fill, near) != FAR:
            whim = drawn_for(play.salt, 4 * door.cell + door.direction, _WHIM)
            least = _offer(table, Job.OPEN, number, near, cost(fill, near) + whim, least)
    for place in range(table.corner_count):
        cell = table.corners[place]
        if table.cells[cell].zones & ~play.seen and cost(fill, cell) != FAR:
            whim = drawn_for(play.salt, 4 * cell + 3, _WHIM)
            least = _offer(table, Job.LOOK, cell, cell, cost(fill, cell) + whim, least)
    return least != FAR


@inlined
def _is_locked_out(table: Record) -> bool:
    """Whether the `local` fill comes to a locked door."""
    for number in range(table.door_count):
        door = table.doors[number]
        nearest = min(cost(table.local, door.cell), cost(table.local, door.other))
        if door.locks and not door.secret and nearest != FAR:
            return True
    return False


@called
def _choose_zone(table: Record, job: Job, zones: int) -> bool:
    """Whether the `local` fill comes to any of some zones. The nearest is the job's."""
    if not zones:
        return False
    fill = table.local
    for place in range(fill.count):
        cell = fill.order[place]
        wanted = table.cells[cell].zones & zones
        if wanted:
            table.play.job = job.value
            table.play.subject = lowest_bit(wanted)
            return True
    return False


@called
def _choose_for(table: Record, leader: Record, explores: bool) -> bool:
    """Whether there is a job that a hero can walk to. It becomes the party's."""
    play = table.play
    begin(table.local)
    seed(table.local, leader.cell)
    spread_for_party(table, table.local)
    rooms = 0
    for number in range(table.party_count):
        hero = table.figures[number]
        if hero.status == Status.UP and cost(table.local, hero.cell) != FAR:
            rooms |= rooms_to_loot(table, hero)
    # A room is searched before the party moves on from it.
    if _choose_zone(table, Job.LOOT, rooms):
        return True
    if not explores:
        return False
    if _choose_way_on(table):
        return True
    if not play.seeks_key and _is_locked_out(table):
        play.seeks_key = True
        if _choose_zone(table, Job.LOOT, rooms_to_loot(table, leader)):
            return True
    return _choose_zone(table, Job.SEARCH, play.seen & ~play.doors_sought)


@called
def _find_job(table: Record, explores: bool) -> bool:
    """Whether anyone has a job to walk to. A party that is split tries each of its parts."""
    passed_over = 0
    while True:
        leader = _fittest(table, passed_over)
        if leader == NONE:
            return False
        if _choose_for(table, table.figures[leader], explores):
            table.play.leader = leader
            return True
        for number in range(table.party_count):
            if cost(table.local, table.figures[number].cell) != FAR:
                passed_over |= 1 << number


@called
def _lay_way(table: Record) -> None:
    play = table.play
    fill = table.toward
    begin(fill)
    if play.job == Job.OPEN or play.job == Job.LOOK:
        seed(fill, table.chosen_cell)
    else:
        zone = table.zones[play.subject]
        for place in range(zone.start, zone.end):
            cell = table.zone_cells[place]
            if not table.cells[cell].flags & (SOLID | MONSTER):
                seed(fill, cell)
    spread_for_party(table, fill)


@called
def _head_home(table: Record) -> bool:
    """Whether anyone has a way home."""
    table.play.job = Job.GO_HOME.value
    table.play.leader = NONE
    seed_homes(table, table.toward)
    spread_for_party(table, table.toward)
    for number in range(table.party_count):
        hero = table.figures[number]
        if hero.status == Status.UP and cost(table.toward, hero.cell) != FAR:
            return True
    return False


@inlined
def _is_a_twist_due(table: Record) -> bool:
    pending = table.play.twists
    while pending and not table.play.due[lowest_bit(pending)]:
        pending &= pending - 1
    return bool(pending)


@called
def choose_destination(table: Record) -> None:
    """Give the party a job and a way to it. With nothing else left, the job is to go home."""
    play = table.play
    play.waited = 0
    play.nearest = FAR
    explores = not play.explored and (table.clears or not play.goal_met)
    if (explores or table.loots) and _find_job(table, explores):
        _lay_way(table)
        return
    if explores and _is_a_twist_due(table):
        # It may open a way.
        play.job = Job.WAIT.value
        return
    if explores:
        play.explored = True
        if table.goal == Goal.EXPLORE:
            meet_goal(table)
    if _head_home(table) or not table.returns:
        return
    # Those who are cut off look for another way.
    play.job = Job.UNDECIDED.value
    if _find_job(table, True):
        _lay_way(table)
    else:
        _head_home(table)
