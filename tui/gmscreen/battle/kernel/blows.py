"""Attacks, wounds and healing. Each team's weakest figure is kept up to date here, where Body changes."""

from gmscreen.battle.kernel.dice import hits
from gmscreen.battle.kernel.jit import inlined, whole
from gmscreen.battle.kernel.layout import (
    MAX_POOL,
    NEXT_DEFENSE,
    SKULL,
    UNTIL_DAMAGED,
    Event,
    Overflow,
    Record,
)
from gmscreen.battle.kernel.modifiers import expire
from gmscreen.battle.kernel.recording import note
from gmscreen.battle.kernel.targets import form_ranks, missing, weakest


@inlined
def wound(arena: Record, figure: Record, damage: int) -> None:
    """Take some Body, if the damage is above 0."""
    if damage <= 0:
        note(arena, Event.WOUNDED, figure, 0, figure.body, 0)
        return
    team, lost = arena.teams[figure.team], min(damage, figure.body)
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
def heal(arena: Record, figure: Record, amount: int) -> None:
    """Give back some Body, up to the figure's full Body."""
    team, regained = arena.teams[figure.team], min(amount, missing(figure))
    figure.body += regained
    note(arena, Event.HEALED, figure, regained, figure.body, 0)
    if team.weakest == figure.number:
        team.weakest = weakest(arena, team, False)


@inlined
def _pool(arena: Record, dice: int) -> int:
    if dice > MAX_POOL:
        arena.overflow, arena.stop = Overflow.POOL.value, True
        return 0
    return whole(dice)


@inlined
def strike(arena: Record, figure: Record, victim: Record, dice: int, weapon: int) -> None:
    """One attack. The victim defends only against a skull, and only if awake."""
    damage = hits(arena, _pool(arena, dice), SKULL)
    note(arena, Event.ATTACKED, figure, victim.number, weapon, damage)
    if not damage:
        return
    if victim.wake_on:
        note(arena, Event.DEFENCELESS, victim, 0, 0, 0)
    else:
        blocks = hits(arena, _pool(arena, victim.defense + victim.defense_bonus), victim.shield)
        note(arena, Event.DEFENDED, victim, blocks, 0, 0)
        expire(arena, victim, NEXT_DEFENSE)
        damage -= blocks
    wound(arena, victim, damage)
