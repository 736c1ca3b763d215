"""Choosing a skill or an item, and the line fights' interpreter of its steps."""

from numpy import uint64

from gmscreen.battle.kernel.layout import SPECIAL, Event, Occasion, To
from gmscreen.battle.kernel.modifiers import is_buffed, modify
from gmscreen.battle.kernel.ranks import distance, in_range, missing, most_wounded, target_of
from gmscreen.battle.kernel.recording import note, roll_mind, roll_symbols, roll_total
from gmscreen.battle.kernel.strikes import heal, strike, wound
from gmscreen.compiling.jit import Record, inlined, lowest_bit, whole
from gmscreen.rules.blows import damage_after_save
from gmscreen.rules.effect_steps import Verb
from gmscreen.rules.mind import can_be_put_to_sleep, resists
from gmscreen.rules.turns import with_turns_lost

_ONE = uint64(1)


@inlined
def _resists(arena: Record, step: Record, figure: Record) -> bool:
    has_resisted = resists(roll_mind(arena, figure, whole(step.resist)))
    note(arena, Event.MIND_ROLL, figure, has_resisted, step.verb == Verb.SLEEP, 0)
    return has_resisted


@inlined
def _apply(arena: Record, index: int, user: Record, recipient: Record) -> None:
    step = arena.effects[index]
    amount = whole(step.amount)
    if step.resist and _resists(arena, step, recipient):
        return
    if step.verb == Verb.HARM:
        saves = roll_symbols(arena, whole(step.dice), whole(step.symbol))
        damage = damage_after_save(amount, saves)
        note(arena, Event.SAVED, recipient, amount - damage, 0, 0)
        wound(arena, recipient, damage)
    elif step.verb == Verb.HEAL:
        heal(arena, recipient, amount + roll_total(arena, step.dice, step.sides))
    elif step.verb == Verb.SLEEP:
        recipient.sleep = amount
    elif step.verb == Verb.STRIKE:
        strike(arena, user, recipient, amount, whole(SPECIAL))
    elif step.verb == Verb.EXTRA_ATTACK:
        user.extra_attacks += amount
        note(arena, Event.AFFECTED, user, index, 0, 0)
    elif step.verb == Verb.DELAY:
        recipient.miss_turns = with_turns_lost(recipient.miss_turns, amount)
        note(arena, Event.AFFECTED, recipient, index, 0, 0)
    elif step.verb == Verb.MODIFY:
        modify(arena, recipient, whole(index))
        note(arena, Event.AFFECTED, recipient, index, 0, 0)
    else:
        raise NotImplementedError("Line fights do not know a step.")


@inlined
def _recipient(arena: Record, ability: Record, user: Record) -> Record:
    if ability.to == To.ENEMY:
        return target_of(arena, user, False)
    if ability.to == To.MOST_WOUNDED:
        return most_wounded(arena, user, ability.range)
    return user


@inlined
def _is_possible(ability: Record, user: Record, recipient: Record) -> bool:
    if distance(user, recipient) > ability.range:
        return False
    if ability.strikes and not in_range(user, recipient, ability.range):
        return False
    return not ability.sleeps or can_be_put_to_sleep(recipient.mind, recipient.sleep)


@inlined
def _is_wanted(arena: Record, ability: Record, user: Record, recipient: Record) -> bool:
    if ability.when == Occasion.ALWAYS:
        return True
    if ability.when == Occasion.SELF_MISSING_BODY:
        return bool(missing(user) >= ability.min_missing)
    if ability.when == Occasion.ALLY_MISSING_BODY:
        neediest = recipient
        if ability.to != To.MOST_WOUNDED:
            neediest = most_wounded(arena, user, ability.range)
        return bool(missing(neediest) >= ability.min_missing)
    if ability.when == Occasion.NOT_BUFFED:
        return not is_buffed(arena, recipient, ability.card)
    reaches = in_range(user, target_of(arena, user, True), user.reach)
    return reaches if ability.when == Occasion.HAS_ATTACK_TARGET else not reaches


@inlined
def _use(arena: Record, slot: int, user: Record, recipient: Record) -> bool:
    """Says whether that ended the turn."""
    ability = user.abilities[slot]
    ability.left -= 1
    if not ability.left:
        user.ready &= ~(_ONE << uint64(slot))
    note(arena, Event.USED, user, slot, recipient.number, 0)
    for index in range(ability.first_effect, ability.end_effect):
        if recipient.body:
            _apply(arena, index, user, recipient)
    foes = arena.teams[1 ^ user.team]
    return bool(ability.ends_turn or not user.body or not foes.living)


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
            slot = lowest_bit(candidates)
            ability = user.abilities[slot]
            recipient = _recipient(arena, ability, user)
            possible = _is_possible(ability, user, recipient)
            if possible and _is_wanted(arena, ability, user, recipient):
                if _use(arena, slot, user, recipient):
                    return True
                break
            candidates &= candidates - _ONE
    return False
