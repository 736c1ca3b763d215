"""Attacks, wounds and healing.

Each team's weakest figure is kept up to date here, where Body changes.
"""

from gmscreen.battle.kernel.layout import MAX_POOL, Event, Overflow
from gmscreen.battle.kernel.modifiers import expire
from gmscreen.battle.kernel.ranks import form_ranks, weakest
from gmscreen.battle.kernel.recording import note, roll_symbols
from gmscreen.compiling.jit import Record, inlined, rarely, whole
from gmscreen.rules.blows import attack_damage, defends, pool
from gmscreen.rules.body import body_lost, body_regained
from gmscreen.rules.dice import SKULL
from gmscreen.rules.durations import NEXT_DEFENSE, UNTIL_DAMAGED
from gmscreen.rules.mind import AWAKE


@inlined
def wound(arena: Record, figure: Record, damage: int) -> None:
    """Deal some damage, which may be none."""
    if not damage:
        note(arena, Event.WOUNDED, figure, 0, figure.body, 0)
        return
    team = arena.teams[figure.team]
    lost = body_lost(figure.body, damage)
    figure.body -= lost
    note(arena, Event.WOUNDED, figure, lost, figure.body, 0)
    if figure.body:
        expire(arena, figure, UNTIL_DAMAGED)
        if team.weakest == figure.number:
            return
    else:
        team.living -= 1
        if not team.living:
            return
        while not arena.figures[team.first_living].body:
            team.first_living += 1
        if arena.frontage:
            form_ranks(arena, team)
    team.weakest = weakest(arena, team, False)


@inlined
def heal(arena: Record, figure: Record, healing: int) -> None:
    """Give back some Body."""
    team = arena.teams[figure.team]
    regained = body_regained(figure.body, figure.full_body, healing)
    figure.body += regained
    note(arena, Event.HEALED, figure, regained, figure.body, 0)
    if team.weakest == figure.number:
        team.weakest = weakest(arena, team, False)


@inlined
def _within_limit(arena: Record, dice: int) -> int:
    if rarely(dice > MAX_POOL):
        arena.overflow = Overflow.POOL.value
        arena.stop = True
        return 0
    return whole(dice)


@inlined
def strike(arena: Record, figure: Record, victim: Record, dice: int, weapon: int) -> None:
    """One attack."""
    skulls = roll_symbols(arena, _within_limit(arena, dice), whole(SKULL))
    note(arena, Event.ATTACKED, figure, victim.number, weapon, skulls)
    if not skulls:
        return
    blocks = 0
    if defends(skulls, victim.sleep != AWAKE):
        defense = pool(victim.defense, victim.defense_bonus)
        blocks = roll_symbols(arena, _within_limit(arena, defense), whole(victim.shield))
        note(arena, Event.DEFENDED, victim, blocks, 0, 0)
        expire(arena, victim, NEXT_DEFENSE)
    else:
        note(arena, Event.DEFENCELESS, victim, 0, 0, 0)
    wound(arena, victim, attack_damage(skulls, blocks))
