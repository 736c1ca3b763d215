"""Status modifiers. Each figure keeps their sums, so that an attack need not look through them."""

from gmscreen.battle.kernel.layout import MAX_MODIFIERS, Event, Overflow
from gmscreen.battle.kernel.recording import note
from gmscreen.compiling.jit import Record, called, inlined, rarely, whole
from gmscreen.rules.durations import renews, turns_after, wears_off
from gmscreen.rules.effect_steps import THROUGH_FIGURES
from gmscreen.rules.turns import multiplied_move


@inlined
def clear_sums(figure: Record) -> None:
    """Set a figure's sums to those of no modifier."""
    figure.attack_bonus = 0
    figure.defense_bonus = 0
    figure.endings = 0
    figure.unblocked = False


@inlined
def _add_to_sums(figure: Record, effect: Record, copies: int) -> None:
    figure.attack_bonus += effect.attack * copies
    figure.defense_bonus += effect.defense * copies
    figure.endings |= effect.ending
    figure.unblocked |= effect.passes & THROUGH_FIGURES != 0


@inlined
def _append(arena: Record, figure: Record, index: int, turns: int, copies: int) -> None:
    modifier = figure.modifiers[figure.modifier_count]
    modifier.effect = index
    modifier.turns = turns
    modifier.copies = copies
    figure.modifier_count += 1
    _add_to_sums(figure, arena.effects[index], copies)


@called
def modify(arena: Record, figure: Record, index: int) -> None:
    """Put the effect with this index in force."""
    effect = arena.effects[index]
    for slot in range(figure.modifier_count):
        modifier = figure.modifiers[slot]
        same_effect = modifier.effect == index
        if renews(same_effect, effect.stacks):
            modifier.turns = effect.turns
            return
        if same_effect and modifier.turns == effect.turns:
            modifier.copies += 1
            _add_to_sums(figure, effect, whole(1))
            return
    if figure.modifier_count == MAX_MODIFIERS:
        arena.overflow = Overflow.MODIFIERS.value
        arena.stop = True
        return
    _append(arena, figure, index, whole(effect.turns), whole(1))


@inlined
def _end_modifiers(arena: Record, figure: Record, moment: int) -> None:
    count = figure.modifier_count
    figure.modifier_count = 0
    clear_sums(figure)
    for slot in range(count):
        modifier = figure.modifiers[slot]
        ending = arena.effects[modifier.effect].ending
        if wears_off(ending, modifier.turns, moment):
            note(arena, Event.WORE_OFF, figure, modifier.effect, 0, 0)
        else:
            turns = turns_after(ending, modifier.turns, moment)
            _append(arena, figure, whole(modifier.effect), turns, whole(modifier.copies))


@inlined
def expire(arena: Record, figure: Record, moment: int) -> None:
    """End the modifiers that a moment ends. `TURNS` counts the timed ones down."""
    if rarely(figure.endings & moment):
        _end_modifiers(arena, figure, whole(moment))


@inlined
def is_buffed(arena: Record, figure: Record, card: int) -> bool:
    """Whether a figure bears a modifier from the skill or item with this id."""
    for slot in range(figure.modifier_count):
        if arena.effects[figure.modifiers[slot].effect].card == card:
            return True
    return False


@called
def multiplied(arena: Record, figure: Record, squares: int, most: int) -> int:
    """A move after every multiplier, rounded down, and no longer than `most`."""
    length = float(squares)
    for slot in range(figure.modifier_count):
        modifier = figure.modifiers[slot]
        length = multiplied_move(length, arena.effects[modifier.effect].move, modifier.copies)
    return whole(min(length, most))
