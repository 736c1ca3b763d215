"""What a spell, a potion or a trap does, as data."""

from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import counted, sentence

FigureState = Literal[
    "afraid",
    "terrified",
    "unafraid",
    "webbed",
    "asleep",
    "poisoned",
    "dazed",
    "berserk",
    "calm",
    "tripped",
    "strong",
    "iron-skinned",
    "shielded",
    "floating",
    "rebounding",
    "confused",
    "marked",
]
MEANINGS: dict[FigureState, str] = {
    "afraid": "-1 to hit that kind of monster",
    "terrified": "-2 to hit that kind of monster",
    "webbed": "is bitten without a roll, and must break free to attack",
    "asleep": "cannot act",
    "poisoned": "loses 1 Wound as each turn ends",
    "dazed": "-1 to hit",
    "berserk": "+1 Attack",
    "tripped": "monsters get +2 to hit",
    "strong": "+2 Strength",
    "iron-skinned": "+2 Toughness",
    "shielded": "only a 6 hits",
    "floating": "out of the monsters' reach",
    "rebounding": "a hit bounces back on a 6",
    "confused": "loses an attack",
    "marked": "yours to apply",
}
"""The states that are worth showing. The others only note that a test has been made."""


class DungeonEffect(Frozen):
    """It falls on up to `targets` figures, or with 0 on all the warriors.

    `wounds` and `heals` are dice. Wounds that `pierce` ignore Toughness and armour. With
    `counts_targets`, one die gives both the number of targets and the Wounds. `left` is the part
    that is left to the GM.
    """

    targets: int = 1
    on_monsters: bool = False
    wounds: str = ""
    pierces: bool = False
    counts_targets: bool = False
    heals: str = ""
    fails_on_doubles: bool = False
    restores: bool = False
    revives: bool = False
    state: FigureState | None = None
    turns: int = 1
    left: str = ""

    @property
    def is_applied(self) -> bool:
        """Whether the console has anything to do."""
        return bool(self.wounds or self.heals or self.restores or self.state)

    def __str__(self) -> str:
        parts = []
        if self.wounds:
            ignoring = ", ignoring Toughness and armour" if self.pierces else ""
            parts.append(f"{self.wounds} Wounds{ignoring}")
        if self.heals:
            failing = ", failing on any double" if self.fails_on_doubles else ""
            parts.append(f"heals {self.heals}{failing}")
        if self.restores:
            parts.append("back to life" if self.revives else "back to full Wounds")
        if self.state:
            parts.append(f"{self.state} for {counted(self.turns, 'turn')} ({MEANINGS[self.state]})")
        sentences = [f"on {self._whom}: {'; '.join(parts)}."] if parts else []
        if self.left:
            sentences.append(f"Left to you: {self.left}.")
        return sentence(" ".join(sentences))

    @property
    def _whom(self) -> str:
        if self.counts_targets:
            return "as many as the die shows"
        if not self.targets:
            return "everyone"
        return "one" if self.targets == 1 else f"up to {self.targets}"
