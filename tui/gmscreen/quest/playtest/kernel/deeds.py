"""What is one deed at the table, with all that follows from it: its time, twists and deaths."""

from gmscreen.compiling.jit import Record, called, inlined, whole
from gmscreen.quest.playtest.kernel.blows import best_weapon, swing
from gmscreen.quest.playtest.kernel.effects import use
from gmscreen.quest.playtest.kernel.hands import act
from gmscreen.quest.playtest.kernel.layout import NONE, Event, Status
from gmscreen.quest.playtest.kernel.recording import note
from gmscreen.quest.playtest.kernel.turns import end_round, keep_time
from gmscreen.quest.playtest.kernel.twists import run_twists
from gmscreen.quest.playtest.kernel.wounds import tend


@called
def settle(table: Record, doer: int, takes_a_round: bool) -> None:
    """After each deed. `doer` is the figure whose blow, search or trap it was, or `NONE`."""
    play = table.play
    keep_time(table, takes_a_round)
    while play.fallen or (play.twists and play.eventful):
        if play.twists and play.eventful:
            run_twists(table, doer)
        else:
            tend(table)
            doer = NONE
        keep_time(table, False)


@called
def wait(table: Record) -> None:
    """A round passes in which nothing more is done."""
    note(table, Event.WAITED, NONE, 0)
    is_fight = table.play.in_rounds
    if is_fight:
        end_round(table)
    settle(table, NONE, not is_fight)


@inlined
def is_stopped(table: Record, figure: Record) -> bool:
    """Whether something has put an end to a figure's turn."""
    if figure.status != Status.UP or figure.halted or table.play.is_round_over:
        return True
    return bool(figure.miss_turns)


@called
def cast(table: Record, user: Record, card: int, target: Record) -> None:
    """Cast a spell or use an item."""
    use(table, user, card, target)
    settle(table, NONE, False)


@called
def attack(table: Record, figure: Record, victim: Record) -> None:
    """A figure's action: all its attacks on a victim in reach, for as long as that stands."""
    act(figure)
    number = best_weapon(table, figure, figure.cell, victim)
    weapon = figure.weapons[number]
    kit = figure.kit
    more = whole(figure.attacks) - 1
    for place in range(weapon.bane_count):
        if weapon.banes[place].trait & victim.traits:
            more += weapon.banes[place].attacks
    while True:
        swing(table, figure, victim, number)
        # One who has an attack in hand keeps the round open.
        figure.acted = not (more or figure.extra_attacks)
        settle(table, figure.number, False)
        goes_on = not figure.acted and victim.status == Status.UP and figure.kit == kit
        if not goes_on or is_stopped(table, figure):
            break
        if figure.extra_attacks:
            figure.extra_attacks -= 1
        else:
            more -= 1
    figure.acted = not table.play.is_round_over
