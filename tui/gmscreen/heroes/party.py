"""The party: who is in it, who has left it, and what it holds in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal, cast

from gmscreen.heroes.outfitting import with_winnings
from gmscreen.heroes.owners import called
from gmscreen.heroes.sheet import Hero, Holder

COMMON = Holder.model_construct(id="party", name="The party")  # Its schema can wait.


Whereabouts = Literal["present", "absent", "fallen"]


@dataclass(frozen=True)
class Party:
    """Those who are `absent`, or have `fallen` in earlier quests, keep what they own."""

    heroes: tuple[Hero, ...] = ()
    absent: tuple[Hero, ...] = ()
    common: Holder = COMMON
    fallen: tuple[Hero, ...] = ()

    @property
    def holders(self) -> tuple[Holder, ...]:
        """All who can own something."""
        return (*self.heroes, self.common, *self.absent, *self.fallen)

    @property
    def everyone(self) -> tuple[Hero, ...]:
        """The present, the absent and the fallen."""
        return (*self.heroes, *self.absent, *self.fallen)

    @property
    def gold(self) -> int:
        """What they have between them."""
        return sum(holder.gold for holder in self.holders)

    def hero(self, who: str) -> Hero:
        """The present hero with this id or, as the GM would type it, this name."""
        return called(who, self.heroes)

    def anyone(self, who: str) -> Hero:
        """As `hero`, but it may also be one who is absent or has fallen."""
        return called(who, self.everyone)

    def holder(self, who: str) -> Holder:
        """As `anyone`, but it may also be the common purse."""
        if who.casefold() in ("", COMMON.id, COMMON.name.casefold()):
            return self.common
        return self.anyone(who)

    def place_of(self, hero: Hero) -> Whereabouts:
        """Where one of `everyone` is."""
        if hero in self.heroes:
            return "present"
        return "absent" if hero in self.absent else "fallen"

    def changing(self, id: str, change: Callable[[Holder], Holder]) -> "Party":
        """The party with one holder's belongings changed."""
        if id == COMMON.id:
            return replace(self, common=change(self.common))

        def changed(heroes: Sequence[Hero]) -> tuple[Hero, ...]:
            return tuple(cast(Hero, change(hero)) if hero.id == id else hero for hero in heroes)

        return Party(changed(self.heroes), changed(self.absent), self.common, changed(self.fallen))

    def seating(self, hero: Hero, place: Whereabouts | None, before: str = "") -> "Party":
        """The party with a sheet in a place, instead of any with its id. With none, it is gone.

        One who is new to that place comes `before` the hero with that id, or else last.
        """

        def seated(heroes: Sequence[Hero], is_there: bool) -> tuple[Hero, ...]:
            ahead = takewhile(lambda other: other.id != before, heroes)
            sheets = {other.id: other for other in (*ahead, hero, *heroes)} | {hero.id: hero}
            return tuple(sheet for id, sheet in sheets.items() if is_there or id != hero.id)

        return Party(
            seated(self.heroes, place == "present"),
            seated(self.absent, place == "absent"),
            self.common,
            seated(self.fallen, place == "fallen"),
        )

    def made_of(self, sheets: Sequence[Hero]) -> "Party":
        """The party as these heroes. Any who was in it before keeps their gold and finds."""
        known = {hero.id: hero for hero in (*self.absent, *self.heroes)}
        heroes = []
        for sheet in sheets:
            old = known.pop(sheet.id, None)
            heroes.append(with_winnings(sheet, old) if old else sheet)
        return replace(self, heroes=tuple(heroes), absent=tuple(known.values()))
