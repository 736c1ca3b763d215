"""Making heroes of cards, so that one who is in the party already stays the same person."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from gmscreen.base.words import distinct
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.heroes.party import COMMON, Party
from gmscreen.heroes.sheet import Hero, hero_of

Claimant = TypeVar("Claimant")
BASE_HEROES = ("barbarian", "dwarf", "elf", "wizard")
_LIKENESSES: tuple[Callable[[Fighter, Hero], bool], ...] = (
    lambda card, hero: card.hero_id == hero.id and card.name == hero.name,
    lambda card, hero: card.hero_id == hero.id,
    lambda card, hero: card.name == hero.name,
    lambda card, hero: bool(card.template) and card.template == hero.template,
)


def base_party(catalog: Catalog, after: Party | None = None) -> tuple[Hero, ...]:
    """The four heroes of the base game, who are none of those that came before them."""
    cards = [fighter_of(catalog.figure(id), catalog) for id in BASE_HEROES]
    before = (*after.absent, *after.fallen) if after else ()
    return recruited(cards, Party(fallen=before))


def recruited(cards: Sequence[Fighter], party: Party) -> tuple[Hero, ...]:
    """A sheet for each card, numbered where they would share a name."""
    names = distinct([card.name for card in cards], [COMMON.name])
    cards = [card.but(name=name) for card, name in zip(cards, names, strict=True)]
    known = recognised(cards, (*party.heroes, *party.absent), _LIKENESSES)
    taken = {holder.id for holder in party.holders}
    heroes = []
    for place, card in enumerate(cards):
        if place in known:
            old = known[place]
            sheet = hero_of(card, old.id).but(hired=old.hired)
            hero = _with_stowed(_without_finds(sheet, old), old)
        else:
            hero = hero_of(card, unused_id(card.name, taken))
        taken.add(hero.id)
        heroes.append(hero)
    return tuple(heroes)


def newcomer(card: Fighter, party: Party) -> Hero:
    """A sheet for someone who joins the party as it is."""
    (name,) = distinct([card.name], [holder.name for holder in (*party.heroes, COMMON)])
    id = unused_id(name, {holder.id for holder in party.holders})
    return hero_of(card.but(name=name), id)


def recognised(
    cards: Sequence[Claimant],
    heroes: Sequence[Hero],
    likenesses: Sequence[Callable[[Claimant, Hero], bool]],
) -> dict[int, Hero]:
    """Who each card is, by its place. The surest likeness goes first."""
    unclaimed = list(heroes)
    known: dict[int, Hero] = {}
    for is_like in likenesses:
        for place, card in enumerate(cards):
            matches = [hero for hero in unclaimed if is_like(card, hero)]
            if matches and place not in known:
                known[place] = matches[0]
                unclaimed.remove(matches[0])
    return known


def _without_finds(sheet: Hero, old: Hero) -> Hero:
    """A hero's card shows their finds too, which the party counts itself."""
    for find in old.finds:
        on_card = sum(item.is_like(find) for item in sheet.inventory)
        set_out_with = sum(item.is_like(find) and not item.found for item in old.inventory)
        if on_card > set_out_with:
            sheet = sheet.losing(find)
    return sheet


def _with_stowed(sheet: Hero, old: Hero) -> Hero:
    """A hero's card shows only gear in use and potions. The rest is not to be lost by that."""
    in_use = [item for item in old.inventory if item.readied and not item.found]
    taken_up = [item for item in sheet.inventory if not any(map(item.is_like, in_use))]
    for item in old.inventory:
        if item.found or item.readied or (item.use and not item.form):
            continue
        on_card = next(filter(item.is_like, taken_up), None)
        if on_card:
            taken_up.remove(on_card)
        else:
            sheet = sheet.gaining(item)
    return sheet


def unused_id(name: str, taken: Collection[str]) -> str:
    """An id for a new hero."""
    (id,) = distinct([f"hero {name}"], list(taken))
    return id
