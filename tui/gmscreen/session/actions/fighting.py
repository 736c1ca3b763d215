"""Fighting at the table. `quest/play/` says what there is to choose from:

`figures.roster`, `attacks.arms`, `usables.usables`, `targets`, `options` and `rescues`, and
`deaths.newly_fallen`.
"""

from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.quest.play import deaths
from gmscreen.quest.play.belongings import with_gains_readied
from gmscreen.quest.play.doing import Side
from gmscreen.quest.play.events import ConditionsSet, EndRound, ShakeOff, Strike, Use
from gmscreen.quest.play.figures import figure_of, name_of
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.actions.deeds import done, in_play, settle


def fight(context: ActionContext, tried: Strike | Use | ShakeOff | EndRound) -> Decision:
    """Attack, use a card, shake off a spell or end the round.

    It raises `CountNeeded` for the players' dice, and with real dice for the monsters' too.
    """
    typed: tuple[Side, ...] = ("heroes",) if context.throws is None else ("heroes", "monsters")
    return replace(settle(replace(context, throws=None), tried, typed), focus="")


def end_condition(context: ActionContext, id: str, place: int) -> Decision:
    """End one of the conditions of a figure, by its place in `Play.conditions_of`."""
    quest = in_play(context)
    figure = figure_of(quest, id)
    conditions = list(quest.play.conditions_of(figure))
    if place >= len(conditions):
        raise GmError("That has ended already.")
    text = f"Ended for {name_of(quest, figure)}: {conditions.pop(place)}."
    lasting = ConditionsSet(figure=figure.id, conditions=tuple(conditions))
    return done(quest, quest.play.deed(text, lasting))


def bequeath(context: ActionContext, hero: str, heir: str | None) -> Decision:
    """A fallen hero dies, and a hero, the common purse or nobody takes the belongings."""
    quest = in_play(context)
    deed = deaths.bequeath(quest.play, hero, heir)
    return done(quest, with_gains_readied(deed, quest.play))
