"""Spells, potions and traps, and what they do to whom."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.dungeon.pieces import TileTrap
from gmscreen.dungeon.play import monster_profiles, rules
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.dungeon_effects import DungeonEffect
from gmscreen.dungeon.play.monster_attacks import protection_of
from gmscreen.dungeon.play.phases import power_left
from gmscreen.dungeon.play.warriors import Spell, WarriorItem, alive


def cast(doing: DeedInProgress, by: str, spell: Spell, targets: Sequence[str]) -> None:
    """Cast a spell with this turn's Power, and then with the caster's spare Power."""
    caster = doing.able(by)
    power = power_left(doing.dungeon)
    if spell.cost > power + caster.reserve:
        doing.object(
            f"{spell.name} costs {spell.cost} Power. "
            f"{caster.name} has {power}, and {caster.reserve} to spare."
        )
    spent = min(spell.cost, power)
    doing.turn = doing.turn.but(power_spent=doing.turn.power_spent + spent)
    doing.put(caster.but(reserve=max(0, caster.reserve - (spell.cost - spent))))
    doing.say(f"{caster.name} casts {spell.name}.")
    _apply(doing, spell.name, spell.effect, targets, by)


def use(doing: DeedInProgress, by: str, item: WarriorItem, targets: Sequence[str]) -> None:
    """Use up a potion or a scroll. One that heals can be taken from a warrior who is down."""
    if item.use is None:
        raise GmError(f"The {item.name} is not something to use up.")
    user = doing.able(by) if item.use.on_monsters else doing.warrior(by)
    rest = [item.but(doses=item.doses - 1)] if item.doses > 1 else []
    doing.put(user.without(item).given(*rest))
    doing.say(f"{user.name} uses the {item.name}.")
    _apply(doing, item.name, item.use, targets, by)


def spring(doing: DeedInProgress, trap: TileTrap, victim: str = "") -> None:
    """Spring a trap on a warrior, or on one at random. Any more victims are the next in line."""
    doing.settled.append(trap.id)
    doing.say(f"{trap.name}: sprung.")
    ids = [warrior.id for warrior in alive(doing.warriors)]
    if trap.harm is None or not ids:
        return
    if trap.harm.revives:
        victims = [warrior.id for warrior in doing.warriors.values() if warrior.dead]
    elif victim in ids:
        victims = ids[ids.index(victim) :] + ids[: ids.index(victim)]
    else:
        victims = doing.dungeon.chance("victim", trap.id).rotated(ids)
    _apply(doing, trap.name, trap.harm, victims)


def _apply(
    doing: DeedInProgress, name: str, effect: DungeonEffect, chosen: Sequence[str], by: str = ""
) -> None:
    targets = list(chosen[: effect.targets])
    if not effect.targets:
        targets = [warrior.id for warrior in alive(doing.warriors)]
    if effect.counts_targets:
        die = doing.roll(effect.wounds, "count", name).total
        targets = targets[:die]
        for target in targets:
            _wound(doing, effect, target, die, by)
    elif effect.wounds:
        for target in targets:
            dice = doing.roll(effect.wounds, target, f"{name} on {doing.name(target)}").total
            _wound(doing, effect, target, dice, by)
    if effect.heals:
        _heal(doing, name, effect, targets)
    if effect.restores:
        _restore(doing, effect, targets)
    if effect.state and targets:
        for target in targets:
            doing.mark(target, effect.state, effect.turns)
        doing.say(f"Now {effect.state}: {listed(doing.name(id) for id in targets)}.")


def _wound(doing: DeedInProgress, effect: DungeonEffect, target: str, dice: int, by: str) -> None:
    def wounds_after(protection: int) -> int:
        return rules.wounds_caused(dice, 0 if effect.pierces else protection)

    if target in doing.warriors:
        wounds = wounds_after(protection_of(doing.warrior(target), doing.turn))
        doing.say(doing.change_warrior(target, -wounds))
    elif doing.monster(target).left:
        wounds = wounds_after(monster_profiles.protection(doing.monster(target).group))
        doing.say(doing.change_monster(target, -wounds, by))


def _heal(doing: DeedInProgress, name: str, effect: DungeonEffect, targets: Sequence[str]) -> None:
    _refuse_the_dead(doing, targets)
    amounts = [doing.roll(effect.heals, id, f"{name} on {doing.name(id)}").total for id in targets]
    if effect.fails_on_doubles and len(set(amounts)) < len(amounts):
        doing.say(f"It fails on a double ({', '.join(map(str, amounts))}).")
        return
    for target, amount in zip(targets, amounts, strict=True):
        doing.say(doing.change_warrior(target, amount))


def _restore(doing: DeedInProgress, effect: DungeonEffect, targets: Sequence[str]) -> None:
    if not effect.revives:
        _refuse_the_dead(doing, targets)
    for target in targets:
        doing.say(doing.change_warrior(target, doing.warrior(target).wounds))


def _refuse_the_dead(doing: DeedInProgress, targets: Sequence[str]) -> None:
    for warrior in map(doing.warrior, targets):
        if warrior.dead:
            raise GmError(f"{warrior.name} is dead, and past healing.")
