"""How long modifiers last.

A modifier has an ending and, if that is `TURNS`, a number of turns left; otherwise that number is
0. The endings are bits, so that a figure can keep the set of those that concern it.
"""

from gmscreen.rules.registry import rule

BATTLE = 1
NEXT_ATTACK = 2
"""After the bearer's next normal attack."""
NEXT_MOVE = 4
"""After its next move, even of no squares."""
NEXT_DEFENSE = 8
"""After the next attack against which it defends."""
UNTIL_DAMAGED = 16
"""When it loses Body."""
TURNS = 32
"""Counted as each of its turns ends, missed turns and a turn under way included."""

_ENDINGS = {
    "battle": BATTLE,
    "next_attack": NEXT_ATTACK,
    "next_move": NEXT_MOVE,
    "next_defense": NEXT_DEFENSE,
    "until_damaged": UNTIL_DAMAGED,
}


def ending_and_turns(duration: int | str) -> tuple[int, int]:
    """A card's `duration` in the rules' terms."""
    if isinstance(duration, int):
        return TURNS, duration
    return _ENDINGS[duration], 0


@rule
def turns_after(ending: int, turns: int, moment: int) -> int:
    """A modifier's turns left after a moment, which is named by the ending that it brings."""
    return turns - 1 if ending == TURNS and moment == TURNS else turns


@rule
def wears_off(ending: int, turns: int, moment: int) -> bool:
    """Whether a moment ends a modifier that had so many turns left before it."""
    return ending == moment and turns_after(ending, turns, moment) == 0


@rule
def renews(same_effect: bool, stacks: bool) -> bool:
    """Whether a new modifier replaces one in force, rather than adding to it."""
    return same_effect and not stacks
