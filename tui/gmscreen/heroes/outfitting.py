"""What a hero may wear and wield, and what has to make way for it."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import partial

from gmscreen.base.errors import Refusal
from gmscreen.base.words import listed, plural
from gmscreen.catalog.at_table import AddStat
from gmscreen.catalog.entries import DIAGONAL, DISARMS, NO_RANGED, TWO_SPELLS, Equipment
from gmscreen.catalog.loadout import clash, weapon_of
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.sheet import Hero

MEASURES = ("Attack", "Ranged", "Defend", "Move dice", "Body", "Mind")
_HELPFUL_TRAITS = frozenset({DIAGONAL, DISARMS, TWO_SPELLS})


def against_readying(hero: Hero, item: Item) -> Refusal | None:
    """The class rule that keeps a hero from using a piece of gear, if there is one."""
    gear = item.gear
    if gear is None:
        return None
    is_ranged = weapon_of(gear, hero.stats).range > 1
    for trait in (*gear.not_for, NO_RANGED) if is_ranged else gear.not_for:
        if hero.has(trait):
            full = f"{hero.name} cannot use the {item.name} ({_spoken(trait)})."
            return Refusal(f"barred: {_spoken(trait)}", full)
    if gear.only_for and not hero.is_among(gear.only_for):
        kinds = listed(plural(_spoken(trait)) for trait in gear.only_for)
        full = f"{hero.name} cannot use the {item.name}: it is only for {kinds}."
        return Refusal(f"only for {kinds}", full)
    return None


def _spoken(trait: str) -> str:
    return trait.replace("_", " ")


def displaced_by(hero: Hero, item: Item) -> list[Item]:
    """The readied things that take or block a piece's slot, or whose slot it blocks."""
    if item.gear is None:
        return []
    readied = (held for held in hero.inventory if held.readied)
    return [held for held in readied if held.gear and clash(held.gear, item.gear)]


def readying(hero: Hero, item: Item) -> Hero:
    """The hero with a carried piece in use, what was in its way put away, and spares taken up."""
    return with_spares(hero, swapping(hero, item))


def swapping(hero: Hero, item: Item) -> Hero:
    """As `readying`, but with no spares taken up."""
    for held in displaced_by(hero, item):
        hero = putting_away(hero, held)
    return _marking(hero, item, readied=True)


def with_spares(before: Hero, after: Hero) -> Hero:
    """The hero after a change, using the spares that it has made room for."""
    for spare in spares_taken_up(before, after):
        after = _marking(after, spare, readied=True)
    return after


def spares_taken_up(before: Hero, after: Hero) -> list[Item]:
    """The best carried gear for the hands and the places that a change has left empty."""
    gone = Counter(before.gear) - Counter(after.gear)
    taken = []
    while spares := [item for item in after.inventory if _stands_in(after, item, gone)]:
        best = max(spares, key=partial(_merit, after))
        after = _marking(after, best, readied=True)
        taken.append(best)
    return taken


def _stands_in(hero: Hero, item: Item, gone: Iterable[Equipment]) -> bool:
    """Whether a spare fits where something was, and costs the hero no die of Attack or Defend."""
    gear = item.gear
    if gear is None or item.readied or gear in hero.gear:
        return False
    if not any(gear == lost or gear.slots & lost.slots for lost in gone):
        return False
    if against_readying(hero, item) or displaced_by(hero, item):
        return False
    close, _, defend, *_ = measures(hero)
    new_close, _, new_defend, *_ = measures(_marking(hero, item, readied=True))
    return new_close >= close and new_defend >= defend


def _merit(hero: Hero, item: Item) -> tuple[int, ...]:
    assert item.gear is not None, "only gear is taken up"
    free_hands = -len(item.gear.slots)
    return *measures(_marking(hero, item, readied=True)), free_hands, len(_powers(item.gear))


def putting_away(hero: Hero, item: Item) -> Hero:
    """The hero with a piece carried but not in use."""
    return _marking(hero, item, readied=False)


def _marking(hero: Hero, item: Item, readied: bool) -> Hero:
    inventory = list(hero.inventory)
    inventory[inventory.index(item)] = item.but(readied=readied)
    return hero.but(inventory=tuple(inventory))


def is_worth_readying(hero: Hero, item: Item) -> bool:
    """Whether any player would put a new piece to use at once.

    The hero must be allowed it and lose nothing by it. If it displaces anything, it must also be
    better in some way. A trade, such as a shield for a larger axe, is left to the player.
    """
    if item.gear is None or against_readying(hero, item):
        return False
    if any(held.readied and held.is_like(item) for held in hero.inventory):
        return False
    before = measures(hero)
    after = measures(readying(hero.gaining(item), item))
    if any(new < old for old, new in zip(before, after, strict=True)):
        return False
    displaced = [held.gear for held in displaced_by(hero, item) if held.gear]
    if not displaced:
        return True
    powers = _powers(item.gear)
    if not all(_powers(gear) <= powers for gear in displaced):
        return False
    return after != before or all(_powers(gear) < powers for gear in displaced)


def measures(hero: Hero) -> tuple[int, ...]:
    """The figures of which more is always better, which `MEASURES` names."""
    loadout = hero.loadout
    close_dice = (weapon.dice for weapon in loadout.weapons if weapon.range <= 1)
    ranged_dice = (weapon.dice for weapon in loadout.weapons if weapon.range > 1)
    close = max(close_dice, default=hero.unarmed)
    ranged = max(ranged_dice, default=0)
    return close, ranged, loadout.defense, loadout.movement_dice, hero.body, hero.mind


def _powers(gear: Equipment) -> set[object]:
    """What a piece does that the measures do not count."""
    effects = (effect for effect in gear.at_table.effects if not isinstance(effect, AddStat))
    return {*effects, *_HELPFUL_TRAITS.intersection(gear.traits)}


def worth_in_a_fight(hero: Hero, gear: Equipment) -> Hashable:
    """What a hero has with a piece in use. Two pieces for which it is equal do the same."""
    item = item_of(gear)
    armed = readying(hero.gaining(item), item)
    return measures(armed), frozenset(power for held in armed.gear for power in _powers(held))


def without_winnings(hero: Hero) -> Hero:
    """The hero with no gold or finds, and with the gear in hand that the finds had displaced."""
    displacing = [find for find in hero.finds if find.readied]
    outfit = tuple(item for item in hero.inventory if not item.found)
    bare = hero.but(gold=0, inventory=outfit)
    finds_alone = hero.but(inventory=tuple(displacing))
    for item in outfit:
        if not item.readied and displaced_by(finds_alone, item) and not displaced_by(bare, item):
            bare = swapping(bare, item)
    return bare


def with_winnings(sheet: Hero, old: Hero) -> Hero:
    """A new sheet with an old one's gold and finds. The finds that were in use stay in use."""
    hero = sheet.but(inventory=tuple(item for item in sheet.inventory if not item.found))
    for find in old.finds:
        if find.readied:
            for held in displaced_by(hero, find):
                hero = putting_away(hero, held)
    return hero.but(gold=old.gold, inventory=(*hero.inventory, *old.finds))
