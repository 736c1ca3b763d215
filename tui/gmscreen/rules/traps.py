"""Disarming, jumping and springing traps."""

from enum import IntEnum

from gmscreen.rules.dice import BLACK_SHIELD, SKULL, shows
from gmscreen.rules.registry import rule


class Trap(IntEnum):
    """The kinds of trap."""

    PIT = 0
    SPEAR = 1
    FALLING_BLOCK = 2
    CHEST = 3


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
def trap_dice(trap: int) -> int:
    """How many combat dice a sprung trap rolls."""
    if trap == Trap.FALLING_BLOCK:
        return 3
    if trap == Trap.SPEAR:
        return 1
    return 0


@rule
def trap_damage(trap: int, skulls: int) -> int:
    """The Body that a sprung trap takes, given the skulls on its dice. Nobody defends."""
    return skulls if trap_dice(trap) else 1


@rule
def trap_stays(trap: int) -> bool:
    """Whether a sprung trap stays on the board."""
    return trap == Trap.PIT or trap_shuts_square(trap)


@rule
def trap_shuts_square(trap: int) -> bool:
    """Whether nobody can enter a sprung trap's square again."""
    return trap == Trap.FALLING_BLOCK


@rule
def trap_springs_again(trap: int) -> bool:
    """Whether a sprung trap still catches those who enter its square."""
    return trap == Trap.PIT


@rule
def trap_ends_turn(trap: int, damage: int) -> bool:
    """Whether springing a trap ends the turn. Only a hero who dodges a spear goes on."""
    return damage > 0 or trap != Trap.SPEAR


@rule
def dice_in_pit(dice: int) -> int:
    """A pool for attack or defence from inside a pit: one die fewer, but never the last."""
    return dice - 1 if dice > 1 else dice
