"""Deeds that change what the party owns."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import listed
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.sheet import Holder
from gmscreen.quest.play.events import Deed, FindsTaken, GoldChanged, ItemGained, ItemLost, Outcome
from gmscreen.quest.scenario.parts import Find
from gmscreen.quest.state import Quest


def gaining(finds: Sequence[Find], holder: str) -> list[Outcome]:
    """What it does to a holder to gain some finds."""
    outcomes: list[Outcome] = []
    for find in finds:
        if find.gold:
            outcomes.append(GoldChanged(holder=holder, gold=find.gold))
        else:
            outcomes.append(ItemGained(holder=holder, item=find.item.but(found=True)))
    return outcomes


def taking(finds: Sequence[Find], holder: str) -> list[Outcome]:
    """As `gaining`, for finds that the scenario holds."""
    return [FindsTaken(ids=tuple(find.id for find in finds)), *gaining(finds, holder)]


def change_purse(
    quest: Quest, who: str, gold: int, gained: str, used: str, catalog: Catalog
) -> Deed:
    """Give or take gold, add a thing, or use one up."""
    holder = quest.play.party.holder(who)
    if holder.gold + gold < 0:
        raise GmError(f"{holder.name} has only {holder.gold} gold.")
    parts = []
    outcomes: list[Outcome] = []
    if gold:
        parts.append(f"{'gains' if gold > 0 else 'gives up'} {abs(gold)} gold")
        outcomes.append(GoldChanged(holder=holder.id, gold=gold))
    if gained:
        item = item_typed(gained, catalog).but(found=True)
        parts.append(f"gains {item.name}")
        outcomes.append(ItemGained(holder=holder.id, item=item))
    if used:
        item = carried(holder, used)
        parts.append(f"uses {item.name}")
        outcomes.append(ItemLost(holder=holder.id, item=item))
    if not parts:
        raise GmError("Fill in some gold or a find.")
    return quest.play.deed(f"{holder.name} {listed(parts)}.", *outcomes)


def item_typed(name: str, catalog: Catalog) -> Item:
    """The gear or the item that the GM means, whatever the case; else a thing with no card."""
    for card in (*catalog.items.values(), *catalog.equipment.values()):
        if name.casefold() in (card.id.casefold(), card.name.casefold()):
            return item_of(card)
    spell = catalog.card(name) or catalog.card(name.title())
    return item_of(spell).but(form="scroll") if spell else Item(name=name)


def carried(holder: Holder, name: str) -> Item:
    """The thing of this name that a holder has, whatever its case."""
    for item in reversed(holder.inventory):
        if item.name.casefold() == name.casefold():
            return item
    hint = suggest(name, (item.name for item in holder.inventory))
    raise GmError(f"{holder.name} has no {name}.{hint}")
