"""What is in force on a figure."""

from collections.abc import Iterable
from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.rules import durations
from gmscreen.rules.turns import with_turns_lost

State = Literal[
    "modified",
    "asleep",
    "commanded",
    "afraid",
    "delayed",
    "in_pit",
    "extra_attack",
    "extra_spell",
    "unblockable",
    "lucky",
    "marked",
]
UNTIL_MIND_ROLL: tuple[State, ...] = ("asleep", "commanded", "afraid")
NEVER = 0
"""The ending of a condition that no moment ends."""
_WORDS: dict[State, str] = {
    "asleep": "asleep",
    "commanded": "commanded",
    "afraid": "afraid",
    "delayed": "loses a turn",
    "in_pit": "in a pit",
    "extra_attack": "attacks again",
    "extra_spell": "casts again",
}


class Condition(Frozen):
    """`ending` and `turns` are as in `rules.durations`. `source` tells one effect of one card.

    `since` is the first round in which the figure's turn counts toward ending it, and
    `mind_target` what a die of a Mind roll must reach to end it.
    """

    state: State
    name: str = ""
    source: str = ""
    attack: int = 0
    defend: int = 0
    ending: int = NEVER
    turns: int = 0
    since: int = 0
    mind_target: int = 6
    lapses: bool = False

    def __str__(self) -> str:
        if self.state == "marked" and self.turns:
            return f"{self.name} ({self.turns})"
        return _WORDS.get(self.state, self.name)


def after_moment(conditions: Iterable[Condition], moment: int) -> tuple[Condition, ...]:
    """The conditions that outlast a moment, which is one of the endings."""
    return tuple(
        condition.but(turns=durations.turns_after(condition.ending, condition.turns, moment))
        for condition in conditions
        if not durations.wears_off(condition.ending, condition.turns, moment)
    )


def longer_delay(earlier: Iterable[Condition], turns: int) -> Condition:
    """The one delay that takes the place of the earlier ones, once more turns are lost."""
    to_miss = with_turns_lost(sum(delay.turns for delay in earlier), turns)
    return Condition(state="delayed", ending=durations.TURNS, turns=to_miss)
