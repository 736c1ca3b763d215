"""Buying, selling and hiring. Prices and rules are the catalog's."""

from collections.abc import Iterable
from typing import TypeVar

from gmscreen.base.errors import GmError, suggest
from gmscreen.campaign.ending import voucher
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import MERCENARY, Ability, Combatant, Entry, Equipment
from gmscreen.catalog.fighter import fighter_of
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.outfitting import against_readying, displaced_by, is_worth_readying
from gmscreen.heroes.party import Party
from gmscreen.heroes.recruiting import newcomer
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.quest.play.belongings import giver_of, readying, with_losses_made_good
from gmscreen.quest.play.events import Deed, GoldChanged, HeroSeated, ItemGained, ItemLost
from gmscreen.quest.play.state import Play

E = TypeVar("E", bound=Entry)
Ware = Equipment | Ability
MAX_HIRED = 12


def wares(catalog: Catalog) -> list[Ware]:
    """The gear and then the items that have a price, the cheapest first."""
    return [*_priced(catalog.equipment.values()), *_priced(catalog.items.values())]


def mercenaries(catalog: Catalog) -> list[Combatant]:
    """The figures that can be hired, the cheapest first."""
    return _priced(figure for figure in catalog.combatants.values() if MERCENARY in figure.tags)


def _priced(entries: Iterable[E]) -> list[E]:
    return sorted((entry for entry in entries if entry.price), key=lambda entry: entry.price)


def on_offer(name: str, catalog: Catalog) -> Ware | Combatant:
    """The ware or the mercenary with an id or a name, whatever its case."""
    offers: list[Ware | Combatant] = [*wares(catalog), *mercenaries(catalog)]
    for offer in offers:
        if name.casefold() in (offer.id.casefold(), offer.name.casefold()):
            return offer
    card = catalog.card(name) or catalog.card(name.title())
    if card:
        raise GmError(f"The armoury does not sell {card.name}.")
    raise GmError(f"The armoury has no {name}.{suggest(name, (offer.name for offer in offers))}")


def selling_price(item: Item) -> int:
    """Half of what it costs. A spell in a scroll or a bottle has no price."""
    card = item.gear or item.use
    return card.price // 2 if card and not item.form else 0


def means(party: Party, buyer: Holder, offer: Entry) -> int:
    """The most that a holder could pay: their gold, the common purse and, for gear, any credit."""
    purses = {buyer.id: buyer, party.common.id: party.common}.values()
    credit = sum(item.credit for purse in purses for item in purse.inventory)
    return sum(purse.gold for purse in purses) + (credit if isinstance(offer, Equipment) else 0)


def _paying(deed: Deed, party: Party, buyer: Holder, offer: Entry) -> Deed:
    """Credit goes first, then the buyer's own gold, then the common purse."""
    available = means(party, buyer, offer)
    if available < offer.price:
        helped = " with the common purse" if available > buyer.gold else ""
        raise GmError(
            f"{offer.name} costs {offer.price} gold, and {buyer.name} has {available}{helped}."
        )
    owed = offer.price
    purses = {buyer.id: buyer, party.common.id: party.common}.values()
    notes = [(purse, item) for purse in purses for item in purse.inventory if item.credit]
    for purse, note in notes if isinstance(offer, Equipment) else ():
        spent = min(owed, note.credit)
        if not spent:
            break
        owed -= spent
        deed = deed.plus(f"Credit pays {spent}.", ItemLost(holder=purse.id, item=note))
        if spent < note.credit:
            deed = deed.plus("", ItemGained(holder=purse.id, item=voucher(note.credit - spent)))
    for purse in purses:
        spent = min(owed, purse.gold)
        owed -= spent
        if spent:
            words = "" if purse is buyer else f"The common purse pays {spent}."
            deed = deed.plus(words, GoldChanged(holder=purse.id, gold=-spent))
    return deed


def buy(play: Play, who: str, ware: Ware) -> Deed:
    """A holder buys a thing, and uses it if it is better or dearer than what it displaces."""
    buyer = play.party.holder(who)
    item = item_of(ware).but(found=True)
    deed = play.deed(f"{buyer.name} buys the {ware.name} for {ware.price} gold.")
    deed = _paying(deed, play.party, buyer, ware).plus("", ItemGained(holder=buyer.id, item=item))
    if isinstance(buyer, Hero) and is_bought_for_use(buyer, item):
        return readying(deed, buyer, item)
    return deed


def is_bought_for_use(hero: Hero, item: Item) -> bool:
    """Whether a hero who buys a thing means to wear or wield it now."""
    if item.gear is None or against_readying(hero, item):
        return False
    if any(held.readied and held.is_like(item) for held in hero.inventory):
        return False
    prices = (held.gear.price for held in displaced_by(hero, item) if held.gear)
    return is_worth_readying(hero, item) or all(0 < price < item.gear.price for price in prices)


def sell(play: Play, who: str, item: Item) -> Deed:
    """A holder sells a thing at half its price."""
    seller = giver_of(play, who, item)
    price = selling_price(item)
    if not price:
        raise GmError(f"The armoury does not buy {item.name}: it has no price.")
    deed = play.deed(
        f"{seller.name} sells the {item.name} for {price} gold.",
        ItemLost(holder=seller.id, item=item),
        GoldChanged(holder=seller.id, gold=price),
    )
    return with_losses_made_good(deed, play)


def hire(play: Play, who: str, figure: Combatant, catalog: Catalog) -> Deed:
    """A holder pays for a mercenary, who serves for one quest."""
    payer = play.party.holder(who)
    if sum(hero.hired for hero in play.heroes) >= MAX_HIRED:
        raise GmError(f"A party can have at most {MAX_HIRED} mercenaries.")
    mercenary = newcomer(fighter_of(figure, catalog), play.party).but(hired=True)
    deed = play.deed(f"{payer.name} hires {mercenary.name} for {figure.price} gold.")
    deed = _paying(deed, play.party, payer, figure)
    return deed.plus("", HeroSeated(hero=mercenary, place="present"))
