"""A quest as a document for the GM: briefing, map and room key."""

from collections.abc import Iterator

from gmscreen.export.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.quest.board import CORRIDOR
from gmscreen.quest.drawing import gm_chart
from gmscreen.quest.key import area_facts, room_title
from gmscreen.quest.script import STEP_NAMES
from gmscreen.quest.state import Quest


def quest_sheet(quest: Quest) -> Iterator[Block]:
    """Everything needed to run the quest from paper."""
    layout = quest.layout
    yield Heading(2, quest.title)
    if story := layout.story:
        yield Paragraph(story.opening, aloud=True)
        facts = [("Theme", story.theme), ("To win", story.win), ("Reward", story.reward)]
    else:
        facts = [("Next step", STEP_NAMES[quest.progress.step])]
    yield Facts([*facts, ("Seed", str(quest.tree.seed))])
    yield Figure(gm_chart(quest))
    for area in (*sorted(layout.rooms), CORRIDOR):
        yield Heading(3, room_title(layout, area))
        if area != CORRIDOR and layout.rooms[area].say:
            yield Paragraph(layout.rooms[area].say, aloud=True)
        yield Facts(area_facts(quest, area))
