"""Rolling the next quest of a story arc."""

from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.party.arcs import begin_story
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.playtest.tuning import Tuner
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.session.actions import arcs, quests
from gmscreen.session.state import State


def among(choices: list[Choice[str]], state: State, value: str) -> list[Choice[str]]:
    """The new quests to choose from, with the story's next one first, or a new story last."""
    story = arcs.standing(state)
    if story is None or story.is_over:
        return [*choices, Choice(value, "A story arc of 3 to 10 quests…", key="a")]
    return [Choice(value, f"Go on with {story.title}", key="a"), *choices]


async def roll_next(forecast: Forecast, band: Difficulty | None = None) -> None:
    """Roll and tune the story's next quest. With no story under way, begin one first."""
    runner = forecast.tab.runner
    story = arcs.standing(runner.state)
    if story is None or story.is_over:
        await begin_story(runner)
    band = band or quests.sequels_of(runner.session.context()).part.difficulty
    await Tuner(forecast).new(band, partial(arcs.next_quest, difficulty=band))
