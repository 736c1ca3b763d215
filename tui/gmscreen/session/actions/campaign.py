"""Ending a quest, and what the party does between quests."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce

from gmscreen.base.errors import GmError
from gmscreen.campaign import armoury, ending, membership, retyping
from gmscreen.campaign.state import fold
from gmscreen.catalog.entries import Combatant
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.outfitting import against_readying
from gmscreen.heroes.party import Whereabouts
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.events import Deed, Ending
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play
from gmscreen.session.actions import playing
from gmscreen.session.actions.camp import (
    TOPIC,
    chronicle_of,
    is_between_quests,
    party_now,
    stored_party,
    to_party,
    to_stored_party,
)
from gmscreen.session.actions.deeds import in_play, ready
from gmscreen.session.decisions import Action, ActionContext, Decision


def finish(
    context: ActionContext, how: Ending | None = None, spared: Collection[str] = ()
) -> Decision:
    """End the quest, by default as it stands. The `spared` come home, though they have no Body."""
    quest = ready(context)
    opening: list[Deed] = []
    if quest.play.started:
        in_play(context)
    else:
        context.object("Play has not started.")
        opening = [deed for deed in playing.start(context).events if isinstance(deed, Deed)]
        quest = reduce(Quest.after, opening, quest)
    ids = [quest.play.party.hero(who).id for who in spared]
    deed, events = ending.ended(quest, how or ending.as_it_stands(quest.play), ids, bool(opening))
    return Decision("quest", deed.text, [*opening, deed], also={TOPIC: events})


def finish_and(
    context: ActionContext, how: Ending, spared: Collection[str], opening: Action
) -> Decision:
    """End the quest and do an action that opens another, as one undo step."""
    quest = in_play(context)
    deed, events = ending.ended(quest, how, spared)
    campaign = reduce(fold, events, context.state.campaign)
    later = context.state.supposing(quest=quest.after(deed), campaign=campaign)
    opened = opening(replace(context, state=later))
    also = {**opened.also, TOPIC: [*events, *opened.also.get(TOPIC, ())]}
    return replace(opened, label=f"{deed.text} {opened.label}", also=also)


def _party(context: ActionContext) -> Play:
    return party_now(context.state, context.catalog)


def object_in_mid_quest(context: ActionContext, *more_reasons: str) -> None:
    """The GM is asked only once, so all the reasons are given together."""
    reasons = list(more_reasons)
    if not is_between_quests(context.state):
        reasons.append("The party is in the middle of a quest.")
    context.object(" ".join(reasons))


def buy(context: ActionContext, who: str, what: str) -> Decision:
    """Buy a ware, or hire a mercenary, by id or by name."""
    play = _party(context)
    buyer = play.party.holder(who)
    if buyer in play.party.fallen:
        raise GmError(f"{buyer.name} is dead.")
    offer = armoury.on_offer(what, context.catalog)
    if isinstance(offer, Combatant):
        deed = armoury.hire(play, who, offer, context.catalog)
        refusal = None
    else:
        deed = armoury.buy(play, who, offer)
        refusal = against_readying(buyer, item_of(offer)) if isinstance(buyer, Hero) else None
    object_in_mid_quest(context, *([refusal.full] if refusal else []))
    return to_party(context, deed)


def sell(context: ActionContext, who: str, item: Item) -> Decision:
    """Sell a thing at half its price."""
    deed = armoury.sell(_party(context), who, item)
    object_in_mid_quest(context)
    return to_party(context, deed)


def move(context: ActionContext, who: str, place: Whereabouts) -> Decision:
    """Leave a hero at home, bring one back, or say that one is dead or alive."""
    play = _party(context)
    deed = membership.move(play, who, place, chronicle_of(context.state))
    hero = play.party.anyone(who)
    if play.party.place_of(hero) == place:
        context.object(f"{hero.name} is dead. This would raise them, with full Body.")
    object_in_mid_quest(context)
    return to_party(context, deed)


def welcome(context: ActionContext, hero: Hero, update: bool | None = None) -> Decision:
    """A hero from another session joins. Where there is no party yet, it begins with them.

    The sheet may `update` a namesake's instead. Unless the GM has said which, that asks first.
    """
    play = stored_party(context.state)
    old = None if update is False else membership.namesake(play.party, hero)
    if old is None:
        deed = membership.welcome(play, hero)
        object_in_mid_quest(context)
        return to_stored_party(context, deed)
    new = hero.but(id=old.id, name=old.name, hired=old.hired)
    reasons = []
    if update is None:
        reasons.append(f"{old.name} is in the party already, and this would update that sheet.")
        reasons.append(membership.update_words(old, new))
    if play.body(old) and not play.body(new):
        reasons.append(f"This leaves {old.name} with no Body.")
    object_in_mid_quest(context, *reasons)
    return to_stored_party(context, membership.rewrite(play, new))


def dismiss(context: ActionContext, who: str) -> Decision:
    """Send someone away for good."""
    deed = membership.dismiss(_party(context), who)
    object_in_mid_quest(context)
    return to_party(context, deed)


def retype(context: ActionContext, who: str, changes: Mapping[str, str]) -> Decision:
    """Change some of the `retyping.FIELDS` of a hero's sheet."""
    play = _party(context)
    old = play.party.anyone(who)
    new = retyping.retyped(old, changes, context.catalog)
    deed = membership.rewrite(play, new)
    reasons = retyping.against_retyping(old, new)
    if play.body(old) and not play.body(new):
        reasons.append(f"This leaves {new.name} with no Body.")
    context.object(" ".join(reasons))
    return to_party(context, deed)


def pool(context: ActionContext) -> Decision:
    """Put all the present heroes' gold into the common purse."""
    return to_party(context, membership.pool(_party(context)))


def share_out(context: ActionContext) -> Decision:
    """Share the common purse among the heroes."""
    return to_party(context, membership.share_out(_party(context)))
