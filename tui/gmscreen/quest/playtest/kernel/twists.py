"""Running a quest's twists."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.quest.playtest.kernel.board import (
    admit,
    arrive,
    find_doors,
    find_traps,
    link,
    reveal,
    unseen_at,
)
from gmscreen.quest.playtest.kernel.effects import apply
from gmscreen.quest.playtest.kernel.layout import NONE, UNSEEN, Event, On, Status, When
from gmscreen.quest.playtest.kernel.recording import note
from gmscreen.quest.playtest.kernel.traps import make_safe
from gmscreen.rules.effect_steps import Verb


@inlined
def _is_set_off(table: Record, twist: Record) -> bool:
    play = table.play
    if twist.when == When.REVEALED:
        return True
    if twist.when == When.SEARCHED:
        return bool(play.searched & table.cells[twist.cell].zones)
    if twist.when == When.CLEARED:
        for place in range(play.awake_count):
            if table.cells[table.figures[table.awake[place]].home].zones & twist.area:
                return False
        return True
    keeper = table.figures[twist.keeper]
    if twist.when == When.SLAIN:
        return bool(keeper.status >= Status.DEAD)
    return bool(0 < keeper.body < twist.keepers_body)


@inlined
def _worst_hurt(table: Record) -> int:
    worst = NONE
    most = NONE
    for number in range(table.party_count):
        hero = table.figures[number]
        if hero.status == Status.UP and hero.full_body - hero.body > most:
            worst = number
            most = hero.full_body - hero.body
    return worst


@inlined
def _doer_or_fittest(table: Record, doer: int) -> int:
    fittest = NONE
    most = NONE
    for number in range(table.party_count):
        hero = table.figures[number]
        if hero.status == Status.UP and number == doer:
            return number
        if hero.status == Status.UP and hero.body > most:
            fittest = number
            most = hero.body
    return fittest


@called
def _befall_figures(table: Record, index: int, doer: int) -> None:
    """A step on figures. Its `subject` is the monster that it is on."""
    step = table.effects[index]
    chosen = step.subject
    if step.on == On.HERO:
        chosen = _doer_or_fittest(table, doer)
    elif step.on == On.WORST_HURT:
        chosen = _worst_hurt(table)
    for number in range(table.play.figure_count):
        figure = table.figures[number]
        is_meant = number == chosen
        if step.on == On.HEROES:
            is_meant = figure.is_hero
        elif step.on == On.ZONES:
            home = table.cells[table.first_figures[number].cell].zones
            is_meant = not figure.is_hero and number < table.first_play.figure_count
            is_meant &= home & step.zones != 0
        is_waiting = figure.status == Status.HIDDEN and not figure.is_hero
        if is_meant and (figure.status == Status.UP or is_waiting):
            apply(table, figure, NONE, index, figure)


@called
def _open_from_within(table: Record, zones: int) -> None:
    for number in range(table.door_count):
        door = table.doors[number]
        is_ahead = table.cells[door.other].zones & zones
        inside = door.other if is_ahead else door.cell
        outside = table.cells[door.cell if is_ahead else door.other]
        is_shut_in = table.cells[inside].zones & zones and table.cells[inside].flags & UNSEEN
        if is_shut_in and not outside.flags & UNSEEN:
            door.open = True
            door.secret = False
            note(table, Event.OPENED, NONE, number)
            link(table, door, 0)
            reveal(table, unseen_at(table, inside))
            return


@called
def _happen(table: Record, number: int, doer: int) -> None:
    twist = table.twists[number]
    note(table, Event.TWISTED, NONE, number)
    for place in range(twist.start, twist.end):
        step = table.effects[place]
        if step.verb == Verb.OPEN:
            _open_from_within(table, step.zones)
        elif step.verb == Verb.WANDER:
            for _ in range(step.amount):
                arrive(table, table.wanderer, step.subject)
        elif step.verb == Verb.SHOW_TRAPS:
            find_traps(table, NONE, step.zones)
        elif step.verb == Verb.SHOW_DOORS:
            find_doors(table, NONE, step.zones)
        elif step.verb == Verb.DISARM:
            for index in range(table.trap_count):
                trap = table.traps[index]
                if trap.armed and table.cells[trap.cell].zones & step.zones:
                    note(table, Event.DISARMED, NONE, index)
                    make_safe(table, trap)
        elif step.verb != Verb.UNLOCK:
            _befall_figures(table, place, doer)
    note(table, Event.TWIST_OVER, NONE, number)


@called
def _end(table: Record, number: int) -> None:
    """Whatever a twist kept locked is unlocked when it ends."""
    table.play.twists &= ~(1 << number)
    table.play.eventful = True
    for index in range(table.door_count):
        door = table.doors[index]
        if door.locks >> number & 1:
            door.locks &= ~(1 << number)
            table.play.seeks_key = False
            admit(table, door)


@called
def run_twists(table: Record, doer: int) -> None:
    """Set off, stop or carry out each twist, as is due. `doer` did the latest deed."""
    play = table.play
    play.eventful = False
    pending = play.twists
    while pending:
        number = lowest_bit(pending)
        pending &= pending - 1
        twist = table.twists[number]
        if not table.cells[twist.cell].zones & play.seen:
            continue
        if not play.due[number]:
            if not _is_set_off(table, twist):
                continue
            play.due[number] = play.clock + twist.after
        if twist.can_be_stopped and table.figures[twist.keeper].status >= Status.DEAD:
            _end(table, number)
        elif play.clock >= play.due[number]:
            _end(table, number)
            _happen(table, number, doer)
