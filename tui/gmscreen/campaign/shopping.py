"""What the party could buy next, and advice on it. Nothing here needs the playtest's kernel."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from gmscreen.base.words import listed
from gmscreen.campaign import armoury
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Combatant, Equipment
from gmscreen.heroes.items import item_of
from gmscreen.heroes.outfitting import against_readying, worth_in_a_fight
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.events import Deed, GoldChanged
from gmscreen.quest.play.state import Play

_MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Purchase:
    """A ware for a hero, or a mercenary whom a hero hires."""

    buyer: Hero
    offer: armoury.Ware | Combatant

    @property
    def name(self) -> str:
        """Such as "Helmet for Dwarf"."""
        if isinstance(self.offer, Combatant):
            return f"{self.offer.name} for one quest"
        return f"{self.offer.name} for {self.buyer.name}"


class Difference(NamedTuple):
    """A change in the chance of a death, and half the width of its 95% interval."""

    value: float
    margin: float

    @property
    def is_positive(self) -> bool:
        """Whether it is above zero by more than the dice would explain."""
        return self.value > self.margin


class Ranked(NamedTuple):
    """How much a purchase `lowers` the chance of a death, over so many `plays`.

    Each that helps, and cannot be told from the best, `is_close`.
    One that does the same as a cheaper thing, which it is `like`, has that thing's figures.
    """

    purchase: Purchase
    lowers: Difference
    plays: int
    is_close: bool
    like: str = ""

    @property
    def helps(self) -> bool:
        """Whether it clearly lowers the chance of a death."""
        return self.lowers.is_positive

    @property
    def change(self) -> str:
        """In percentage points, such as "-12 ± 4 pts"."""
        return f"{round(-100 * self.lowers.value):+} ± {ceil(100 * self.lowers.margin):>2} pts"

    @property
    def remark(self) -> str:
        """How far its place can be trusted."""
        if self.like:
            return f"as the {self.like}"
        return "too close to call" if self.is_close else ""


@dataclass(frozen=True)
class BuyingAdvice:
    """The best purchase first. `death` is the chance with none, over some typical `quests`."""

    death: float
    quests: int
    ranking: tuple[Ranked, ...]

    @property
    def verdict(self) -> str:
        """What to buy, and how sure that is."""
        best = next((line for line in self.ranking if line.helps), None)
        if best is None:
            return "Nothing that the party can afford makes a clear difference."
        close = [line.purchase.name for line in self.ranking if line.is_close]
        if not close:
            return f"The best buy: {best.purchase.name}."
        if len(close) > _MOST_NAMED:
            close[_MOST_NAMED - 1 :] = [f"{len(close) - _MOST_NAMED + 1} more"]
        return f"Too close to call: {listed(close)}."

    @property
    def basis(self) -> str:
        """What the figures are measured against."""
        return (
            f"As it stands, the party loses a hero in {self.death:.0%} of careful plays "
            f"of {self.quests} typical whole quests. The next quest is not among them."
        )


def shoppers(play: Play) -> list[Hero]:
    """The living heroes who are present."""
    return [hero for hero in play.heroes if play.body(hero) and not hero.hired]


def affordable(play: Play, catalog: Catalog) -> Iterator[Purchase]:
    """Each thing that would be put to use, and that the heroes can pay for between them."""
    heroes = shoppers(play)
    offers = [Purchase(hero, ware) for ware in armoury.wares(catalog) for hero in heroes]
    offers = [purchase for purchase in offers if _would_be_used(purchase)]
    if heroes and sum(hero.hired for hero in play.heroes) < armoury.MAX_HIRED:
        richest = max(heroes, key=lambda hero: hero.gold)
        offers += (Purchase(richest, figure) for figure in armoury.mercenaries(catalog))
    for purchase in offers:
        loans = sum(hero.gold for hero in heroes if hero != purchase.buyer)
        if _shortfall(play, purchase) <= loans:
            yield purchase


def by_effect(purchases: Iterable[Purchase]) -> dict[Purchase, list[Purchase]]:
    """The cheapest way to each effect, with the others that do the same for that hero."""
    groups: dict[Hashable, list[Purchase]] = {}
    for purchase in sorted(purchases, key=lambda purchase: purchase.offer.price):
        buyer, offer = purchase.buyer, purchase.offer
        effect = worth_in_a_fight(buyer, offer) if isinstance(offer, Equipment) else offer.id
        groups.setdefault((buyer.id, effect), []).append(purchase)
    return {cheapest: others for cheapest, *others in groups.values()}


def _would_be_used(purchase: Purchase) -> bool:
    hero, item = purchase.buyer, item_of(purchase.offer)
    if item.gear is None:
        return True
    return not against_readying(hero, item) and armoury.is_bought_for_use(hero, item)


def _shortfall(play: Play, purchase: Purchase) -> int:
    return purchase.offer.price - armoury.means(play.party, purchase.buyer, purchase.offer)


def buy_together(play: Play, purchase: Purchase, catalog: Catalog) -> Deed:
    """A purchase for which the others make up what the buyer lacks, the richest first."""
    buyer, offer = purchase.buyer, purchase.offer
    gifts = play.deed()
    lacking = _shortfall(play, purchase)
    for hero in sorted(shoppers(play), key=lambda hero: -hero.gold):
        gold = min(lacking, hero.gold)
        if gold > 0 and hero.id != buyer.id:
            lacking -= gold
            moves = GoldChanged(holder=hero.id, gold=-gold), GoldChanged(holder=buyer.id, gold=gold)
            gifts = gifts.plus(f"{hero.name} chips in {gold}.", *moves)
    helped = play.during(gifts)
    if isinstance(offer, Combatant):
        deed = armoury.hire(helped, buyer.id, offer, catalog)
    else:
        deed = armoury.buy(helped, buyer.id, offer)
    return deed.plus(gifts.text).but(outcomes=(*gifts.outcomes, *deed.outcomes))
