"""Rerolling a room toward a danger."""

from dataclasses import replace
from typing import NamedTuple

from gmscreen.base.words import counted
from gmscreen.battle.results import body_words
from gmscreen.quest.generation.quest_roller import Guests
from gmscreen.quest.plan.contents import Contents
from gmscreen.quest.plan.steps import room_address
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.questions import NO_ANSWERS
from gmscreen.rolling.tree import parent
from gmscreen.session.actions import quests
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.line_ups import monsters_now
from gmscreen.session.playtesting import ROOM_BANDS, Danger, at_the_door, rate

MAX_TRIES = 200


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


def keep(context: ActionContext, found: BestReroll) -> Decision:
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
