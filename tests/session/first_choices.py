"""Adventures that are played to their end by the first choice each time, with no file or screen."""

from dataclasses import replace
from functools import cache, partial, reduce

from gmscreen.rolling.questions import Answers, Unanswered
from gmscreen.session.actions import dungeons, quests
from gmscreen.session.choices.in_a_dungeon import dungeon_choices
from gmscreen.session.choices.in_a_quest import quest_choices
from gmscreen.session.decisions import AGREED, ActionContext
from gmscreen.session.game_data import GameData
from gmscreen.session.state import blank_state
from gmscreen.session.topics.registry import topic_named

MOST_CHOICES = 5000
GAMES = {
    "quest": (partial(quests.new, stride="all"), quest_choices),
    "dungeon": (dungeons.new, dungeon_choices),
}
game_data = cache(GameData)


def with_first_answers(action, context):
    while True:
        try:
            return action(context)
        except Unanswered as asked:
            first = next(option for option in asked.question.options if not option.against)
            context = replace(context, answers=context.answers.plus(asked.question.chosen(first)))


def played_out(game, seed, way="score", **options):
    """The quest or the dungeon of a seed, once it has no choice left."""
    new, choices = GAMES[game]
    context = ActionContext(
        blank_state(), game_data(), lambda _: seed, answers=Answers({AGREED: ""})
    )
    if game == "dungeon":
        options["way"] = way
    action, adventure = partial(new, **options), None
    for _ in range(MOST_CHOICES):
        state = blank_state().supposing(**{game: adventure})
        events = with_first_answers(action, replace(context, state=state)).events
        adventure = reduce(topic_named(game).fold, events, adventure)
        first = next(choices(adventure), None)
        if first is None:
            return adventure
        action = partial(first.action, way=way) if first.kind == "start" else first.action
    raise AssertionError(f"Seed {seed} is not over after {MOST_CHOICES} choices: {first.label}")
