"""What a campaign hands to its next quest. The quest keeps it, so its rerolls need nothing else."""

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.story import GoalKind, Persona


class Foe(Frozen):
    """A named monster who outlasts a quest. The `piece` is in no room."""

    persona: Persona
    piece: Piece


class Script(Frozen):
    """The words of a quest that is written beforehand, with the blanks of a `Story`."""

    goal: GoalKind
    title: str
    briefing: str
    motive: str = ""
    ending: str = ""


class Sequel(Frozen):
    """`recap` opens the briefing. The `villain` and the `henchmen` wait in the goal's room.

    `withheld` has, by table, the rows that come up only if no other can. `part` counts from 1 in
    a story arc, and is 0 outside one.
    """

    recap: str = ""
    villain: Foe | None = None
    henchmen: tuple[Foe, ...] = ()
    withheld: Ordered[str, tuple[str, ...]] = {}
    part: int = 0

    @property
    def foes(self) -> tuple[Foe, ...]:
        """The villain and the henchmen."""
        return (self.villain, *self.henchmen) if self.villain else self.henchmen
