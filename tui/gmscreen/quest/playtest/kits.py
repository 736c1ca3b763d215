"""Each set of gear that a hero may come to have in a play, by the table's own rules of gear.

The kernel knows none of those rules. It only looks up which kit a change leads to.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from gmscreen.catalog.entries import DISARMS, TRAP_EXPERT
from gmscreen.catalog.loadout import weapon_of
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import is_worth_readying, readying, with_spares
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.playtest.kernel.layout import MAX_CHANGES, MAX_KITS

Change = Item | str
"""A piece of gear that is found, or the trait of one that is ruined."""


class Kits:
    """`sheets` has the party, and then each kit that has been come upon.

    Past the kernel's limits a find stays in the pack.
    """

    def __init__(self, party: Sequence[Hero], finds: Iterable[Item], ruins: Iterable[str]) -> None:
        self._copies = Counter(_as_found(item) for item in finds if item.gear)
        traits = sorted(set(ruins))
        self._can_be_ruined = bool(traits)
        changes: list[Change] = [*traits, *self._copies]
        self.changes = changes[:MAX_CHANGES]
        self._party = {hero.id: hero for hero in party}
        self.sheets = list(party)
        self._numbers = {self._key(hero): number for number, hero in enumerate(party)}

    def after(self, kit: int, change: int) -> int:
        """The kit that a change makes of one, which may be a new one."""
        hero = self._changed(self.sheets[kit], self.changes[change])
        key = self._key(hero)
        if key not in self._numbers and len(self.sheets) < MAX_KITS:
            self._numbers[key] = len(self.sheets)
            self.sheets.append(hero)
        return self._numbers.get(key, kit)

    def finding(self, item: Item) -> int | None:
        """The number of the change that finding something is, if it is one."""
        found = _as_found(item)
        return self.changes.index(found) if found in self.changes else None

    def ruining(self, trait: str) -> int:
        """The number of the change that ruins a piece with a trait."""
        return self.changes.index(trait)

    def _key(self, hero: Hero) -> Hashable:
        """What is only carried matters when it may be needed as a spare."""
        pieces = (item for item in hero.inventory if item.gear)
        held = [(item.id, item.readied) for item in pieces if item.readied or self._can_be_ruined]
        return hero.id, hero.has(DISARMS), hero.has(TRAP_EXPERT), tuple(sorted(held))

    def _changed(self, hero: Hero, change: Change) -> Hero:
        if isinstance(change, str):
            ruined = to_be_ruined(hero, change)
            return with_spares(hero, hero.losing(ruined)) if ruined else hero
        most = self._copies[change] + sum(map(change.is_like, self._party[hero.id].inventory))
        if sum(map(change.is_like, hero.inventory)) == most:
            return hero
        if is_worth_readying(hero, change):
            return readying(hero.gaining(change), change)
        return hero.gaining(change)


def to_be_ruined(hero: Hero, trait: str) -> Item | None:
    """What monsters choose: the best weapon in use that has a trait, or else other such gear."""

    def dice(item: Item) -> int:
        return weapon_of(item.gear, hero.stats).dice if item.gear and item.gear.is_weapon else 0

    in_use = (item for item in hero.inventory if item.readied)
    pieces = [item for item in in_use if item.gear and trait in item.gear.traits]
    return max(sorted(pieces, key=lambda item: item.id), key=dice, default=None)


def _as_found(item: Item) -> Item:
    return item.but(found=True)
