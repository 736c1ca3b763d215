"""Fighting in a quest. Whoever and whatever is not given is asked for."""

from gmscreen.quest.play import deaths, newcomers, picks
from gmscreen.quest.play.belongings import with_gains_readied
from gmscreen.quest.play.events import EndRound, Pass, ShakeOff, Tried, Use
from gmscreen.session.actions.deeds import begin_deed, decided, done, settle
from gmscreen.session.decisions import ActionContext, Decision


def attack(context: ActionContext, by: str = "", target: str = "", weapon: str = "") -> Decision:
    """One figure attacks another. An ally who is waiting joins instead."""
    doing = begin_deed(context)
    quest = doing.before
    by = by or picks.attacker(doing)
    if any(ally.id == by for ally in newcomers.allies_met(quest)):
        return done(context, quest, newcomers.join(quest, by, context.catalog))
    return decided(settle(doing, picks.strike(doing, by, target, weapon)))


def use(context: ActionContext, by: str = "", card: str = "") -> Decision:
    """A figure casts a spell, or uses an item or a power."""
    doing = begin_deed(context)
    return decided(settle(doing, picks.use(doing, by or picks.user(doing), card)))


def fight(context: ActionContext, tried: Tried) -> Decision:
    """Settle something that lacks nothing but its dice."""
    return decided(settle(begin_deed(context), tried))


def shake_off(context: ActionContext, id: str) -> Decision:
    """A figure makes its Mind roll against the spells that hold it."""
    return fight(context, ShakeOff(figure=id))


def pass_turn(context: ActionContext, id: str) -> Decision:
    """A figure does nothing more in this round."""
    return fight(context, Pass(figure=id))


def end_round(context: ActionContext) -> Decision:
    """Everyone who has not acted passes."""
    return fight(context, EndRound())


def end_condition(context: ActionContext, id: str) -> Decision:
    """End one of the conditions of a figure."""
    doing = begin_deed(context)
    figure = doing.figure(id)
    condition = doing.play.conditions_of(figure)[picks.condition(doing, figure)]
    doing.add(f"Ended for {doing.name(figure)}: {condition}.")
    doing.lift(figure, condition)
    return decided(doing)


def tend(context: ActionContext, id: str) -> Decision:
    """A hero at 0 Body is saved, or else dies and leaves their belongings."""
    doing = begin_deed(context)
    play = doing.play
    hero = play.party.hero(id)
    card = picks.rescue(doing, hero)
    if card:
        return fight(context, Use(user=id, card=card))
    deed = deaths.bequeath(play, id, picks.heir(doing, hero) or None)
    return done(context, doing.before, with_gains_readied(deed, play))
