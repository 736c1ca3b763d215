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
def seed_homes(table: Record, fill: Record) -> None:
    """Start a fill from the ways out that the heroes have seen."""
    begin(fill)
    for place in range(table.home_count):
        if not table.cells[table.homes[place]].flags & UNSEEN:
            seed(fill, table.homes[place])


@called
def _step_clear(table: Record, hero: Record, behind: int) -> None:
    """From under a block, a hero steps to a side that still reaches the stairs, ahead if he can."""
    seed_homes(table, table.local)
    spread_for_party(table, table.local)
    side = behind
    for direction in range(4):
        other = hero.cell + table.strides[direction]
        is_onward = other != behind and is_open(table, hero.cell, direction)
        if is_onward and cost(table.local, other) != FAR:
            side = other
    landing = nearest_free(table, side)
    if landing == NONE:
        # With no room on that side he is crushed, unless another side has some.
        landing = nearest_free(table, hero.cell)
    if landing == NONE:
        note(table, Event.WALLED_IN, hero.number, 0)
        remove(table, hero, Status.DEAD)
        return
    note_all(table, Event.PLACED, hero.number, landing, NONE, 0)
    lift(table, hero)
    put(table, hero, landing)
    think_again(table)


@inlined
def make_safe(table: Record, trap: Record) -> None:
    """A trap will not go off again."""
    trap.armed = False
    table.cells[trap.cell].flags &= ~(ARMED | HAZARD)
    think_again(table)
    progress(table)


@called
def spring(table: Record, hero: Record, number: int, behind: int) -> None:
    """A trap goes off on a hero, who came from the cell `behind`."""
    trap = table.traps[number]
    here = table.cells[trap.cell]
    note(table, Event.SPRANG, hero.number, number)
    if trap.armed:
        make_safe(table, trap)
    skulls = draw_symbols(table, trap.dice, SKULL)
    note_all(table, Event.THREW, hero.number, trap.dice, skulls, 0)
    damage = trap_damage(whole(trap.damage), skulls)
    hero.in_pit |= trap.leaves == Leaves.PIT and table.play.in_rounds
    wound(table, hero, damage, hero)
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
        _step_clear(table, hero, behind)


@called
def disarm(table: Record, hero: Record, number: int, behind: int) -> None:
    """A hero's action: he disarms a trap, or springs it."""
    face = draw_total(table, 1, SIDES)
    note_all(table, Event.TRIED, hero.number, number, face, True)
    if disarms(face, hero.is_expert):
        note(table, Event.DISARMED, hero.number, number)
        make_safe(table, table.traps[number])
    else:
        spring(table, hero, number, behind)
    act(hero)


@inlined
def _jumps(table: Record, hero: Record, number: int) -> bool:
    face = draw_total(table, 1, SIDES)
    note_all(table, Event.TRIED, hero.number, number, face, False)
    return clears_jump(face)


@called
def meet_trap(table: Record, hero: Record, behind: int, goes_on: bool) -> bool:
    """A hero has stepped onto a trap or an open pit. Says whether he tried to disarm it."""
    here = table.cells[hero.cell]
    trap = table.traps[here.trap]
    if trap.armed and here.crowd > 1:
        # A comrade who was put down there shows that the square bears weight.
        return False
    is_known = here.flags & HAZARD
    has_leisure = not (hero.acted or hero.miss_turns or table.play.fighting)
    if is_known and trap.armed and has_leisure and can_disarm(hero):
        disarm(table, hero, here.trap, behind)
        return True
    if is_known and goes_on and _jumps(table, hero, here.trap):
        note(table, Event.JUMPED, hero.number, here.trap)
    else:
        spring(table, hero, here.trap, behind)
    return False
