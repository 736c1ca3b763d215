"""Choosing a skill or an item, and applying its effects."""

from typing import Any

from numba.cpython.unsafe import numbers
from numpy import uint64

from gmscreen.battle.kernel.blows import heal, strike, wound
from gmscreen.battle.kernel.dice import hits, mind_roll, total
from gmscreen.battle.kernel.jit import called, inlined, whole
from gmscreen.battle.kernel.layout import SPECIAL, Does, Event, Record, To, When
from gmscreen.battle.kernel.modifiers import is_buffed, modify
from gmscreen.battle.kernel.recording import note
from gmscreen.battle.kernel.targets import distance, in_range, missing, most_wounded, target_of

_lowest_bit: Any = numbers.trailing_zeros
_ONE = uint64(1)


@inlined
def _apply(arena: Record, index: int, user: Record, recipient: Record) -> None:
    effect = arena.effects[index]
    if effect.does == Does.DAMAGE:
        saved = hits(arena, effect.dice, effect.faces)
        note(arena, Event.SAVED, recipient, min(saved, effect.amount), 0, 0)
        wound(arena, recipient, effect.amount - saved)
    elif effect.does == Does.HEAL:
        heal(arena, recipient, effect.amount + total(arena, effect.dice, effect.faces))
    elif effect.does == Does.SLEEP:
        resisted = mind_roll(arena, recipient, effect.amount)
        note(arena, Event.SLEEP_ROLL, recipient, resisted, 0, 0)
        if not resisted:
            recipient.wake_on = effect.amount
    elif effect.does == Does.SPECIAL_ATTACK:
        strike(arena, user, recipient, effect.amount, SPECIAL)
    elif effect.does == Does.EXTRA_ATTACK:
        user.extra_attacks += effect.amount
        note(arena, Event.AFFECTED, user, index, 0, 0)
    else:
        if effect.does == Does.MISS_TURNS:
            recipient.miss_turns += effect.amount
        else:
            modify(arena, recipient, whole(index))
        note(arena, Event.AFFECTED, recipient, index, 0, 0)


@inlined
def _recipient(arena: Record, ability: Record, user: Record) -> Record:
    if ability.to == To.ENEMY:
        return target_of(arena, user, False)
    return most_wounded(arena, user, ability.range) if ability.to == To.MOST_WOUNDED else user


@inlined
def _usable(arena: Record, ability: Record, user: Record, recipient: Record) -> bool:
    if distance(user, recipient) > ability.range or (
        ability.strikes and not in_range(user, recipient, ability.range)
    ):
        return False
    if ability.sleeps and (recipient.wake_on or not recipient.mind):
        return False
    if ability.when == When.ALWAYS:
        return True
    if ability.when == When.SELF_MISSING_BODY:
        return bool(missing(user) >= ability.min_missing)
    if ability.when == When.ALLY_MISSING_BODY:
        neediest = (
            recipient if ability.to == To.MOST_WOUNDED else most_wounded(arena, user, ability.range)
        )
        return bool(missing(neediest) >= ability.min_missing)
    if ability.when == When.NOT_BUFFED:
        return not is_buffed(arena, recipient, ability.card)
    return bool(
        in_range(user, target_of(arena, user, True), user.reach)
        == (ability.when == When.HAS_ATTACK_TARGET)
    )


@called
def _use(arena: Record, slot: int, user: Record, recipient: Record) -> bool:
    ability = user.abilities[slot]
    ability.left -= 1
    if not ability.left:
        user.ready &= ~(_ONE << uint64(slot))
    note(arena, Event.USED, user, slot, recipient.number, 0)
    for index in range(ability.first_effect, ability.end_effect):
        if recipient.body:
            _apply(arena, index, user, recipient)
    return bool(ability.ends_turn or not user.body or not arena.teams[1 ^ user.team].living)


@inlined
def has_any(user: Record, timing: int) -> bool:
    """Whether an item or a skill with this timing has a use left."""
    return bool(user.ready & (user.phases[timing] | user.phases[timing + 1]))


@inlined
def use_abilities(arena: Record, user: Record, timing: int) -> bool:
    """Use at most one item, then at most one skill. Says whether that ended the turn."""
    for phase in range(timing, timing + 2):
        candidates = user.ready & user.phases[phase]
        while candidates:
            slot = _lowest_bit(candidates)
            recipient = _recipient(arena, user.abilities[slot], user)
            if _usable(arena, user.abilities[slot], user, recipient):
                if _use(arena, slot, user, recipient):
                    return True
                break
            candidates &= candidates - _ONE
    return False
