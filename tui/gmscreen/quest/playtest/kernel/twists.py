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
def _is_set_off(game: Record, twist: Record) -> bool:
    play = game.play
    if twist.when == When.REVEALED:
        return True
    if twist.when == When.SEARCHED:
        return bool(play.searched & game.cells[twist.cell].zones)
    if twist.when == When.CLEARED:
        for place in range(play.awake_count):
            if game.cells[game.figures[game.awake[place]].home].zones & twist.area:
                return False
        return True
    keeper = game.figures[twist.keeper]
    if twist.when == When.SLAIN:
        return bool(keeper.status >= Status.DEAD)
    return bool(0 < keeper.body < twist.keepers_body)


@inlined
def _worst_hurt(game: Record) -> int:
    worst = NONE
    most = NONE
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and hero.full_body - hero.body > most:
            worst = number
            most = hero.full_body - hero.body
    return worst


@inlined
def _doer_or_fittest(game: Record, doer: int) -> int:
    fittest = NONE
    most = NONE
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and number == doer:
            return number
        if hero.status == Status.UP and hero.body > most:
            fittest = number
            most = hero.body
    return fittest


@called
def _befall_figures(game: Record, index: int, doer: int) -> None:
    """A step on figures. Its `subject` is the monster that it is on."""
    step = game.effects[index]
    chosen = step.subject
    if step.on == On.HERO:
        chosen = _doer_or_fittest(game, doer)
    elif step.on == On.WORST_HURT:
        chosen = _worst_hurt(game)
    for number in range(game.play.figure_count):
        figure = game.figures[number]
        is_meant = number == chosen
        if step.on == On.HEROES:
            is_meant = figure.is_hero
        elif step.on == On.ZONES:
            home = game.cells[game.first_figures[number].cell].zones
            is_meant = not figure.is_hero and number < game.first_play.figure_count
            is_meant &= home & step.zones != 0
        is_waiting = figure.status == Status.HIDDEN and not figure.is_hero
        if is_meant and (figure.status == Status.UP or is_waiting):
            apply(game, figure, NONE, index, figure)


@called
def _open_from_within(game: Record, zones: int) -> None:
    for number in range(game.door_count):
        door = game.doors[number]
        is_ahead = game.cells[door.other].zones & zones
        inside = door.other if is_ahead else door.cell
        outside = game.cells[door.cell if is_ahead else door.other]
        is_shut_in = game.cells[inside].zones & zones and game.cells[inside].flags & UNSEEN
        if is_shut_in and not outside.flags & UNSEEN:
            door.open = True
            door.secret = False
            note(game, Event.OPENED, NONE, number)
            link(game, door, 0)
            reveal(game, unseen_at(game, inside))
            return


@called
def _happen(game: Record, number: int, doer: int) -> None:
    twist = game.twists[number]
    note(game, Event.TWISTED, NONE, number)
    for place in range(twist.start, twist.end):
        step = game.effects[place]
        if step.verb == Verb.OPEN:
            _open_from_within(game, step.zones)
        elif step.verb == Verb.WANDER:
            for _ in range(step.amount):
                arrive(game, game.wanderer, step.subject)
        elif step.verb == Verb.SHOW_TRAPS:
            find_traps(game, NONE, step.zones)
        elif step.verb == Verb.SHOW_DOORS:
            find_doors(game, NONE, step.zones)
        elif step.verb == Verb.DISARM:
            for index in range(game.trap_count):
                trap = game.traps[index]
                if trap.armed and game.cells[trap.cell].zones & step.zones:
                    note(game, Event.DISARMED, NONE, index)
                    make_safe(game, trap)
        elif step.verb != Verb.UNLOCK:
            _befall_figures(game, place, doer)
    note(game, Event.TWIST_OVER, NONE, number)


@called
def _end(game: Record, number: int) -> None:
    """Whatever a twist kept locked is unlocked when it ends."""
    game.play.twists &= ~(1 << number)
    game.play.eventful = True
    for index in range(game.door_count):
        door = game.doors[index]
        if door.locks >> number & 1:
            door.locks &= ~(1 << number)
            game.play.seeks_key = False
            admit(game, door)


@called
def run_twists(game: Record, doer: int) -> None:
    """Set off, stop or carry out each twist, as is due. `doer` did the latest deed."""
    play = game.play
    play.eventful = False
    pending = play.twists
    while pending:
        number = lowest_bit(pending)
        pending &= pending - 1
        twist = game.twists[number]
        if not game.cells[twist.cell].zones & play.seen:
            continue
        if not play.due[number]:
            if not _is_set_off(game, twist):
                continue
            play.due[number] = play.clock + twist.after
        if twist.can_be_stopped and game.figures[twist.keeper].status >= Status.DEAD:
            _end(game, number)
        elif play.clock >= play.due[number]:
            _end(game, number)
            _happen(game, number, doer)
