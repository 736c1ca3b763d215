"""What a quest is about, what wins it, and what it pays."""

from typing import Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.heroes.items import Item

GoalKind = Literal["kills", "artifact", "captive", "archenemy", "exit", "hoard"]
Told = Literal["title", "briefing", "win"]


class Goal(Frozen):
    """What wins the quest: so many `kills`, a `piece`, a `find`, or the finds of a room."""

    kind: GoalKind
    name: str
    room: str = ""
    piece: str = ""
    find: str = ""
    kills: int = 0
    added: bool = False


class Reward(Frozen):
    """What winning pays. One that is only `text` is the GM's to hand out."""

    text: str = ""
    gold_each: int = 0
    gold_shared: int = 0
    items_each: tuple[Item, ...] = ()
    gear_worth: int = 0


class Story(Frozen):
    """With no `goal`, the GM says when the quest is won.

    `patterns` holds the rolled lines with their blanks, so that they follow the goal and the foes.
    `villain` is the id of a monster.
    """

    title: str
    theme: str = ""
    briefing: str = ""
    hint: str = ""
    win: str = ""
    reward: Reward = Field(default_factory=Reward)
    foes: str = ""
    goal: Goal | None = None
    villain: str = ""
    patterns: Ordered[Told, str] = {}

    @property
    def opening(self) -> str:
        """What is read to the players before they start."""
        return f"{self.briefing} {self.hint}".strip()

    def filling(self, pattern: str) -> str:
        """A line with its blanks filled in."""
        goal = self.goal.name if self.goal else "what you seek"
        return pattern.replace("{foes}", self.foes).replace("{goal}", goal)

    def about(self, goal: Goal | None, foes: str) -> "Story":
        """The story with another goal or other foes."""
        story = self.but(goal=goal, foes=foes)
        lines = {str(line): story.filling(pattern) for line, pattern in self.patterns.items()}
        return story.but(**lines)
