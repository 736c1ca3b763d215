"""A quest as a document for the GM: briefing, map and room key."""

from collections.abc import Iterator

from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.quest.generation.steps import STEP_NAMES
from gmscreen.quest.play.notes import general_notes
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import gm_chart
from gmscreen.quest.views.room_key import area_facts, note_facts, room_title


def quest_sheet(quest: Quest) -> Iterator[Block]:
    """Everything needed to run the quest from paper."""
    scenario = quest.scenario
    yield Heading(2, quest.title)
    story = scenario.story
    if story:
        yield Paragraph(story.opening, aloud=True)
        facts = [("Theme", story.theme), ("To win", story.win), ("Reward", story.reward.text)]
        facts.append(("Ending", story.ending))
    else:
        facts = [("Next step", STEP_NAMES[quest.progress.step])]
    facts += note_facts(quest, general_notes(quest))
    if quest.begun.size:
        facts.append(("Seed", str(quest.tree.seed)))
    yield Facts([(label, text) for label, text in facts if text])
    yield Figure(gm_chart(quest))
    for area in (*sorted(scenario.rooms), CORRIDOR):
        yield Heading(3, room_title(scenario, area))
        if area != CORRIDOR and scenario.rooms[area].say:
            yield Paragraph(scenario.rooms[area].say, aloud=True)
        yield Facts(area_facts(quest, area))
