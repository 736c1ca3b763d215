"""A hero's sheet, and how it becomes a card for the Teams tab and back."""

from collections import Counter
from typing import Self

from gmscreen.base.frozen import Frozen
from gmscreen.catalog.entries import Ability, Side, Stats
from gmscreen.catalog.fighter import Fighter
from gmscreen.heroes.items import Item, item_of


class Holder(Frozen):
    """Whoever can own things. The id stays when the name changes."""

    id: str
    name: str
    gold: int = 0
    inventory: tuple[Item, ...] = ()

    @property
    def finds(self) -> tuple[Item, ...]:
        """The things that were won on the way."""
        return tuple(item for item in self.inventory if item.found)

    def gaining(self, item: Item) -> Self:
        """With one more thing."""
        return self.but(inventory=(*self.inventory, item))

    def losing(self, item: Item) -> Self:
        """With one such thing fewer, if there is any. The very same goes before its likes."""
        kept = list(self.inventory)
        likes = [held for held in kept if held.is_like(item)]
        if likes:
            kept.remove(item if item in likes else likes[0])
        return self.but(inventory=tuple(kept))


class Hero(Holder):
    """A hero or an ally. `stats` are without gear."""

    template: str = ""
    side: Side = "hero"
    stats: Stats
    spells: tuple[Ability, ...] = ()
    traits: tuple[str, ...] = ()

    def has(self, trait: str) -> bool:
        """Whether the hero, or anything that the hero carries, has a trait."""
        cards = (item.gear or item.use for item in self.inventory)
        return trait in self.traits or any(trait in card.traits for card in cards if card)

    def as_fighter(self, wounds: int = 0) -> Fighter:
        """A card with the gear that is in use and the potions."""
        gear = (item.gear for item in self.inventory if item.gear and item.readied)
        usable = [item.use for item in self.inventory if item.use and not item.form]
        return Fighter(
            hero_id=self.id,
            name=self.name,
            template=self.template,
            side=self.side,
            stats=self.stats,
            skills=self.spells,
            traits=self.traits,
            equipment=tuple(gear),
            items=tuple(Counter(usable).items()),
            wounds=wounds,
        )


def hero_of(fighter: Fighter, id: str) -> Hero:
    """A sheet for a card."""
    inventory = [item_of(gear).but(readied=True) for gear in fighter.equipment]
    for card, count in fighter.items:
        inventory += [item_of(card)] * count
    return Hero(
        id=id,
        name=fighter.name,
        template=fighter.template,
        side=fighter.side,
        stats=fighter.stats,
        spells=fighter.skills,
        traits=fighter.traits,
        inventory=tuple(inventory),
    )
