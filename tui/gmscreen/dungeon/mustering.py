"""Keeping an encounter to the miniatures that the GM owns."""

from collections import Counter
from collections.abc import Sequence

from gmscreen.base.words import counted, listed, slug
from gmscreen.dungeon.bestiary import known_profile
from gmscreen.dungeon.building import build
from gmscreen.dungeon.miniatures import needed_for
from gmscreen.dungeon.pieces import Encounter, Group
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import source_of

_GOLD_A_WOUND = 20
"""What a monster that pays no gold, such as a Ghost, counts as being worth."""


def mustered(encounter: Encounter, stock: Counter[str], roller: Roller, seed: int) -> Encounter:
    """The encounter with each roll that the stock cannot supply built anew, to the same gold.

    What the GM typed stays as it is.
    """
    by_roll: dict[str, list[Group]] = {}
    for group in encounter.groups:
        by_roll.setdefault(source_of(group.id), []).append(group)
    typed = {source for source in by_roll if roller.rolls[source].how == "edited"}
    lacking = []
    for source in sorted(by_roll, key=lambda source: source not in typed):
        needed = needed_for(by_roll[source])
        if source in typed or needed <= stock:
            stock = stock - needed
        else:
            lacking.append(source)
    rulings = []
    for source in lacking:
        rolled = listed(counted(group.count, group.name) for group in by_roll[source])
        chance = Chance(seed, source, "owned", rolled)
        by_roll[source] = _rebuilt(by_roll[source], stock, roller, chance)
        stock = stock - needed_for(by_roll[source])
        if by_roll[source]:
            rulings.append(f"Built from what you own, in place of {rolled}.")
        else:
            rulings.append(f"You have no miniatures left for {rolled}.")
    groups = tuple(group for groups in by_roll.values() for group in groups)
    return encounter.but(groups=groups, rulings=tuple(rulings))


def _rebuilt(
    rolled: Sequence[Group], stock: Counter[str], roller: Roller, chance: Chance
) -> list[Group]:
    gold = sum(group.count * (group.gold or _GOLD_A_WOUND * group.wounds) for group in rolled)
    source = source_of(rolled[0].id)
    return [
        Group(
            id=f"{source}#{slug(squad.name)}",
            name=squad.name,
            count=squad.number,
            profile=known_profile(squad.name, roller.library),
            added=True,
        )
        for squad in build(gold, roller.library, chance, stock)
    ]
