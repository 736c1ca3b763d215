"""Attacks and saves. Skulls, blocks and saves are counts of dice that show the symbol."""

from gmscreen.rules.dice import BLACK_SHIELD, WHITE_SHIELD
from gmscreen.rules.registry import rule


@rule
def blocking_symbol(is_hero: bool) -> int:
    """The shield that a figure defends with."""
    return WHITE_SHIELD if is_hero else BLACK_SHIELD


@rule
def pool(dice: int, bonus: int) -> int:
    """How many dice are rolled to attack or defend, given the sum of the modifiers."""
    return max(dice + bonus, 0)


@rule
def dice_when_afraid(dice: int) -> int:
    """The attack pool of a figure that is afraid."""
    return min(dice, 1)


@rule
def defends(skulls: int, asleep: bool) -> bool:
    """Whether the victim of an attack rolls its defence dice."""
    return skulls > 0 and not asleep


@rule
def attack_damage(skulls: int, blocks: int) -> int:
    """What an attack deals."""
    return max(skulls - blocks, 0)


@rule
def damage_after_save(damage: int, saves: int) -> int:
    """What a spell or an item deals directly. Anyone saves, asleep or not."""
    return max(damage - saves, 0)
