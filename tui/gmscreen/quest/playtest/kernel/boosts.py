"""Modifiers in force. Each figure keeps their sums, so that a blow need not look through them."""

from gmscreen.compiling.jit import Record, called, inlined, rarely, whole
from gmscreen.quest.playtest.kernel.layout import MAX_BOOSTS, MAX_CELLS
from gmscreen.rules.durations import renews, turns_after, wears_off
from gmscreen.rules.turns import multiplied_move

FIGHT_OVER = 64
"""The moment, beside the endings of the rules, at which spells lapse."""


@called
def _append(game: Record, figure: Record, index: int, turns: int) -> None:
    effect = game.effects[index]
    figure.boosts[figure.boost_count].effect = index
    figure.boosts[figure.boost_count].turns = turns
    figure.boost_count += 1
    figure.attack_bonus += effect.attack
    figure.defense_bonus += effect.defense
    figure.passes |= effect.passes
    figure.endings |= effect.ending
    if effect.lapses:
        figure.endings |= FIGHT_OVER


@called
def boost(game: Record, figure: Record, index: int) -> None:
    """Put the effect with this index in force."""
    effect = game.effects[index]
    for slot in range(figure.boost_count):
        if renews(figure.boosts[slot].effect == index, effect.stacks):
            figure.boosts[slot].turns = effect.turns
            return
    if figure.boost_count < MAX_BOOSTS:
        _append(game, figure, index, effect.turns)


@called
def sift(game: Record, figure: Record, moment: int) -> None:
    """Keep the modifiers that outlast a moment, and add them up afresh."""
    count = figure.boost_count
    figure.boost_count = 0
    figure.attack_bonus = 0
    figure.defense_bonus = 0
    figure.passes = 0
    figure.endings = 0
    for slot in range(count):
        index = figure.boosts[slot].effect
        turns = whole(figure.boosts[slot].turns)
        effect = game.effects[index]
        ending = whole(effect.ending)
        has_lapsed = moment == FIGHT_OVER and effect.lapses
        if not has_lapsed and not wears_off(ending, turns, moment):
            _append(game, figure, index, turns_after(ending, turns, moment))


@inlined
def expire(game: Record, figure: Record, moment: int) -> None:
    """End the modifiers that a moment ends."""
    if rarely(figure.endings & moment):
        sift(game, figure, moment)


@called
def multiplied(game: Record, figure: Record, squares: int) -> int:
    """A move after every multiplier, rounded down."""
    length = float(squares)
    for slot in range(figure.boost_count):
        length = multiplied_move(length, game.effects[figure.boosts[slot].effect].move, 1)
    return whole(min(length, MAX_CELLS))
