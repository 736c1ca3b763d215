"""A hero's sheet as lines to type, for heroes who have lived on paper until now."""

from collections.abc import Mapping

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, listed, number
from gmscreen.campaign.armoury import is_bought_for_use
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import MAX_NAME
from gmscreen.heroes.finds import FindReader, entries_in
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import readying, with_spares
from gmscreen.heroes.sheet import Hero
from gmscreen.heroes.viewing import sheet_view

FIELDS = {
    "gold": "Gold",
    "things": "Things",
    "body": "Body",
    "mind": "Mind",
    "unarmed": "Attack, unarmed",
    "defense": "Defend",
    "movement_dice": "Move dice",
    "name": "Name",
}
_STATS = ("body", "mind", "defense", "movement_dice")


def fields_of(hero: Hero) -> dict[str, str]:
    """Each field as it would be typed. The stats are without gear."""
    texts = {stat: str(getattr(hero.stats, stat)) for stat in _STATS}
    texts["things"] = ", ".join(item.label for item in sheet_view(hero).items)
    texts |= {"gold": str(hero.gold), "unarmed": str(hero.unarmed), "name": hero.name}
    return {field: texts[field] for field in FIELDS}


def retyped(hero: Hero, changes: Mapping[str, str], catalog: Catalog) -> Hero:
    """The hero with some fields retyped. A bad value is refused, naming its field."""
    fields = fields_of(hero) | dict(changes)
    if not 0 < len(fields["name"]) <= MAX_NAME:
        raise GmError(f"Name must have 1 to {MAX_NAME} characters.")

    def figure(field: str) -> int:
        least = 1 if field == "body" else 0
        return number(fields[field], FIELDS[field], least, MAX_STAT)

    stats = hero.stats.but(**{stat: figure(stat) for stat in _STATS})
    hero = hero.but(name=fields["name"], stats=stats, unarmed=figure("unarmed"))
    if "gold" in changes:
        hero = hero.but(gold=number(fields["gold"] or "0", "Gold", 0, MAX_GOLD))
    if "things" in changes:
        reader = FindReader(catalog, held=hero.inventory, by_part=True)
        finds = [found for entry in entries_in(fields["things"]) for found in reader.read(entry)]
        hero = _carrying(hero, [found.item for found in finds if not found.gold])
        hero = hero.but(gold=hero.gold + sum(found.gold for found in finds))
    return hero


def _carrying(hero: Hero, things: list[Item]) -> Hero:
    """What the hero had stays as it was. New gear is put to use as if it were bought."""
    unclaimed = sorted(hero.inventory, key=lambda item: not item.readied)
    kept = []
    new = []
    for thing in things:
        held = next(filter(thing.is_like, unclaimed), None)
        if held:
            unclaimed.remove(held)
            kept.append(held)
        else:
            new.append(thing.but(readied=False, found=True))
    hero = with_spares(hero, hero.but(inventory=tuple(kept)))
    for item in new:
        is_used = is_bought_for_use(hero, item)
        hero = hero.gaining(item)
        if is_used:
            hero = readying(hero, item)
    return hero


def against_retyping(old: Hero, new: Hero) -> list[str]:
    """What the GM may not have meant: a thing left out, or a misspelt one."""
    reasons = [old.losses_to(new)]
    unknown = [item.name for item in new.beyond(old) if not item.id]
    if unknown:
        reasons.append(f"No card is called {listed(unknown)}, so it would have no effect.")
    return list(filter(None, reasons))
