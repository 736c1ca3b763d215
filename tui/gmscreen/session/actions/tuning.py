"""Tuning a quest to a difficulty, or a room to a danger. Deciding takes a second or two."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted
from gmscreen.battle.results import body_words
from gmscreen.quest.generation.quest_roller import Guests
from gmscreen.quest.plan.contents import Contents
from gmscreen.quest.plan.steps import room_address
from gmscreen.quest.play.quest import Quest, fold
from gmscreen.quest.playtest.results import Difficulty, difficulty_of
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.questions import NO_ANSWERS
from gmscreen.rolling.tree import parent
from gmscreen.session.actions import quests
from gmscreen.session.actions.deeds import ready
from gmscreen.session.decisions import Action, ActionContext, Decision
from gmscreen.session.line_ups import monsters_now
from gmscreen.session.playtesting import ROOM_BANDS, Danger, at_the_door, extent, rate
from gmscreen.session.state import SessionState

OVERTAKEN = "Nothing was tuned: the quest changed in the meantime."

MAX_TRIES = 200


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


def keep(context: ActionContext, tuned: Tuned, made_from: SessionState) -> Decision:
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
    plays = f"careful plays of {extent(quest.play.started)}"
    verdict = f"{band.title()}: a hero dies in {tuning.after:.0%} of {plays}"
    verdict += f", from {tuning.before:.0%}." if tuning.changes else ", so it stays as it is."
    if band != difficulty:
        verdict += f" That is as near to {difficulty} as the unseen and unlocked rooms allow."
    later = quests.redrawn(context, quest, tuning.scenario) if tuning.changes else quest
    label = " ".join([f"Tuned to {difficulty}.", *tuning.changes])
    return Tuned(Decision("quest", label, quest.difference(later)), [verdict, *tuning.changes])


class BestReroll(NamedTuple):
    """The reroll that a search chose for a room, and how it went, in words."""

    letter: str
    reroll: Reroll
    how: str


def search(context: ActionContext, letter: str, band: Difficulty) -> BestReroll:
    """The first reroll of a room's contents whose danger is in a band, or else the nearest.

    It can take a second or two and changes nothing. Each set of monsters is played only once.
    """
    context = replace(context, answers=NO_ANSWERS, insist=True)
    quest = quests.current(context)
    dangers: dict[Reroll, Danger | None] = {}
    tried: set[tuple[str, ...]] = set()
    for skip in range(MAX_TRIES):
        reroll = Reroll(f"{room_address(letter)}/content", skip)
        monsters = _monsters_rolled(context, quest, letter, reroll)
        if monsters in tried:
            continue
        tried.add(monsters)
        danger = dangers[reroll] = _danger_after(context, letter, reroll)
        if danger and danger.band == band:
            return BestReroll(letter, reroll, f"{_words(danger)}, in {counted(skip + 1, 'try')}")
    nearest = min(dangers, key=lambda reroll: _miss(dangers[reroll], band))
    how = f"{MAX_TRIES} tries gave nothing {band}; kept the nearest: {_words(dangers[nearest])}"
    return BestReroll(letter, nearest, how)


def keep_reroll(context: ActionContext, found: BestReroll) -> Decision:
    """Make the reroll that a search of the present quest chose."""
    later = quests.overridden(replace(context, answers=NO_ANSWERS), [found.reroll])
    return Decision(
        "quest",
        f"Rerolled room {found.letter}: {found.how}",
        quests.current(context).difference(later),
        room_address(found.letter),
        overrides=found.reroll.address,
    )


def _words(danger: Danger | None) -> str:
    return f"{danger.band}, {body_words(danger.body_lost)}" if danger else "no monsters"


def _miss(danger: Danger | None, band: Difficulty) -> tuple[int, float]:
    """How far from a band, in bands and then by Body. A room without monsters is no fight."""
    bands = list(ROOM_BANDS)
    if danger is None:
        return len(bands), 0.0
    too_hard_by = bands.index(danger.band) - bands.index(band)
    return abs(too_hard_by), too_hard_by * danger.body_lost


def _danger_after(context: ActionContext, letter: str, reroll: Reroll) -> Danger | None:
    later = quests.overridden(context, [reroll])
    if not monsters_now(later, letter):
        return None
    return rate(at_the_door(setup_of(later, context.catalog, context.game_data.library), letter))


def _monsters_rolled(
    context: ActionContext, quest: Quest, letter: str, reroll: Reroll
) -> tuple[str, ...]:
    """The monsters that a reroll gives, without the cost of laying out the board."""
    roller = context.roller(quest.tree, reroll)
    contents = Contents(letter)
    guests = Guests(roller, quest.begun.box, context.catalog)
    for roll in quest.tree.branch(reroll.address):
        if parent(roll.address) == reroll.address:
            things = roller.table(roll.table or "", roll.address).things
            contents.add(guests.among(things), context.catalog)
    return tuple(sorted(monster.name for monster in contents.monsters))
