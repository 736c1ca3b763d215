"""Status modifiers. Each figure keeps their sums, so that an attack need not look through them."""

from gmscreen.battle.kernel.jit import called, inlined, whole
from gmscreen.battle.kernel.layout import MAX_MODIFIERS, TURNS, Event, Overflow, Record
from gmscreen.battle.kernel.recording import note

_FAR = 1e30


@inlined
def clear_sums(figure: Record) -> None:
    """Set a figure's sums to those of no modifier."""
    figure.attack_bonus = figure.defense_bonus = figure.endings = 0
    figure.unblocked = False


@inlined
def _add_to_sums(figure: Record, effect: Record, copies: int) -> None:
    figure.attack_bonus += effect.attack * copies
    figure.defense_bonus += effect.defense * copies
    figure.endings |= effect.ends
    figure.unblocked |= effect.unblocks


@called
def modify(arena: Record, figure: Record, index: int) -> None:
    """Apply an effect. Unless it stacks, it replaces its own earlier copy."""
    effect = arena.effects[index]
    for slot in range(figure.modifier_count):
        modifier = figure.modifiers[slot]
        if modifier.effect == index and not effect.stacks:
            modifier.turns = effect.turns
            return
        if modifier.effect == index and modifier.turns == effect.turns:
            modifier.copies += 1
            _add_to_sums(figure, effect, 1)
            return
    if figure.modifier_count == MAX_MODIFIERS:
        arena.overflow, arena.stop = Overflow.MODIFIERS.value, True
        return
    modifier = figure.modifiers[figure.modifier_count]
    modifier.effect, modifier.turns, modifier.copies = index, effect.turns, 1
    figure.modifier_count += 1
    _add_to_sums(figure, effect, 1)


@called
def _end_modifiers(arena: Record, figure: Record, ending: int) -> None:
    count, figure.modifier_count = figure.modifier_count, 0
    clear_sums(figure)
    for slot in range(count):
        modifier = figure.modifiers[slot]
        effect = arena.effects[modifier.effect]
        turns = modifier.turns - (ending == TURNS and effect.ends == TURNS)
        if effect.ends == ending and not turns:
            note(arena, Event.WORE_OFF, figure, modifier.effect, 0, 0)
        else:
            kept = figure.modifiers[figure.modifier_count]
            kept.effect, kept.turns, kept.copies = modifier.effect, turns, modifier.copies
            figure.modifier_count += 1
            _add_to_sums(figure, effect, kept.copies)


@inlined
def expire(arena: Record, figure: Record, ending: int) -> None:
    """End the modifiers that this ends. `TURNS` counts the timed ones down."""
    if figure.endings & ending:
        _end_modifiers(arena, figure, whole(ending))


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
        length = min(
            length * min(arena.effects[modifier.effect].move ** modifier.copies, _FAR), _FAR
        )
    return whole(min(length, most))
