"""Playing a quest at the table. Each action is one deed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import listed
from gmscreen.heroes.recruiting import base_party
from gmscreen.maps.chart import Square
from gmscreen.quest.generation.generate import PLAY
from gmscreen.quest.generation.steps import area_address
from gmscreen.quest.play import attempts, belongings, exploring, goal, newcomers, wounds
from gmscreen.quest.play.events import Attempt, Deed, PartyChosen, Sought
from gmscreen.quest.state import Quest
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import RollTree, within
from gmscreen.session.actions import quests
from gmscreen.session.actions.context import ActionContext, Decision


def _ready(context: ActionContext) -> Quest:
    quest = quests.current(context)
    if not quest.finished:
        raise GmError("The quest is not finished: set the board before playing it.")
    return quest


def _playing(context: ActionContext) -> Quest:
    quest = _ready(context)
    if not quest.play.started:
        raise GmError("Play has not started.")
    return quest


def _done(quest: Quest, deed: Deed, focus: str = "", before: Sequence[Frozen] = ()) -> Decision:
    if deed.viewpoint:
        focus = area_address(quest.board.area[deed.viewpoint])
    return Decision("quest", deed.text, [*before, deed], focus)


def _opening(context: ActionContext, quest: Quest) -> Deed:
    deed = exploring.start(quest)
    if quest.play.heroes:
        return deed
    return deed.plus("", PartyChosen(heroes=base_party(context.catalog)))


def start(context: ActionContext) -> Decision:
    """Read the briefing and show the stairs' room."""
    quest = _ready(context)
    if quest.play.started:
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
    if opening.viewpoint in quest.board.squares.get(letter, ()):
        return _done(quest, opening)
    quest = quest.after(opening)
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
    if not rolled.rolls:
        return _done(quest, deed)
    return _done(quest, deed, rolled.rolls[0].address, [rolled])


def _settled(
    context: ActionContext, quest: Quest, tried: Attempt, override: Override | None = None
) -> tuple[RollTree, Deed]:
    roller = context.roller(quest.tree, override)
    deed = attempts.settle(quest, tried, roller, context.catalog)
    return roller.finish(partial(within, branch=attempts.deed_address(deed.number))), deed


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The tree and the events after one of a quest's rolls is overridden."""
    if within(override.address, PLAY):
        return _settled_again(context, override)
    later = quests.overridden(context, [override])
    return later.tree, quests.current(context).difference(later)


def _settled_again(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The deed's gold, wounds and monsters follow its rolls."""
    quest = _playing(context)
    for old in quest.play.deeds:
        if old.attempt and within(override.address, attempts.deed_address(old.number)):
            context.object("The players have seen this roll.")
            then = replace(quest, play=quest.play.before(old.number))
            tree, deed = _settled(context, then, old.attempt, override)
            return tree, [quest.tree.difference(tree), deed]
    raise GmError("Choose one of the rolls made in play.")


def change_body(context: ActionContext, id: str, change: int) -> Decision:
    """Wound or heal a hero or a monster. Killing a hero asks first."""
    quest = _playing(context)
    deed = wounds.change_body(quest, id, change)
    after = quest.play.after(deed)
    living = (hero for hero in quest.play.heroes if quest.play.body(hero))
    killed = [hero.name for hero in living if not after.body(hero)]
    if killed:
        context.object(f"This kills {listed(killed)}.")
    return _done(quest, deed)


def change_purse(
    context: ActionContext, hero: str, gold: int = 0, gained: str = "", used: str = ""
) -> Decision:
    """Give or take gold and finds."""
    quest = _playing(context)
    return _done(quest, belongings.change_purse(quest, hero, gold, gained, used, context.catalog))


def summon(context: ActionContext, square: Square) -> Decision:
    """Bring on the wandering monster."""
    quest = _playing(context)
    deed, monster = newcomers.summon(quest, square)
    return _done(quest, deed, monster.id)


def join(context: ActionContext, id: str) -> Decision:
    """An ally joins the party."""
    quest = _playing(context)
    return _done(quest, newcomers.join(quest, id, context.catalog))


def mark_goal(context: ActionContext) -> Decision:
    """Mark the goal met, or not met after all."""
    quest = _playing(context)
    context.object("" if quest.play.won else goal.goal_unmet(quest))
    return _done(quest, goal.mark_goal(quest))
