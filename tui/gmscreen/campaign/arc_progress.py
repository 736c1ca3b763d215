"""Where a story arc stands, for the GM or for the players."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.base.words import listed
from gmscreen.campaign.chronicle import villain_words
from gmscreen.campaign.state import Campaign
from gmscreen.maps.document import Block, Facts, Heading, Paragraph
from gmscreen.quest.play.quest import Quest


class ArcQuest(NamedTuple):
    """One quest of an arc. Its `status` is how it ended, "open" or "ahead"."""

    number: int
    title: str
    status: str
    difficulty: str = ""
    villain: str = ""


class ArcProgress(NamedTuple):
    """`next` is the number of the quest that is open or to be rolled, or 0 once it is all over."""

    title: str
    premise: str
    length: int
    next: int
    stages: list[ArcQuest]
    at_large: list[str]
    archenemy: str = ""

    @property
    def is_over(self) -> bool:
        """Whether the finale has been won."""
        return not self.next

    @property
    def progress(self) -> str:
        """Such as "Quest 2 of 5"."""
        if self.is_over:
            return f"Told to its end, in {self.length} quests"
        return "The finale" if self.next == self.length else f"Quest {self.next} of {self.length}"


def standing_of(campaign: Campaign, quest: Quest | None, for_players: bool) -> ArcProgress | None:
    """The players get only the quests that have ended, and the foes whom they have met."""
    arc = campaign.arc
    if arc is None:
        return None
    chapters = {chapter.part: chapter for chapter in campaign.told}
    at_large = [foe.persona.full_name for foe in campaign.at_large]
    known = ArcProgress(arc.title, arc.premise, len(arc.parts), campaign.next_part, [], at_large)
    if for_players:
        ended = [ArcQuest(part, one.title, one.ending) for part, one in chapters.items()]
        return known._replace(stages=ended)
    stages = []
    for number, part in enumerate(arc.parts, 1):
        title, status, villain = part.script.title, "ahead", part.villain.persona.full_name
        if quest and quest.begun.number >= arc.first_quest and quest.begun.sequel.part == number:
            title, status = quest.title, "open"
            villain = quest.scenario.villain.name if quest.scenario.villain else ""
        elif number in chapters:
            chapter = chapters[number]
            title, status = chapter.title, chapter.ending
            villain = villain_words(chapter)
        stages.append(ArcQuest(number, title, status, part.difficulty, villain))
    persona = arc.archenemy.persona
    return known._replace(stages=stages, archenemy=f"{persona.full_name}, {persona.called}")


def facts_of(standing: ArcProgress) -> list[tuple[str, str]]:
    """The archenemy and those at large, where there are any to tell of."""
    facts = [("Archenemy", standing.archenemy), ("At large", listed(standing.at_large))]
    return [(label, text) for label, text in facts if text]


def standing_blocks(standing: ArcProgress) -> Iterator[Block]:
    """The standing as a document."""
    yield Heading(1, standing.title)
    yield Paragraph(standing.premise, aloud=True)
    lines = [("Now", standing.progress), *facts_of(standing)]
    for stage in standing.stages:
        details = filter(None, (stage.status, stage.difficulty, stage.villain))
        lines.append((f"Quest {stage.number}", f"{stage.title} ({'; '.join(details)})"))
    yield Facts(lines)
