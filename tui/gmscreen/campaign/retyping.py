"""A hero's sheet as lines to type, for heroes who have lived on paper until now."""

import re
from collections.abc import Mapping

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, listed, number, plural
from gmscreen.campaign.armoury import is_bought_for_use
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import MAX_NAME
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.outfitting import readying
from gmscreen.heroes.sheet import Hero
from gmscreen.heroes.viewing import sheet_view
from gmscreen.quest.play.belongings import item_typed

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
MAX_ALIKE = 99
_STATS = ("body", "mind", "defense", "movement_dice")
_COUNTED = re.compile(r"(\d+)x? +(.+)")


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
        hero = _carrying(hero, _things(fields["things"], hero, catalog))
    return hero


def _things(text: str, hero: Hero, catalog: Catalog) -> list[Item]:
    """The things in a list such as "battle axe, 2 healing"."""
    things = []
    for name in filter(None, map(str.strip, text.split(","))):
        count = 1
        counted = _COUNTED.fullmatch(name)
        if counted:
            name = counted[2]
            count = number(counted[1], f"The number of {name}", 1, MAX_ALIKE)
        things += [_thing(name, hero, catalog)] * count
    return things


def _thing(name: str, hero: Hero, catalog: Catalog) -> Item:
    """What has this name, else the only card with it in its name, else a thing with no card."""
    wanted = name.casefold()
    cards = [item_of(card) for card in (*catalog.equipment.values(), *catalog.items.values())]
    for item in (*hero.inventory, *cards):
        if wanted in _spellings(item):
            return item
    by_id_or_spell = item_typed(name.removesuffix(" (scroll)"), catalog)
    if by_id_or_spell.id:
        return by_id_or_spell
    fitting = [card for card in cards if f" {wanted}" in f" {card.name.casefold()}"]
    if len(fitting) > 1:
        names = listed(card.name for card in fitting)
        raise GmError(f'"{name}" fits {names}. Type more of the name.')
    return fitting[0] if fitting else Item(name=name)


def _spellings(item: Item) -> list[str]:
    form = f" ({item.form})" if item.form else ""
    return [f"{name}{form}".casefold() for name in (item.name, plural(item.name))]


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
    hero = hero.but(inventory=tuple(kept))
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
