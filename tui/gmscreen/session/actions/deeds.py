"""What every action of play shares: finding the quest, settling a deed, and all that follows it."""

from collections.abc import Sequence
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.quest.plan.steps import area_address
from gmscreen.quest.play import attacks, attempts, rounds, using
from gmscreen.quest.play.belongings import passes_on_too_much, with_gains_readied
from gmscreen.quest.play.deed_in_progress import DeedInProgress, deed_address
from gmscreen.quest.play.events import Attempt, Deed, EndRound, Pass, ShakeOff, Strike, Tried, Use
from gmscreen.quest.play.figures import with_labels
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.twisting import run_twists
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import RollTree, within
from gmscreen.session.actions import quests
from gmscreen.session.decisions import ActionContext, Decision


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


def begin_deed(context: ActionContext) -> DeedInProgress:
    """The next deed of the quest in play, with nothing in it yet."""
    quest = in_play(context)
    return DeedInProgress(quest, quest.play.deed(), context)


def settle(doing: DeedInProgress, tried: Tried) -> DeedInProgress:
    """Settle what was tried."""
    doing.deed = doing.deed.but(attempt=tried)
    match tried:
        case Attempt():
            attempts.attempt(doing, tried)
        case Strike():
            attacks.attack(doing, tried)
        case Use():
            using.use(doing, tried)
        case ShakeOff():
            rounds.shake_off(doing, doing.figure(tried.figure))
        case Pass():
            rounds.pass_turn(doing, doing.figure(tried.figure))
        case EndRound():
            rounds.call_the_round(doing)
    doing.deed = with_gains_readied(doing.deed, doing.before.play)
    return doing


def finished(doing: DeedInProgress) -> Deed:
    """A deed with all that follows from it: the time that it takes, and the twists it sets off."""
    quest = doing.before
    rounds.keep_time(doing, rounds.is_fighting(quest), rounds.takes_a_round(doing.deed))
    run_twists(doing)
    return with_labels(quest, doing.deed)


def decided(doing: DeedInProgress, focus: str = "") -> Decision:
    """A deed as an action. It is about any place that it reveals, or else an attempt's dice."""
    deed = finished(doing)
    quest = doing.before
    events: list[Frozen] = [deed]
    rolls = doing.rolls()
    rolled = quest.tree.difference(rolls) if rolls is not quest.tree else None
    if rolled and rolled.rolls:
        events.insert(0, rolled)
        if isinstance(deed.attempt, Attempt):
            focus = rolled.rolls[0].address
    if deed.viewpoint:
        focus = area_address(quest.board.area[deed.viewpoint])
    return Decision("quest", deed.text, events, focus)


def done(context: ActionContext, quest: Quest, deed: Deed, focus: str = "") -> Decision:
    """A deed that needs no settling, as an action."""
    return decided(DeedInProgress(quest, deed, context), focus)


def settle_again(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """A deed's gold, wounds and monsters follow its rolls."""
    quest = in_play(context)
    for old in quest.play.deeds:
        if old.attempt and within(override.address, deed_address(old.number)):
            context.object("The players have seen this roll.")
            then = replace(quest, play=quest.play.before(old.number))
            doing = settle(DeedInProgress(then, then.play.deed(), context, override), old.attempt)
            deed = finished(doing).but(leads_on=old.leads_on)
            if passes_on_too_much(quest.play.after(deed)) and not passes_on_too_much(quest.play):
                raise GmError("What this roll gave has been spent or passed on. Undo that first.")
            tree = doing.rolls()
            return tree, [quest.tree.difference(tree), deed]
    raise GmError("Choose one of the rolls made in play.")
