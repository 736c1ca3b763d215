"""What every action of play shares: finding the quest, settling what was tried, and deciding."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.quest.generation.steps import area_address
from gmscreen.quest.play import attacks, attempts, rounds, using
from gmscreen.quest.play.belongings import passes_on_too_much, with_gains_readied
from gmscreen.quest.play.doing import Doing, Side, deed_address
from gmscreen.quest.play.events import Attempt, Deed, EndRound, ShakeOff, Strike, Tried, Use
from gmscreen.quest.play.figures import with_labels
from gmscreen.quest.play.twisting import with_twists
from gmscreen.quest.state import Quest
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import RollTree, within
from gmscreen.session.actions import quests
from gmscreen.session.actions.context import ActionContext, Decision


def ready(context: ActionContext) -> Quest:
    """The open quest, once its board is set."""
    quest = quests.current(context)
    if not quest.finished:
        raise GmError("The quest is not finished: set the board before playing it.")
    return quest


def in_play(context: ActionContext) -> Quest:
    """The open quest, once play has started."""
    quest = ready(context)
    if not quest.play.started:
        raise GmError("Play has not started.")
    if quest.play.ending:
        raise GmError("This quest has ended. Begin the next one, or undo the ending.")
    return quest


def done(quest: Quest, deed: Deed, focus: str = "", before: Sequence[Frozen] = ()) -> Decision:
    """A deed as an action."""
    deed = with_twists(quest, deed)
    if deed.viewpoint:
        focus = area_address(quest.board.area[deed.viewpoint])
    return Decision("quest", deed.text, [*before, with_labels(quest, deed)], focus)


def settle(context: ActionContext, tried: Tried, typed: Collection[Side] = ()) -> Decision:
    """Something tried as an action, which is about its first roll."""
    quest = in_play(context)
    tree, deed = _settled(context, quest, tried, typed, None)
    rolled = quest.tree.difference(tree)
    if not rolled.rolls:
        return done(quest, deed)
    return done(quest, deed, rolled.rolls[0].address, [rolled])


def settle_again(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """A deed's gold, wounds and monsters follow its rolls."""
    quest = in_play(context)
    for old in quest.play.deeds:
        if old.attempt and within(override.address, deed_address(old.number)):
            context.object("The players have seen this roll.")
            then = replace(quest, play=quest.play.before(old.number))
            tree, deed = _settled(context, then, old.attempt, (), override)
            deed = with_labels(then, with_twists(then, deed))
            if passes_on_too_much(quest.play.after(deed)) and not passes_on_too_much(quest.play):
                raise GmError("What this roll gave has been spent or passed on. Undo that first.")
            return tree, [quest.tree.difference(tree), deed]
    raise GmError("Choose one of the rolls made in play.")


def _settled(
    context: ActionContext,
    quest: Quest,
    tried: Tried,
    typed: Collection[Side],
    override: Override | None,
) -> tuple[RollTree, Deed]:
    roller = context.roller(quest.tree, override)
    doing = Doing(quest, tried, roller, context.catalog, typed, context.object)
    match tried:
        case Attempt():
            attempts.attempt(doing, tried)
        case Strike():
            attacks.attack(doing, tried)
        case Use():
            using.use(doing, tried)
        case ShakeOff():
            rounds.shake_off(doing, doing.figure(tried.figure))
        case EndRound():
            rounds.end_round(doing)
            doing.add(f"Round {doing.play.round} begins.")
    deed = with_gains_readied(doing.deed, quest.play)
    return roller.finish(partial(within, branch=deed_address(deed.number))), deed
