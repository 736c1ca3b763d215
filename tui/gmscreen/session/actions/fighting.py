"""Fighting in a quest. Whoever and whatever is not given is asked for."""

from dataclasses import replace
from functools import partial

from gmscreen.base.words import mark_news, read_mark
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play import deaths, going_on, newcomers, picks, rounds
from gmscreen.quest.play.attacks import foes_of
from gmscreen.quest.play.belongings import with_gains_readied
from gmscreen.quest.play.conditions import NEVER, Condition
from gmscreen.quest.play.events import EndRound, Pass, ShakeOff, Strike, Tried, Use
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure
from gmscreen.rolling.questions import NO_ANSWERS
from gmscreen.rules import durations
from gmscreen.session.actions.deeds import begin_deed, decided, done, in_play, settle
from gmscreen.session.decisions import Action, ActionContext, ActionRun, Decision


def attack(context: ActionContext, by: str = "", target: str = "", weapon: str = "") -> Decision:
    """One figure attacks another. An ally who is waiting joins instead."""
    doing = begin_deed(context)
    quest = doing.before
    by = by or picks.attacker(doing)
    if any(ally.id == by for ally in newcomers.allies_met(quest)):
        return done(context, quest, newcomers.join(quest, by, context.catalog))
    return decided(settle(doing, picks.strike(doing, by, target, weapon)))


def take_turn(context: ActionContext) -> Decision:
    """The figure whose turn it is attacks, casts or passes."""
    doing = begin_deed(context)
    figure = picks.actor(doing)
    if doing.play.conditions_of(figure, "asleep"):
        return shake_off(context, figure.id)
    match picks.turn(doing, figure):
        case picks.PASSES:
            return pass_turn(context, figure.id)
        case picks.CASTS:
            return use(context, figure.id)
        case target:
            return attack(context, figure.id, target)


def whole_phase(context: ActionContext) -> Decision:
    """The console rolls the likeliest blow of everyone on the side whose turn it is.

    It stops for a hero who falls.
    """
    start = in_play(context)
    is_heroes = isinstance(picks.actor(begin_deed(context)), Hero)
    run = ActionRun(replace(context, answers=NO_ANSWERS), "quest")
    quest, waiting = start, rounds.yet_to_act(start)
    while waiting and isinstance(waiting[0], Hero) == is_heroes:
        run.do(_likeliest_deed(quest, waiting[0]))
        quest = in_play(run.context)
        if quest.play.round != start.play.round or deaths.newly_fallen(start.play, quest.play):
            break
        waiting = rounds.yet_to_act(quest)
    return run.decision()


def _likeliest_deed(quest: Quest, figure: Figure) -> Action:
    if quest.play.conditions_of(figure, "asleep"):
        return partial(shake_off, id=figure.id)
    foes = [foe for foe in foes_of(quest, figure) if foe.stats]
    if not (foes and figure.stats and rounds.has_action(quest.play, figure, "extra_attack")):
        return partial(pass_turn, id=figure.id)
    strike = Strike(attacker=figure.id, defender=foes[0].id)
    return partial(fight, tried=strike)


def win(context: ActionContext) -> Decision:
    """The heroes have won the fight, however it went."""
    quest = in_play(context)
    return done(context, quest, going_on.victory(quest))


def mark(context: ActionContext, id: str, text: str) -> Decision:
    """Put any mark on a figure. With no rounds named, it lasts until a fight ends."""
    doing = begin_deed(context)
    figure = doing.figure(id)
    words, turns = read_mark(text)
    ending = durations.TURNS if turns else NEVER
    since = rounds.next_turn(doing.play, figure, None)
    marked = Condition(state="marked", name=words, ending=ending, turns=turns, since=since)
    doing.impose(figure, marked.but(lapses=not turns))
    doing.add(mark_news(doing.name(figure), words, turns))
    return decided(doing)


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
