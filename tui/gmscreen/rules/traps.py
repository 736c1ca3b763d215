"""Disarming, jumping and springing traps."""

from gmscreen.rules.dice import BLACK_SHIELD, SKULL, shows
from gmscreen.rules.registry import rule


@rule
def may_disarm(is_expert: bool, has_tools: bool) -> bool:
    """Whether a hero may try. An expert, such as the Dwarf, needs no tool kit."""
    return is_expert or has_tools


@rule
def disarms(face: int, is_expert: bool) -> bool:
    """Whether one combat die disarms a trap. Otherwise the trap is sprung."""
    mishap = BLACK_SHIELD if is_expert else SKULL
    return not shows(face, mishap)


@rule
def clears_jump(face: int) -> bool:
    """Whether one combat die carries a hero over a trap. Otherwise the trap is sprung."""
    return not shows(face, SKULL)


@rule
def trap_damage(certain: int, skulls: int) -> int:
    """The Body that a sprung trap takes, given the skulls on its dice. Nobody defends."""
    return certain + skulls


@rule
def trap_ends_turn(damage: int, stays: bool) -> bool:
    """Whether springing a trap ends the turn. A hero goes on only unhurt, and over clear floor."""
    return damage > 0 or stays


@rule
def dice_in_pit(dice: int) -> int:
    """A pool for attack or defence from inside a pit: one die fewer, but never the last."""
    return dice - 1 if dice > 1 else dice
