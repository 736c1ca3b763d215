"""What the armoury would tell one buyer about each thing that it offers."""

from typing import NamedTuple

from gmscreen.base.errors import Refusal
from gmscreen.campaign.armoury import Ware, is_bought_for_use, means, mercenaries, wares
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Combatant
from gmscreen.catalog.fighter import fighter_of
from gmscreen.heroes.items import item_of
from gmscreen.heroes.outfitting import MEASURES, against_readying, displaced_by, measures, readying
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero, Holder, hero_of
from gmscreen.heroes.viewing import about_item, sheet_view


class GearChange(NamedTuple):
    """One of a hero's figures, without a piece of gear and with it."""

    name: str
    before: int
    after: int

    @property
    def is_gain(self) -> bool:
        """Whether the hero is the better for it."""
        return self.after > self.before

    def __str__(self) -> str:
        return f"{self.name} {self.before}→{self.after}"


class Quote(NamedTuple):
    """`short` is the gold that the buyer lacks, and `barred` names the heroes who cannot use it."""

    offer: Ware | Combatant
    short: int
    gist: str
    about: str
    owned: int = 0
    barred: tuple[str, ...] = ()
    refusal: Refusal | None = None
    changes: tuple[GearChange, ...] = ()
    displaces: tuple[str, ...] = ()
    figures: str = ""


def quotes(party: Party, buyer: Holder, catalog: Catalog) -> list[Quote]:
    """The gear, the items and then the mercenaries. A class's own gear shows if it is present."""
    wanted = (ware for ware in wares(catalog) if _has_a_taker(party, ware))
    for_sale = [_for_sale(party, buyer, ware) for ware in wanted]
    for_hire = [_for_hire(party, buyer, figure, catalog) for figure in mercenaries(catalog)]
    return [*for_sale, *for_hire]


def _has_a_taker(party: Party, ware: Ware) -> bool:
    classes = ware.at_table.only_for
    return not classes or any(hero.is_among(classes) for hero in party.heroes)


def _short(party: Party, buyer: Holder, offer: Ware | Combatant) -> int:
    return max(0, offer.price - means(party, buyer, offer))


def _for_sale(party: Party, buyer: Holder, ware: Ware) -> Quote:
    item = item_of(ware)
    quote = Quote(
        ware,
        _short(party, buyer, ware),
        gist=about_item(item),
        about=about_item(item),
        owned=sum(map(item.is_like, buyer.inventory)),
        barred=tuple(hero.name for hero in party.heroes if against_readying(hero, item)),
    )
    if not isinstance(buyer, Hero) or item.gear is None:
        return quote
    with_it = readying(buyer.gaining(item), item)
    figures = zip(MEASURES, measures(buyer), measures(with_it), strict=True)
    changes = tuple(GearChange(name, old, new) for name, old, new in figures if old != new)
    if any(held.readied and held.is_like(item) for held in buyer.inventory):
        changes = ()
    displaced = displaced_by(buyer, item) if is_bought_for_use(buyer, item) else []
    return quote._replace(
        refusal=against_readying(buyer, item),
        changes=changes,
        displaces=tuple(held.name for held in displaced),
    )


def _for_hire(party: Party, buyer: Holder, figure: Combatant, catalog: Catalog) -> Quote:
    sheet = sheet_view(hero_of(fighter_of(figure, catalog), id=""))
    figures = f"A{sheet.attack} D{sheet.defend} Body {sheet.full}"
    return Quote(
        figure,
        _short(party, buyer, figure),
        gist=f"for hire: {figures}",
        owned=sum(hero.hired and hero.template == figure.id for hero in party.heroes),
        about=f"Serves for one quest. {figure.description}",
        figures=figures,
    )
