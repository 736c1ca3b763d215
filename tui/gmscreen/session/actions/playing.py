"""Playing a quest at the table. Each action is one deed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.maps.chart import Square
from gmscreen.quest.generation.steps import area_address
from gmscreen.quest.play import attempts, exploring, tracking
from gmscreen.quest.play.state import Attempt, Played, Sought
from gmscreen.quest.state import Quest
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import RollTree, within
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.actions.quests import current


def _ready(context: ActionContext) -> Quest:
    if not (quest := current(context)).finished:
        raise GmError("The quest is not finished: set the board before playing it.")
    return quest


def _playing(context: ActionContext) -> Quest:
    if not (quest := _ready(context)).play.started:
        raise GmError("Play has not started.")
    return quest


def _done(quest: Quest, deed: Played, focus: str = "", before: Sequence[Frozen] = ()) -> Decision:
    focus = area_address(quest.board.area[deed.revealed[0]]) if deed.revealed else focus
    return Decision("quest", deed.text, [*before, deed], focus)


def _opening(context: ActionContext, quest: Quest) -> Played:
    return exploring.start(quest).but(
        party=None if quest.play.party else tracking.base_party(context.catalog)
    )


def start(context: ActionContext) -> Decision:
    """Read the briefing and show the stairs' room."""
    if (quest := _ready(context)).play.started:
        raise GmError("Play has started already.")
    return _done(quest, _opening(context, quest))


def go_through(context: ActionContext, id: str) -> Decision:
    """Open a door or turn a corner."""
    quest = _playing(context)
    context.object(exploring.against_opening(quest, id))
    return _done(quest, exploring.go_through(quest, id), id)


def reveal(context: ActionContext, letter: str) -> Decision:
    """Reveal a room by its letter, starting play if need be."""
    quest = _ready(context)
    if quest.play.started:
        return _done(quest, exploring.reveal_room(quest, letter))
    opening = _opening(context, quest)
    if quest.board.area[opening.revealed[0]] == letter:
        return _done(quest, opening)
    quest = replace(quest, play=quest.play.after(opening))
    return _done(quest, exploring.reveal_room(quest, letter), before=[opening])


def search(context: ActionContext, square: Square, what: Sought) -> Decision:
    """Search for traps or secret doors."""
    quest = _playing(context)
    context.object(exploring.against_search(quest, square, what))
    return _done(quest, exploring.search(quest, square, what))


def attempt(context: ActionContext, tried: Attempt) -> Decision:
    """Search for treasure, or spring or disarm a trap."""
    quest = _playing(context)
    context.object(attempts.against(quest, tried))
    tree, deed = _settled(context, quest, tried)
    rolled = quest.tree.difference(tree)
    return _done(
        quest,
        deed,
        rolled.rolls[0].address if rolled.rolls else "",
        [rolled] if rolled.rolls else [],
    )


def _settled(
    context: ActionContext, quest: Quest, tried: Attempt, override: Override | None = None
) -> tuple[RollTree, Played]:
    roller = context.roller(quest.tree, override)
    deed = attempts.settle(quest, tried, roller, context.catalog)
    return roller.finish(partial(within, branch=attempts.deed_address(deed.number))), deed


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """Settle a deed again with one of its rolls overridden: the gold, wounds and monsters follow."""
    quest = _playing(context)
    old = next(
        (
            deed
            for deed in quest.play.deeds
            if within(override.address, attempts.deed_address(deed.number))
        ),
        None,
    )
    if old is None or old.attempt is None:
        raise GmError("Choose one of the rolls made in play.")
    context.object("The players have seen this roll.")
    tree, deed = _settled(
        context, replace(quest, play=quest.play.before(old.number)), old.attempt, override
    )
    return tree, [quest.tree.difference(tree), deed]


def change_body(context: ActionContext, id: str, change: int) -> Decision:
    """Wound or heal a hero or a monster. Killing a hero asks first."""
    quest = _playing(context)
    deed = tracking.change_body(quest, id, change)
    for hero in quest.play.party:
        if hero.name in deed.wounds and deed.wounds[hero.name] >= quest.play.body(hero):
            context.object(f"This kills {hero.name}.")
    return _done(quest, deed)


def change_purse(
    context: ActionContext, hero: str, gold: int = 0, gained: str = "", used: str = ""
) -> Decision:
    """Give or take gold and finds."""
    quest = _playing(context)
    return _done(quest, tracking.change_purse(quest, hero, gold, gained, used, context.catalog))


def summon(context: ActionContext, square: Square) -> Decision:
    """Bring on the wandering monster."""
    deed = tracking.summon(quest := _playing(context), square)
    return _done(quest, deed, deed.arrived.id if deed.arrived else "")


def join(context: ActionContext, id: str) -> Decision:
    """An ally joins the party."""
    quest = _playing(context)
    return _done(quest, tracking.join(quest, id, context.catalog))


def mark_goal(context: ActionContext) -> Decision:
    """Mark the goal met, or not met after all."""
    quest = _playing(context)
    context.object("" if quest.play.won else tracking.goal_unmet(quest))
    return _done(quest, tracking.mark_goal(quest))
