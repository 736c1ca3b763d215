"""The party: who is in it, who has left it, and what it holds in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from gmscreen.base.errors import GmError, suggest
from gmscreen.heroes.outfitting import with_winnings
from gmscreen.heroes.sheet import Hero, Holder

COMMON = Holder(id="party", name="The party")


@dataclass(frozen=True)
class Party:
    """Those who are `absent` keep what they own, for when they come back."""

    heroes: tuple[Hero, ...] = ()
    absent: tuple[Hero, ...] = ()
    common: Holder = COMMON

    @property
    def holders(self) -> tuple[Holder, ...]:
        """All who can own something."""
        return (*self.heroes, self.common, *self.absent)

    @property
    def gold(self) -> int:
        """What they have between them."""
        return sum(holder.gold for holder in self.holders)

    def hero(self, who: str) -> Hero:
        """The hero with this id or, as the GM would type it, this name."""
        for hero in self.heroes:
            if hero.id == who:
                return hero
        namesakes = [hero for hero in self.heroes if hero.name.casefold() == who.casefold()]
        if namesakes:
            return min(namesakes, key=lambda hero: hero.name != who)
        hint = suggest(who, (hero.name for hero in self.heroes))
        raise GmError(f"Nobody in the party is called {who}.{hint}")

    def holder(self, who: str) -> Holder:
        """As `hero`, but it may also be the common purse."""
        if who.casefold() in ("", COMMON.id, COMMON.name.casefold()):
            return self.common
        return self.hero(who)

    def changing(self, id: str, change: Callable[[Holder], Holder]) -> "Party":
        """The party with one holder's belongings changed."""
        if id == COMMON.id:
            return Party(self.heroes, self.absent, change(self.common))

        def changed(heroes: Sequence[Hero]) -> tuple[Hero, ...]:
            return tuple(cast(Hero, change(hero)) if hero.id == id else hero for hero in heroes)

        return Party(changed(self.heroes), changed(self.absent), self.common)

    def made_of(self, sheets: Sequence[Hero]) -> "Party":
        """The party as these heroes. Any who was in it before keeps their gold and finds."""
        known = {hero.id: hero for hero in (*self.absent, *self.heroes)}
        heroes = []
        for sheet in sheets:
            old = known.pop(sheet.id, None)
            heroes.append(with_winnings(sheet, old) if old else sheet)
        return Party(tuple(heroes), tuple(known.values()), self.common)
