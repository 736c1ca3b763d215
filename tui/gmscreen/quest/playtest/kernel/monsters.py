"""The monsters' turn."""

from gmscreen.compiling.jit import Record, called, inlined
from gmscreen.quest.playtest.kernel.casting import CARING, HELPFUL, HOSTILE, SELFISH, cast_any
from gmscreen.quest.playtest.kernel.deeds import attack, is_stopped, settle
from gmscreen.quest.playtest.kernel.fills import begin, cost, seed, spread_through_figures
from gmscreen.quest.playtest.kernel.layout import FAR, MONSTER, NONE, Status
from gmscreen.quest.playtest.kernel.movement import approach, steps_left, take_station, walk_to
from gmscreen.quest.playtest.kernel.sight import squares_apart
from gmscreen.quest.playtest.kernel.targets import choose_attack, list_foes
from gmscreen.quest.playtest.kernel.turns import begin_turn, end_turn

_ANY_SPELL = CARING | HOSTILE | HELPFUL | SELFISH
_OUT_OF_THE_WAY = 3


@called
def _find_prey(table: Record) -> None:
    begin(table.prey)
    for number in range(table.party_count):
        if table.figures[number].status == Status.UP:
            seed(table.prey, table.figures[number].cell)
    spread_through_figures(table, table.prey, MONSTER, table.play.awake_count)
    table.play.prey_stale = False


@inlined
def _line_up(table: Record) -> int:
    """Make `queue` the monsters that are yet to play, the nearest first. Returns how many."""
    count = 0
    for place in range(table.play.awake_count):
        number = table.awake[place]
        distance = cost(table.prey, table.figures[number].cell)
        if table.figures[number].has_played:
            continue
        slot = count
        while slot and cost(table.prey, table.figures[table.queue[slot - 1]].cell) > distance:
            table.queue[slot] = table.queue[slot - 1]
            slot -= 1
        table.queue[slot] = number
        count += 1
    return count


@called
def _take_turn(table: Record, monster: Record, is_followed: bool) -> None:
    distance = cost(table.prey, monster.cell)
    if distance == FAR:
        return
    if cast_any(table, monster, _ANY_SPELL) and (monster.acted or is_stopped(table, monster)):
        return
    list_foes(table, monster)
    # One with a second weapon may do better from another square.
    stands_fast = distance == 1 and not table.ruthless and monster.weapon_count == 1
    steps = 0 if stands_fast else steps_left(table, monster)
    is_in_reach = monster.reaches_far or distance <= steps + 1
    if not is_in_reach or not choose_attack(table, monster, steps, False):
        approach(table, monster, table.prey, 1, 0)
        cast_any(table, monster, _ANY_SPELL)
        return
    walk_to(table, monster, table.chosen_cell)
    victim = table.figures[table.chosen_figure]
    if monster.reaches_far and squares_apart(table, monster.cell, victim.cell) > 1:
        table.play.under_fire = True
    attack(table, monster, victim)
    if table.ruthless and is_followed and not monster.moved:
        take_station(table, monster, table.prey, _OUT_OF_THE_WAY)


@called
def monsters_turn(table: Record) -> None:
    """Every monster has its turn, those that come meanwhile included."""
    play = table.play
    play.monsters_turn = True
    play.under_fire = False
    play.prey_stale = True
    place = count = 0
    while play.in_rounds and not play.is_round_over:
        if play.prey_stale:
            _find_prey(table)
        if place == count:
            place = 0
            count = _line_up(table)
        if not count:
            break
        monster = table.figures[table.queue[place]]
        place += 1
        if monster.status != Status.UP:
            continue
        if begin_turn(table, monster):
            _take_turn(table, monster, place < count)
        if end_turn(table, monster):
            settle(table, NONE, False)
    play.monsters_turn = False
    play.threat_stale = True
