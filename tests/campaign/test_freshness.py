"""A campaign's next quest is told in words that the table has not lately heard."""

from collections import Counter

from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.tree import RollTree
from gmscreen.session.game_data import shipped_library
from tests.campaign.campaigning import play_out
from tests.helpers import override, reopened, roll_quest


def sentences(quest):
    rolls = quest.tree.rolls.items()
    return [roll.text for at, roll in rolls if at.startswith("quest/room/") and "/theme/" in at]


def story_parts(quest):
    """Without the aid and hardships, of which only one may have the strength that is wanted."""
    story = quest.scenario.story
    twists = (roll.text for at, roll in quest.tree.rolls.items() if at.startswith("quest/twists/"))
    return [story.patterns["briefing"], story.motive, story.persona.name, *twists]


def test_five_quests_running_share_no_story_and_few_sentences(session):
    quests = []
    for seed in range(8):
        quests.append(roll_quest(session, "12", seed))
        play_out(session)
    repeated = total = 0
    for last in range(4, 8):
        *before, fifth = quests[last - 4 : last + 1]
        heard = {line for quest in before for line in sentences(quest)}
        repeated += sum(line in heard for line in sentences(fifth))
        total += len(sentences(fifth))
        told = Counter(part for quest in (*before, fifth) for part in story_parts(quest))
        assert max(told.values()) == 1
    assert repeated < 0.15 * total


def test_a_reroll_avoids_the_last_quests_words_too(session):
    first = roll_quest(session, "6", 1).scenario.story
    play_out(session)
    roll_quest(session, "6", 1)
    for _ in range(20):
        override(session, Reroll("quest/theme/briefing"))
        story = session.state.quest.scenario.story
        assert story.theme == first.theme
        assert story.patterns["briefing"] != first.patterns["briefing"]
    assert reopened(session).quest.begun.sequel == session.state.quest.begun.sequel


def test_a_withheld_row_comes_up_when_no_other_is_allowed():
    roller = Roller(RollTree(1), shipped_library())
    heard = roller.library["heroquest.clues"].rows[0].text
    roller.withheld = {"heroquest.clues": (heard,)}
    ban = Ban(lambda row: row.text != heard, "It does not fit.")
    assert roller.table("heroquest.clues", "clue", ban=ban).roll.text == heard
