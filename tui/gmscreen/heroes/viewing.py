"""A hero's sheet as a plain value, for any screen or page to show."""

from collections.abc import Collection

from gmscreen.base.words import sentence
from gmscreen.catalog.card_words import gist
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import against_readying
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.maps.scene import Carried, HeroSheet, KnownSpell


def stacks(holder: Holder) -> list[list[Item]]:
    """A holder's things with their likes, one list for each of the sheet's `items`."""
    piles: dict[tuple[str, str, str, bool], list[Item]] = {}
    for item in holder.inventory:
        piles.setdefault((item.id, item.name, item.form, item.readied), []).append(item)
    return list(piles.values())


def sheet_view(holder: Holder, spent: Collection[str] = ()) -> HeroSheet:
    """The sheet of an unhurt hero, or of the common purse. `spent` holds ids of cards."""
    items = tuple(_carried(holder, stack, spent) for stack in stacks(holder))
    purse = HeroSheet(name=holder.name, gold=holder.gold, items=items)
    if not isinstance(holder, Hero):
        return purse
    loadout = holder.loadout
    move = f"{loadout.movement_dice}d6" if loadout.movement_dice else str(holder.stats.move or 0)
    spells = (
        KnownSpell(spell.name, sentence(spell.school), gist(spell), spell.id in spent)
        for spell in holder.spells
    )
    return purse._replace(
        body=holder.body,
        full=holder.body,
        mind=holder.mind,
        attack=loadout.weapons[0].dice,
        defend=loadout.defense,
        move=move,
        spells=tuple(spells),
    )


def _carried(holder: Holder, stack: list[Item], spent: Collection[str]) -> Carried:
    item = stack[0]
    refusal = against_readying(holder, item) if isinstance(holder, Hero) else None
    return Carried(
        name=item.name,
        quantity=len(stack),
        about=about_item(item),
        form=item.form,
        gear=item.gear is not None,
        readied=item.readied,
        barred=refusal.brief if refusal else "",
        spent=item.gear is not None and item.id in spent,
    )


def about_item(item: Item) -> str:
    """What a thing does, in words."""
    if item.about:
        return item.about
    card = item.gear or item.use
    return sentence("; ".join(effect.words for effect in card.effects)) if card else ""
