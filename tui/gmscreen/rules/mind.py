"""Resisting, sleeping and waking.

A Mind roll is one red die for each Mind point, and its successes are the dice that reach the
target. A figure's sleep is the target that wakes it, or `AWAKE`.
"""

from gmscreen.rules.registry import rule

AWAKE = 0


@rule
def resists(successes: int) -> bool:
    """Whether a Mind roll is passed."""
    return successes > 0


@rule
def can_be_put_to_sleep(mind: int, sleep: int) -> bool:
    """Neither the mindless nor those asleep already can."""
    return mind > 0 and sleep == AWAKE


@rule
def sleep_after_waking_roll(sleep: int, successes: int) -> int:
    """A sleeper's sleep after the Mind roll that starts its turn. If it wakes, it plays on."""
    return AWAKE if resists(successes) else sleep
