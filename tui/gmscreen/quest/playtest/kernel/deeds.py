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
def settle(game: Record, doer: int, takes_a_round: bool) -> None:
    """After each deed. `doer` is the figure whose blow, search or trap it was, or `NONE`."""
    play = game.play
    keep_time(game, takes_a_round)
    while play.fallen or (play.twists and play.eventful):
        if play.twists and play.eventful:
            run_twists(game, doer)
        else:
            tend(game)
            doer = NONE
        keep_time(game, False)


@called
def wait(game: Record) -> None:
    """A round passes in which nothing more is done."""
    note(game, Event.WAITED, NONE, 0)
    is_fight = game.play.in_rounds
    if is_fight:
        end_round(game)
    settle(game, NONE, not is_fight)


@inlined
def is_stopped(game: Record, figure: Record) -> bool:
    """Whether something has put an end to a figure's turn."""
    if figure.status != Status.UP or figure.halted or game.play.is_round_over:
        return True
    return bool(figure.miss_turns)


@called
def cast(game: Record, user: Record, card: int, target: Record) -> None:
    """Cast a spell or use an item."""
    use(game, user, card, target)
    settle(game, NONE, False)


@called
def attack(game: Record, figure: Record, victim: Record) -> None:
    """A figure's action: all its attacks on a victim in reach, for as long as that stands."""
    act(figure)
    number = best_weapon(game, figure, figure.cell, victim)
    weapon = figure.weapons[number]
    kit = figure.kit
    more = whole(figure.attacks) - 1
    for place in range(weapon.bane_count):
        if weapon.banes[place].trait & victim.traits:
            more += weapon.banes[place].attacks
    while True:
        swing(game, figure, victim, number)
        # One who has an attack in hand keeps the round open.
        figure.acted = not (more or figure.extra_attacks)
        settle(game, figure.number, False)
        goes_on = not figure.acted and victim.status == Status.UP and figure.kit == kit
        if not goes_on or is_stopped(game, figure):
            break
        if figure.extra_attacks:
            figure.extra_attacks -= 1
        else:
            more -= 1
    figure.acted = not game.play.is_round_over
