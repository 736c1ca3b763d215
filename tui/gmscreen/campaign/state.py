"""A campaign's state, as a pure fold over its events."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.campaign.arc import Arc
from gmscreen.quest.plan.sequel import Foe
from gmscreen.quest.play.events import Deed, Ending
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.story import Goal, Persona

VillainFate = Literal["slain", "captured", "defeated", "escaped", "unmet"]
"""One who is `defeated` had to be overcome to win, but the record does not say how he was."""


class Chapter(Frozen):
    """Event: a quest has ended, and this is what the chronicle says of it.

    `slain` counts monsters by name and `kills` counts them by the id of the hero who slew them.
    `heroes` has the names, by id, of those who took part. `gold` is what was found and paid.
    The players know all of it, but for what they `missed` and a `villain` whose `fate` is "unmet".
    `part` is its place in a story arc, if it has one. Of the named foes, those `faced` were
    slain or met, and the `fugitives` were met and still live. What is not known is left out:
    a `fate`, and all that happened in a quest that was played `on_paper`.
    `worded` has, by table, the rows that told the quest, so that the next ones can be told anew.
    """

    kind: Literal["chapter_closed"] = "chapter_closed"
    quest: int
    title: str
    ending: Ending
    rounds: int = 0
    heroes: Ordered[str, str] = {}
    slain: Ordered[str, int] = {}
    kills: Ordered[str, int] = {}
    deaths: tuple[str, ...] = ()
    gold: int = 0
    finds: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()
    reward: str = ""
    villain: Persona | None = None
    fate: VillainFate | None = None
    goal: Goal | None = None
    part: int = 0
    faced: tuple[Persona, ...] = ()
    fugitives: tuple[Foe, ...] = ()
    on_paper: bool = False
    worded: Ordered[str, tuple[str, ...]] = {}


class ArcDropped(Frozen):
    """Event: the campaign goes on without its story arc."""

    kind: Literal["arc_dropped"] = "arc_dropped"


CampaignEvent = Deed | Chapter | Arc | ArcDropped


@dataclass(frozen=True)
class Campaign:
    """`camp` holds the party while no quest does: before the first, and after one has ended.

    `arcs` are all that were begun. `arc` is the last, unless it was dropped.
    """

    camp: Play = field(default_factory=Play)
    chronicle: tuple[Chapter, ...] = ()
    arcs: tuple[Arc, ...] = ()
    arc: Arc | None = None

    @property
    def told(self) -> list[Chapter]:
        """The chapters of the arc's own quests."""
        arc = self.arc
        return [one for one in self.chronicle if arc and one.part and one.quest >= arc.first_quest]

    @property
    def at_large(self) -> list[Foe]:
        """The foes who are waiting to return, the one who escaped first in front."""
        foes: list[Foe] = []
        for chapter in self.chronicle:
            foes = [foe for foe in foes if foe.persona not in chapter.faced]
            foes += chapter.fugitives
        return foes

    @property
    def next_part(self) -> int:
        """The arc's next quest, from 1, or 0 if there is none. Only the finale has to be won."""
        if self.arc is None:
            return 0
        if not self.told:
            return 1
        last = max(reversed(self.told), key=lambda chapter: chapter.part)
        if last.part < len(self.arc.parts):
            return last.part + 1
        return 0 if last.ending == "won" else last.part

    def chapter_of(self, quest: int) -> Chapter | None:
        """The chapter of the quest with this number, if it has ever ended."""
        return next((chapter for chapter in self.chronicle if chapter.quest == quest), None)


def fold(campaign: Campaign | None, event: CampaignEvent) -> Campaign:
    """The campaign after one more event."""
    campaign = campaign or Campaign()
    match event:
        case Deed():
            return replace(campaign, camp=campaign.camp.during(event))
        case Chapter():
            return replace(campaign, camp=Play(), chronicle=_chronicle_with(campaign, event))
        case Arc():
            return replace(campaign, arcs=(*campaign.arcs, event), arc=event)
        case ArcDropped():
            return replace(campaign, arc=None)


def _chronicle_with(campaign: Campaign, chapter: Chapter) -> tuple[Chapter, ...]:
    """A quest that was taken up again has one chapter, which tells of both visits."""
    first = campaign.chapter_of(chapter.quest)
    if first is None:
        return (*campaign.chronicle, chapter)
    both = chapter.but(
        heroes=first.heroes | chapter.heroes,
        kills=first.kills | chapter.kills,
        deaths=(*first.deaths, *chapter.deaths),
    )
    return (*(other for other in campaign.chronicle if other is not first), both)
