"""Tuning a quest to a difficulty. Deciding takes a second or two, and needs the kernel."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.quest.play.quest import Quest, fold
from gmscreen.quest.playtest.results import Difficulty, difficulty_of
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.session.actions import quests
from gmscreen.session.actions.deeds import ready
from gmscreen.session.decisions import Action, ActionContext, Decision
from gmscreen.session.state import State

OVERTAKEN = "Nothing was tuned: the quest changed in the meantime."


class Tuned(NamedTuple):
    """What to do, and what to tell the GM: a verdict, then a line for each area that changes."""

    decision: Decision
    report: list[str]


def present(context: ActionContext, difficulty: Difficulty) -> Tuned:
    """Tune what is left of the open quest, for its party as it stands."""
    return _tuned(context, ready(context), difficulty)


def new(context: ActionContext, difficulty: Difficulty, **choices: Any) -> Tuned:
    """Roll a whole quest, with the `choices` of `quests.new`, and tune it."""
    rolling = quests.new(context, stride="all", **choices)
    events: Any = rolling.events
    quest = reduce(fold, events, None)
    assert quest is not None, "a new quest has events"
    tuning, report = _tuned(context, quest, difficulty)
    label = f"{rolling.label}, tuned to {difficulty}"
    return Tuned(replace(rolling, label=label, events=[*events, *tuning.events]), report)


def on_the_way(
    context: ActionContext, way: Callable[[Action], Action], tune: Callable[[ActionContext], Tuned]
) -> Tuned:
    """A tuned new quest as part of a larger action, such as one that ends the last quest first."""
    report: list[str] = []

    def opening(later: ActionContext) -> Decision:
        tuned = tune(later)
        report.extend(tuned.report)
        return tuned.decision

    return Tuned(way(opening)(context), report)


def keep(context: ActionContext, tuned: Tuned, made_from: State) -> Decision:
    """Do a tuning that was decided earlier, unless the quest or the party has changed since."""
    now = context.state
    is_same_number = now.tips.begun.get("quest") == made_from.tips.begun.get("quest")
    if now.quest != made_from.quest or now.campaign != made_from.campaign or not is_same_number:
        raise GmError(OVERTAKEN)
    return tuned.decision


def _tuned(context: ActionContext, quest: Quest, difficulty: Difficulty) -> Tuned:
    from gmscreen.quest.playtest.tuning import tuned

    tuning = tuned(setup_of(quest, context.catalog, context.game_data.library), difficulty)
    band = difficulty_of(tuning.after)
    verdict = f"{band.title()}: a hero dies in {tuning.after:.0%} of careful plays"
    verdict += f", from {tuning.before:.0%}." if tuning.changes else ", so it stays as it is."
    if band != difficulty:
        verdict += f" That is as near to {difficulty} as the unseen and unlocked rooms allow."
    later = quests.redrawn(context, quest, tuning.scenario) if tuning.changes else quest
    label = " ".join([f"Tuned to {difficulty}.", *tuning.changes])
    return Tuned(Decision("quest", label, quest.difference(later)), [verdict, *tuning.changes])
