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
def _fittest(game: Record, passed_over: int) -> int:
    """The healthiest fighter, leaving out a set of heroes, or `NONE`."""
    fittest = NONE
    most = NONE
    for number in range(game.party_count):
        hero = game.figures[number]
        fitness = hero.body if is_frail(hero) or hero.is_ally else hero.body + 1000
        if hero.status == Status.UP and not passed_over >> number & 1 and fitness > most:
            fittest = number
            most = fitness
    return fittest


@inlined
def _offer(game: Record, job: Job, subject: int, cell: int, distance: int, least: int) -> int:
    if distance >= least:
        return least
    game.play.job = job.value
    game.play.subject = subject
    game.chosen_cell = cell
    return distance


@called
def _choose_way_on(game: Record) -> bool:
    """Whether the `local` fill has a closed door or an unseen corner. The nearest is the job."""
    play = game.play
    fill = game.local
    least = FAR
    for number in range(game.door_count):
        door = game.doors[number]
        if door.open or door.secret or door.locks:
            continue
        is_ahead = cost(fill, door.cell) <= cost(fill, door.other)
        near = door.cell if is_ahead else door.other
        beyond = door.other if is_ahead else door.cell
        # A door between known places is worth opening only to get at a monster.
        hides_something = game.cells[beyond].flags & UNSEEN or play.awake_count
        if hides_something and cost(fill, near) != FAR:
            whim = drawn_for(play.salt, 4 * door.cell + door.direction, _WHIM)
            least = _offer(game, Job.OPEN, number, near, cost(fill, near) + whim, least)
    for place in range(game.corner_count):
        cell = game.corners[place]
        if game.cells[cell].zones & ~play.seen and cost(fill, cell) != FAR:
            whim = drawn_for(play.salt, 4 * cell + 3, _WHIM)
            least = _offer(game, Job.LOOK, cell, cell, cost(fill, cell) + whim, least)
    return least != FAR


@inlined
def _is_locked_out(game: Record) -> bool:
    """Whether the `local` fill comes to a locked door."""
    for number in range(game.door_count):
        door = game.doors[number]
        nearest = min(cost(game.local, door.cell), cost(game.local, door.other))
        if door.locks and not door.secret and nearest != FAR:
            return True
    return False


@called
def _choose_zone(game: Record, job: Job, zones: int) -> bool:
    """Whether the `local` fill comes to any of some zones. The nearest is the job's."""
    if not zones:
        return False
    fill = game.local
    for place in range(fill.count):
        cell = fill.order[place]
        wanted = game.cells[cell].zones & zones
        if wanted:
            game.play.job = job.value
            game.play.subject = lowest_bit(wanted)
            return True
    return False


@called
def _choose_for(game: Record, leader: Record, explores: bool) -> bool:
    """Whether there is a job that a hero can walk to. It becomes the party's."""
    play = game.play
    begin(game.local)
    seed(game.local, leader.cell)
    spread_for_party(game, game.local)
    rooms = 0
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and cost(game.local, hero.cell) != FAR:
            rooms |= rooms_to_loot(game, hero)
    # A room is searched before the party moves on from it.
    if _choose_zone(game, Job.LOOT, rooms):
        return True
    if not explores:
        return False
    if _choose_way_on(game):
        return True
    if not play.seeks_key and _is_locked_out(game):
        play.seeks_key = True
        if _choose_zone(game, Job.LOOT, rooms_to_loot(game, leader)):
            return True
    return _choose_zone(game, Job.SEARCH, play.seen & ~play.doors_sought)


@called
def _find_job(game: Record, explores: bool) -> bool:
    """Whether anyone has a job to walk to. A party that is split tries each of its parts."""
    passed_over = 0
    while True:
        leader = _fittest(game, passed_over)
        if leader == NONE:
            return False
        if _choose_for(game, game.figures[leader], explores):
            game.play.leader = leader
            return True
        for number in range(game.party_count):
            if cost(game.local, game.figures[number].cell) != FAR:
                passed_over |= 1 << number


@called
def _lay_way(game: Record) -> None:
    play = game.play
    fill = game.toward
    begin(fill)
    if play.job == Job.OPEN or play.job == Job.LOOK:
        seed(fill, game.chosen_cell)
    else:
        zone = game.zones[play.subject]
        for place in range(zone.start, zone.end):
            cell = game.zone_cells[place]
            if not game.cells[cell].flags & (SOLID | MONSTER):
                seed(fill, cell)
    spread_for_party(game, fill)


@called
def _head_home(game: Record) -> bool:
    """Whether anyone has a way home."""
    game.play.job = Job.GO_HOME.value
    game.play.leader = NONE
    seed_homes(game, game.toward)
    spread_for_party(game, game.toward)
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and cost(game.toward, hero.cell) != FAR:
            return True
    return False


@inlined
def _is_a_twist_due(game: Record) -> bool:
    pending = game.play.twists
    while pending and not game.play.due[lowest_bit(pending)]:
        pending &= pending - 1
    return bool(pending)


@called
def choose_destination(game: Record) -> None:
    """Give the party a job and a way to it. With nothing else left, the job is to go home."""
    play = game.play
    play.waited = 0
    play.nearest = FAR
    explores = not play.explored and (game.clears or not play.goal_met)
    if (explores or game.loots) and _find_job(game, explores):
        _lay_way(game)
        return
    if explores and _is_a_twist_due(game):
        # It may open a way.
        play.job = Job.WAIT.value
        return
    if explores:
        play.explored = True
        if game.goal == Goal.EXPLORE:
            meet_goal(game)
    if _head_home(game) or not game.returns:
        return
    # Those who are cut off look for another way.
    play.job = Job.UNDECIDED.value
    if _find_job(game, True):
        _lay_way(game)
    else:
        _head_home(game)
