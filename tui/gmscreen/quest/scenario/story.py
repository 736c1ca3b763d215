"""What a quest is about, what wins it, and what it pays."""

import re
from typing import Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.words import counted, filled, with_article
from gmscreen.heroes.items import Item

GoalKind = Literal["kills", "artifact", "captive", "archenemy", "exit", "hoard"]
Told = Literal["title", "briefing", "win", "ending"]
MOTIVE = "{motive}"
_OTHERWISE = " | "
_VILLAINS_BLANK = re.compile(r"\{(?:villain|name|figure)\}")
_SENTENCE = re.compile(r"[^.!?]+[.!?]*\s*")


class Goal(Frozen):
    """What wins the quest: so many `kills`, a `piece`, a `find`, or the finds of a room.

    The `piece` of a goal of kills is a leader, who must be among them.
    """

    kind: GoalKind
    name: str
    room: str = ""
    piece: str = ""
    find: str = ""
    kills: int = 0
    added: bool = False

    def of_kills(self, kills: int, leader: str = "") -> "Goal":
        """The goal with another number of kills, and the name of its leader if it has one."""
        if not leader:
            return self.but(kills=kills, piece="", name=counted(kills, "monster"))
        followers = f" and {kills - 1} of the warband" if kills > 1 else ""
        return self.but(kills=kills, name=leader + followers)


class Reward(Frozen):
    """What winning pays. One that is only `text` is the GM's to hand out."""

    text: str = ""
    gold_each: int = 0
    gold_shared: int = 0
    items_each: tuple[Item, ...] = ()
    gear_worth: int = 0


class Persona(Frozen):
    """Who a villain is: such as "Rukka", "the Sly", who is `called` an "Orc warlord"."""

    name: str
    title: str = ""
    called: str = ""

    @property
    def full_name(self) -> str:
        """The name and the title."""
        return f"{self.name} {self.title}".strip()


class Story(Frozen):
    """With no `goal`, the GM says when the quest is won.

    `patterns` holds the rolled lines with their blanks, so that they follow the goal and the foes.
    `villain` is the id of a monster. `persona` and `motive` fill the blanks about it.
    `ending` is read aloud when the goal is met. `recap` goes before a briefing's pattern.
    """

    title: str
    theme: str = ""
    briefing: str = ""
    hint: str = ""
    win: str = ""
    ending: str = ""
    reward: Reward = Field(default_factory=Reward)
    foes: str = ""
    goal: Goal | None = None
    villain: str = ""
    persona: Persona | None = None
    motive: str = ""
    recap: str = ""
    patterns: Ordered[Told, str] = {}

    @property
    def opening(self) -> str:
        """What is read to the players before they start."""
        return f"{self.briefing} {self.hint}".strip()

    def filling(self, pattern: str) -> str:
        """A line with its blanks filled in.

        With no villain, a line about one gives way to what follows its " | ", or else loses the
        sentences about the villain.
        """
        blanks = {"foes": self.foes, "goal": self.goal.name if self.goal else "what you seek"}
        if self.persona:
            blanks["villain"] = self.persona.full_name
            blanks["name"] = self.persona.name
            blanks["figure"] = with_article(self.persona.called)
        if self.persona and self.motive:
            pattern = pattern.replace(MOTIVE, self.motive)
        else:
            pattern = pattern.replace(f" {MOTIVE}", "").replace(MOTIVE, "")
        if _VILLAINS_BLANK.search(pattern):
            about_villain, _, otherwise = pattern.partition(_OTHERWISE)
            plain = otherwise or _without_villain(pattern)
            pattern = about_villain if self.persona else plain
        return filled(pattern, blanks)

    def about(self, goal: Goal | None, foes: str) -> "Story":
        """The story with another goal or other foes."""
        story = self.but(goal=goal, foes=foes)
        lines = {str(line): story.filling(pattern) for line, pattern in self.patterns.items()}
        if lines.get("title") == "":
            lines["title"] = self.theme
        if self.recap and "briefing" in lines:
            lines["briefing"] = f"{self.recap}\n{lines['briefing']}"
        return story.but(**lines)

    def without_ending(self) -> "Story":
        """The story without an ending that was rolled, for when its goal is no longer the same."""
        if "ending" not in self.patterns:
            return self
        patterns = {line: pattern for line, pattern in self.patterns.items() if line != "ending"}
        return self.but(ending="", patterns=patterns)


def _without_villain(pattern: str) -> str:
    sentences = _SENTENCE.findall(pattern)
    return "".join(one for one in sentences if not _VILLAINS_BLANK.search(one)).strip()
