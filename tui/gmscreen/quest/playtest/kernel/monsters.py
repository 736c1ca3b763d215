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
def _find_prey(game: Record) -> None:
    begin(game.prey)
    for number in range(game.party_count):
        if game.figures[number].status == Status.UP:
            seed(game.prey, game.figures[number].cell)
    spread_through_figures(game, game.prey, MONSTER, game.play.awake_count)
    game.play.prey_stale = False


@inlined
def _line_up(game: Record) -> int:
    """Make `queue` the monsters that are yet to play, the nearest first. Returns how many."""
    count = 0
    for place in range(game.play.awake_count):
        number = game.awake[place]
        distance = cost(game.prey, game.figures[number].cell)
        if game.figures[number].has_played:
            continue
        slot = count
        while slot and cost(game.prey, game.figures[game.queue[slot - 1]].cell) > distance:
            game.queue[slot] = game.queue[slot - 1]
            slot -= 1
        game.queue[slot] = number
        count += 1
    return count


@called
def _take_turn(game: Record, monster: Record, is_followed: bool) -> None:
    distance = cost(game.prey, monster.cell)
    if distance == FAR:
        return
    if cast_any(game, monster, _ANY_SPELL) and (monster.acted or is_stopped(game, monster)):
        return
    list_foes(game, monster)
    # One with a second weapon may do better from another square.
    stands_fast = distance == 1 and not game.ruthless and monster.weapon_count == 1
    steps = 0 if stands_fast else steps_left(game, monster)
    is_in_reach = monster.reaches_far or distance <= steps + 1
    if not is_in_reach or not choose_attack(game, monster, steps, False):
        approach(game, monster, game.prey, 1, 0)
        cast_any(game, monster, _ANY_SPELL)
        return
    walk_to(game, monster, game.chosen_cell)
    victim = game.figures[game.chosen_figure]
    if monster.reaches_far and squares_apart(game, monster.cell, victim.cell) > 1:
        game.play.under_fire = True
    attack(game, monster, victim)
    if game.ruthless and is_followed and not monster.moved:
        take_station(game, monster, game.prey, _OUT_OF_THE_WAY)


@called
def monsters_turn(game: Record) -> None:
    """Every monster has its turn, those that come meanwhile included."""
    play = game.play
    play.monsters_turn = True
    play.under_fire = False
    play.prey_stale = True
    place = count = 0
    while play.in_rounds and not play.is_round_over:
        if play.prey_stale:
            _find_prey(game)
        if place == count:
            place = 0
            count = _line_up(game)
        if not count:
            break
        monster = game.figures[game.queue[place]]
        place += 1
        if monster.status != Status.UP:
            continue
        if begin_turn(game, monster):
            _take_turn(game, monster, place < count)
        if end_turn(game, monster):
            settle(game, NONE, False)
    play.monsters_turn = False
    play.threat_stale = True
