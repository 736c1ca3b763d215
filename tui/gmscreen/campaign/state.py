"""A campaign's state, as a pure fold over its events."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.quest.play.events import Deed, Ending
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.story import Persona

Fate = Literal["slain", "escaped", "unmet"]


class Chapter(Frozen):
    """Event: a quest has ended, and this is what the chronicle says of it.

    `slain` counts monsters by name and `kills` counts them by the id of the hero who slew them.
    `heroes` has the names, by id, of those who took part. `gold` is what was found and paid.
    The players know all of it, but for what they `missed` and a `villain` whose `fate` is "unmet".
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
    fate: Fate | None = None


CampaignEvent = Deed | Chapter


@dataclass(frozen=True)
class Campaign:
    """`camp` holds the party while no quest does: before the first, and after one has ended."""

    camp: Play = field(default_factory=Play)
    chronicle: tuple[Chapter, ...] = ()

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
