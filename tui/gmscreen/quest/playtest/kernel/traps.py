"""Meeting, disarming and springing traps."""

from gmscreen.compiling.jit import Record, called, inlined, whole
from gmscreen.compiling.streams import draw_symbols, draw_total
from gmscreen.quest.playtest.kernel.board import lift, put, think_again
from gmscreen.quest.playtest.kernel.fills import (
    begin,
    cost,
    nearest_free,
    seed,
    spread_for_party,
)
from gmscreen.quest.playtest.kernel.hands import act
from gmscreen.quest.playtest.kernel.layout import (
    ARMED,
    FAR,
    HAZARD,
    NONE,
    OPAQUE,
    SOLID,
    UNSEEN,
    Event,
    Leaves,
    Status,
)
from gmscreen.quest.playtest.kernel.recording import note, note_all, progress
from gmscreen.quest.playtest.kernel.sight import is_open
from gmscreen.quest.playtest.kernel.wounds import remove, wound
from gmscreen.rules.dice import SIDES, SKULL
from gmscreen.rules.traps import clears_jump, disarms, may_disarm, trap_damage, trap_ends_turn


@inlined
def can_disarm(hero: Record) -> bool:
    """Whether a hero may try."""
    return may_disarm(hero.is_expert, hero.has_tools)


@called
def seed_homes(game: Record, fill: Record) -> None:
    """Start a fill from the ways out that the heroes have seen."""
    begin(fill)
    for place in range(game.home_count):
        if not game.cells[game.homes[place]].flags & UNSEEN:
            seed(fill, game.homes[place])


@called
def _step_clear(game: Record, hero: Record, behind: int) -> None:
    """From under a block, a hero steps to a side that still reaches the stairs, ahead if he can."""
    seed_homes(game, game.local)
    spread_for_party(game, game.local)
    side = behind
    for direction in range(4):
        other = hero.cell + game.strides[direction]
        is_onward = other != behind and is_open(game, hero.cell, direction)
        if is_onward and cost(game.local, other) != FAR:
            side = other
    landing = nearest_free(game, side)
    if landing == NONE:
        # With no room on that side he is crushed, unless another side has some.
        landing = nearest_free(game, hero.cell)
    if landing == NONE:
        note(game, Event.WALLED_IN, hero.number, 0)
        remove(game, hero, Status.DEAD)
        return
    note_all(game, Event.PLACED, hero.number, landing, NONE, 0)
    lift(game, hero)
    put(game, hero, landing)
    think_again(game)


@inlined
def make_safe(game: Record, trap: Record) -> None:
    """A trap will not go off again."""
    trap.armed = False
    game.cells[trap.cell].flags &= ~(ARMED | HAZARD)
    think_again(game)
    progress(game)


@called
def spring(game: Record, hero: Record, number: int, behind: int) -> None:
    """A trap goes off on a hero, who came from the cell `behind`."""
    trap = game.traps[number]
    here = game.cells[trap.cell]
    note(game, Event.SPRANG, hero.number, number)
    if trap.armed:
        make_safe(game, trap)
    skulls = draw_symbols(game, trap.dice, SKULL)
    note_all(game, Event.THREW, hero.number, trap.dice, skulls, 0)
    damage = trap_damage(whole(trap.damage), skulls)
    hero.in_pit |= trap.leaves == Leaves.PIT and game.play.in_rounds
    wound(game, hero, damage, hero)
    if trap_ends_turn(damage, trap.leaves != Leaves.NOTHING):
        # One who falls still has his action, for a spell that saves him.
        hero.acted |= hero.status == Status.UP
        hero.halted = True
        hero.steps = 0
    if trap.on_search:
        return
    if trap.leaves == Leaves.PIT:
        here.flags |= HAZARD
    elif trap.leaves == Leaves.BLOCK:
        here.flags |= SOLID | OPAQUE
        _step_clear(game, hero, behind)


@called
def disarm(game: Record, hero: Record, number: int, behind: int) -> None:
    """A hero's action: he disarms a trap, or springs it."""
    face = draw_total(game, 1, SIDES)
    note_all(game, Event.TRIED, hero.number, number, face, True)
    if disarms(face, hero.is_expert):
        note(game, Event.DISARMED, hero.number, number)
        make_safe(game, game.traps[number])
    else:
        spring(game, hero, number, behind)
    act(hero)


@inlined
def _jumps(game: Record, hero: Record, number: int) -> bool:
    face = draw_total(game, 1, SIDES)
    note_all(game, Event.TRIED, hero.number, number, face, False)
    return clears_jump(face)


@called
def meet_trap(game: Record, hero: Record, behind: int, goes_on: bool) -> bool:
    """A hero has stepped onto a trap or an open pit. Says whether he tried to disarm it."""
    here = game.cells[hero.cell]
    trap = game.traps[here.trap]
    if trap.armed and here.crowd > 1:
        # A comrade who was put down there shows that the square bears weight.
        return False
    is_known = here.flags & HAZARD
    has_leisure = not (hero.acted or hero.miss_turns or game.play.fighting)
    if is_known and trap.armed and has_leisure and can_disarm(hero):
        disarm(game, hero, here.trap, behind)
        return True
    if is_known and goes_on and _jumps(game, hero, here.trap):
        note(game, Event.JUMPED, hero.number, here.trap)
    else:
        spring(game, hero, here.trap, behind)
    return False
