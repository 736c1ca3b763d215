"""A hero's sheet, and how it becomes a card for the Teams tab and back."""

from collections import Counter
from collections.abc import Collection
from functools import reduce
from typing import Self

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import listed, tallied
from gmscreen.catalog.at_table import AddStat
from gmscreen.catalog.entries import CASTER, Ability, Equipment, Side, Stats
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import Loadout, loadout_of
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

    def beyond(self, other: "Holder") -> tuple[Item, ...]:
        """The things that another does not have."""
        return reduce(Holder.losing, other.inventory, self).inventory

    def losses_to(self, later: "Holder") -> str:
        """A sentence about the things that a later sheet lacks, or ""."""
        lost = tallied(item.name for item in self.beyond(later))
        return f"{self.name} would lose: {listed(lost)}." if lost else ""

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
    """A hero or an ally. `stats` are without gear; `unarmed` is the Attack with no weapon."""

    template: str = ""
    side: Side = "hero"
    stats: Stats
    spells: tuple[Ability, ...] = ()
    traits: tuple[str, ...] = ()
    unarmed: int = 1
    hired: bool = False

    @property
    def estate(self) -> tuple[Item, ...]:
        """The things that they can leave to others. A mercenary's own gear goes with him."""
        return self.finds if self.hired else self.inventory

    @property
    def gear(self) -> tuple[Equipment, ...]:
        """What is worn or wielded."""
        return tuple(item.gear for item in self.inventory if item.gear and item.readied)

    @property
    def loadout(self) -> Loadout:
        """Weapons, Defend and movement with the gear."""
        return loadout_of(self.as_fighter())

    @property
    def body(self) -> int:
        """Full Body with the gear."""
        return max(1, self.stats.body + self._added("body"))

    @property
    def mind(self) -> int:
        """Mind with the gear."""
        return max(0, self.stats.mind + self._added("mind"))

    @property
    def reads_scrolls(self) -> bool:
        """Whether they are a caster by class, or know a spell."""
        return CASTER in self.traits or bool(self.spells)

    def _added(self, stat: str) -> int:
        effects = (effect for gear in self.gear for effect in gear.at_table.effects)
        return sum(one.value for one in effects if isinstance(one, AddStat) and one.stat == stat)

    def has(self, trait: str) -> bool:
        """Whether the hero, or anything that the hero carries, has a trait."""
        cards = (item.gear or item.use for item in self.inventory)
        return trait in self.traits or any(trait in card.traits for card in cards if card)

    def is_among(self, kinds: Collection[str]) -> bool:
        """Whether the hero has one of some traits, or is the figure that has it as its id."""
        return self.template in kinds or any(map(self.has, kinds))

    def as_fighter(self, wounds: int = 0) -> Fighter:
        """A card with the gear that is in use and the potions."""
        is_armed = any(gear.is_weapon for gear in self.gear)
        usable = [item.use for item in self.inventory if item.use and not item.form]
        return Fighter(
            hero_id=self.id,
            name=self.name,
            template=self.template,
            side=self.side,
            stats=self.stats if is_armed else self.stats.but(attack=self.unarmed),
            skills=self.spells,
            traits=self.traits,
            equipment=self.gear,
            items=tuple(Counter(usable).items()),
            wounds=wounds,
        )


def hero_of(fighter: Fighter, id: str) -> Hero:
    """A sheet for a card."""
    inventory = [item_of(gear).but(readied=True) for gear in fighter.equipment]
    for card, count in fighter.items:
        inventory += [item_of(card)] * count
    is_armed = any(gear.is_weapon for gear in fighter.equipment)
    return Hero(
        unarmed=min(1, fighter.stats.attack) if is_armed else fighter.stats.attack,
        id=id,
        name=fighter.name,
        template=fighter.template,
        side=fighter.side,
        stats=fighter.stats,
        spells=fighter.skills,
        traits=fighter.traits,
        inventory=tuple(inventory),
    )
