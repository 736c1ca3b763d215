"""Advice on what to buy, and taking it."""

from threading import Event

from gmscreen.campaign import armoury, shopping
from gmscreen.campaign.shopping import BuyingAdvice, Purchase
from gmscreen.compiling.waves import DEFAULT_THREADS
from gmscreen.session.actions.camp import party_now, to_party
from gmscreen.session.actions.campaign import object_in_mid_quest
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.playtesting import SEED


def advice(
    context: ActionContext,
    stop: Event | None = None,
    seed: int = SEED,
    effort: int = 1,
    threads: int = DEFAULT_THREADS,
) -> BuyingAdvice:
    """Rank what the party can afford. This takes some seconds, and needs the kernel."""
    from gmscreen.campaign.advising import Adviser

    data, catalog = context.game_data, context.catalog
    adviser = Adviser(data.library, catalog, data.box, stop or Event(), seed, effort, threads)
    return adviser.advice(party_now(context.state, catalog))


def take(context: ActionContext, purchase: Purchase) -> Decision:
    """Make an advised purchase. The other heroes make up what the buyer lacks."""
    catalog = context.catalog
    play = party_now(context.state, catalog)
    now = Purchase(play.party.hero(purchase.buyer.id), armoury.on_offer(purchase.offer.id, catalog))
    deed = shopping.buy_together(play, now, catalog)
    object_in_mid_quest(context)
    return to_party(context, deed)
