"""Attacks."""

from gmscreen.compiling.jit import Record, called, inlined, whole
from gmscreen.compiling.streams import draw_symbols
from gmscreen.quest.playtest.kernel.boosts import expire
from gmscreen.quest.playtest.kernel.layout import NONE, Event
from gmscreen.quest.playtest.kernel.recording import note, note_all
from gmscreen.quest.playtest.kernel.sight import is_diagonal, sees, squares_apart
from gmscreen.quest.playtest.kernel.wounds import wound
from gmscreen.rules.blows import attack_damage, blocking_symbol, defends, dice_when_afraid, pool
from gmscreen.rules.dice import SKULL
from gmscreen.rules.durations import NEXT_ATTACK, NEXT_DEFENSE
from gmscreen.rules.mind import AWAKE
from gmscreen.rules.traps import dice_in_pit


@inlined
def dice_against(weapon: Record, victim: Record) -> int:
    """A weapon's dice against one figure."""
    dice = whole(weapon.dice)
    for place in range(weapon.bane_count):
        if weapon.banes[place].trait & victim.traits:
            dice += weapon.banes[place].dice
    return dice


@called
def best_weapon(game: Record, figure: Record, cell: int, victim: Record) -> int:
    """The weapon with the most dice that would reach a victim from a cell, or `NONE`."""
    distance = squares_apart(game, cell, victim.cell)
    is_beside = distance == 1 and not is_diagonal(game, cell, victim.cell)
    best = NONE
    most_dice = 0
    for number in range(figure.weapon_count):
        weapon = figure.weapons[number]
        if weapon.range > 1:
            reaches = 0 < distance <= weapon.range and not (is_beside and weapon.not_adjacent)
        else:
            reaches = is_beside or (distance == 1 and weapon.diagonal)
        dice = dice_against(weapon, victim)
        if reaches and dice > most_dice:
            best = number
            most_dice = dice
    if best == NONE or not sees(game, cell, victim.cell, figure.cell):
        return NONE
    return best


@called
def blow(game: Record, figure: Record, victim: Record, dice: int) -> None:
    """Roll an attack and its defence, and deal the damage."""
    game.play.calm = 0
    skulls = draw_symbols(game, dice, SKULL)
    note_all(game, Event.ATTACKED, figure.number, victim.number, dice, skulls)
    blocks = 0
    if defends(skulls, victim.sleep != AWAKE):
        defense = pool(whole(victim.defense), whole(victim.defense_bonus))
        if victim.in_pit:
            defense = dice_in_pit(defense)
        blocks = draw_symbols(game, defense, blocking_symbol(victim.is_hero))
        note_all(game, Event.DEFENDED, victim.number, defense, blocks, 0)
        expire(game, victim, NEXT_DEFENSE)
    wound(game, victim, attack_damage(skulls, blocks), figure)


@called
def swing(game: Record, figure: Record, victim: Record, weapon: int) -> None:
    """One attack with one of a figure's weapons."""
    dice = pool(dice_against(figure.weapons[weapon], victim), whole(figure.attack_bonus))
    if figure.in_pit:
        dice = dice_in_pit(dice)
    if figure.afraid:
        dice = dice_when_afraid(dice)
    note(game, Event.ARMED, figure.number, weapon)
    blow(game, figure, victim, dice)
    expire(game, figure, NEXT_ATTACK)
