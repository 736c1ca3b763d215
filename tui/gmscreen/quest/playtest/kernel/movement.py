"""Moving a figure, step by step. Each kind of move says whether it was cut short by news."""

from gmscreen.compiling.jit import Record, called, inlined, rarely
from gmscreen.compiling.streams import draw_total
from gmscreen.quest.playtest.kernel.board import lift, open_door, put, reveal, unseen_at
from gmscreen.quest.playtest.kernel.boosts import multiplied
from gmscreen.quest.playtest.kernel.deeds import is_stopped, settle
from gmscreen.quest.playtest.kernel.fills import cost, fill_moves
from gmscreen.quest.playtest.kernel.layout import (
    ARMED,
    BOUND,
    DOOR_WAYS,
    FAR,
    HAZARD,
    HERO,
    MONSTER,
    NONE,
    SOLID,
    Event,
    Status,
)
from gmscreen.quest.playtest.kernel.recording import note
from gmscreen.quest.playtest.kernel.traps import meet_trap
from gmscreen.rules.dice import SIDES

DESPERATE = 4
"""After so many rounds of a fight with no blow, or of waiting, figures step into known traps."""


@inlined
def steps_left(game: Record, figure: Record) -> int:
    """How far a figure can still move. It rolls when it first needs to know."""
    if figure.steps == NONE:
        steps = draw_total(game, figure.move_dice, SIDES) if figure.move_dice else figure.move
        if rarely(figure.boost_count):
            steps = multiplied(game, figure, steps)
        figure.steps = steps
        note(game, Event.ROLLED_MOVE, figure.number, steps)
    left: int = figure.steps
    return left


@inlined
def can_stop(game: Record, figure: Record, cell: int) -> bool:
    """Whether a figure would end its move in a cell."""
    if cell == figure.cell:
        return True
    flags = game.cells[cell].flags
    if flags & HAZARD and game.play.calm < DESPERATE:
        return False
    return not flags & (SOLID | HERO | MONSTER | BOUND)


@called
def _open_door_between(game: Record, hero: Record, cell: int) -> None:
    for number in range(game.door_count):
        door = game.doors[number]
        joins = door.cell + door.other == hero.cell + cell and cell in (door.cell, door.other)
        if joins and not (door.open or door.secret or door.locks):
            settle(game, NONE, open_door(game, hero, number))


@called
def look_around(game: Record, hero: Record) -> None:
    """Reveal what a hero sees from a corner, a stretch at a time."""
    while hero.status == Status.UP and unseen_at(game, hero.cell):
        zones = unseen_at(game, hero.cell)
        settle(game, NONE, reveal(game, zones & -zones))


@called
def walk(game: Record, figure: Record, count: int) -> bool:
    """Take the first steps of `path`."""
    play = game.play
    wary_of = ~play.traps_sought if game.careful and not play.fighting else 0
    wary_of &= ~game.cells[figure.cell].zones
    has_news = False
    for place in range(count):
        behind = figure.cell
        cell = game.path[place]
        if figure.is_hero and rarely(game.cells[behind].ways & DOOR_WAYS):
            _open_door_between(game, figure, cell)
        lift(game, figure)
        put(game, figure, cell)
        figure.steps -= 1
        figure.moved = True
        figure.in_pit = False
        note(game, Event.STEPPED, figure.number, cell)
        if not figure.is_hero:
            continue
        here = game.cells[cell]
        has_news |= here.zones & wary_of != 0
        if rarely(here.flags & (ARMED | HAZARD)):
            takes_a_round = meet_trap(game, figure, behind, place + 1 < count)
            settle(game, figure.number, takes_a_round)
            has_news |= is_stopped(game, figure)
        if rarely(unseen_at(game, figure.cell)):
            look_around(game, figure)
            has_news = True
        if figure.status != Status.UP or not figure.steps:
            return has_news
        if has_news and here.crowd == 1 and not here.flags & (HAZARD | SOLID | BOUND):
            return True
    return has_news


@called
def walk_to(game: Record, figure: Record, cell: int) -> bool:
    """Go to a cell of the `local` fill."""
    count = game.local.spots[cell].length
    for place in range(count - 1, -1, -1):
        game.path[place] = cell
        cell = game.local.spots[cell].prior
    return walk(game, figure, count)


@called
def find_station(game: Record, figure: Record, guide: Record, wanted: int) -> int:
    """The cell within a figure's move where a fill's cost is closest to the one wanted."""
    present = cost(guide, figure.cell)
    best: int = figure.cell
    if present == wanted or is_stopped(game, figure) or not steps_left(game, figure):
        return best
    fill = game.local
    fill_moves(game, figure, figure.steps)
    least_miss = abs(present - wanted)
    for place in range(1, fill.count):
        cell = fill.order[place]
        miss = abs(cost(guide, cell) - wanted)
        # Only those who are closing in will jump a trap to do it.
        is_safe = wanted <= 1 or cost(fill, cell) == fill.spots[cell].length
        if miss < least_miss and is_safe and can_stop(game, figure, cell):
            best = cell
            least_miss = miss
    return best


@called
def take_station(game: Record, figure: Record, guide: Record, wanted: int) -> bool:
    """Go where a fill's cost is closest to the one wanted, by the shortest way."""
    cell = find_station(game, figure, guide, wanted)
    return cell != figure.cell and walk_to(game, figure, cell)


@called
def approach(game: Record, figure: Record, guide: Record, wanted: int, shuns: int) -> bool:
    """Follow a fill toward its start, down to a cost, and not past a cell with all of `shuns`."""
    present = cost(guide, figure.cell)
    if present <= wanted or present == FAR:
        return False
    steps = steps_left(game, figure)
    cell = figure.cell
    length = 0
    count = 0
    while length < steps and cost(guide, cell) > wanted:
        cell = guide.spots[cell].prior
        if shuns and game.cells[cell].flags & shuns == shuns:
            game.play.is_waiting = True
            return walk(game, figure, count)
        if not figure.is_hero and game.cells[cell].flags & BOUND:
            # The fill leads through figures, but a monster has to go round a captive.
            return take_station(game, figure, guide, wanted)
        game.path[length] = cell
        length += 1
        is_last_resort = not cost(guide, cell) and not game.cells[cell].crowd
        if can_stop(game, figure, cell) or (is_last_resort and _must_enter(game, cell)):
            count = length
    is_crowded_out = count < length and (not count or not cost(guide, cell))
    if is_crowded_out:
        return take_station(game, figure, guide, wanted)
    return walk(game, figure, count)


@inlined
def _must_enter(game: Record, cell: int) -> bool:
    """Whether a destination is a known trap that nobody has found a way round."""
    is_only_one = game.toward.count < 2 or cost(game.toward, game.toward.order[1]) > 0
    is_due = is_only_one or game.play.waited >= DESPERATE
    return bool(is_due and game.cells[cell].flags & HAZARD)
