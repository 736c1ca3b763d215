"""Lost turns, and how far a turn's move goes."""

from gmscreen.rules.mind import AWAKE
from gmscreen.rules.registry import rule

_FAR = 1e30


@rule
def misses_turn(turns_to_miss: int) -> bool:
    """Whether a figure loses the turn that is starting. It still defends."""
    return turns_to_miss > 0


@rule
def rolls_to_wake(turns_to_miss: int, sleep: int) -> bool:
    """Whether a turn starts with a Mind roll. A missed turn gives none."""
    return sleep != AWAKE and not misses_turn(turns_to_miss)


@rule
def with_turns_lost(turns_to_miss: int, turns: int) -> int:
    """The turns to miss after an effect takes some more. They add up."""
    return turns_to_miss + turns


@rule
def after_missed_turn(turns_to_miss: int) -> int:
    """The turns still to miss."""
    return turns_to_miss - 1


@rule
def multiplied_move(squares: float, multiplier: float, copies: int) -> float:
    """A move under one more modifier. It is rounded down only after the last, and stays finite."""
    factor = min(multiplier**copies, _FAR)
    return min(squares * factor, _FAR)
