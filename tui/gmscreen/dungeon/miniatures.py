"""The miniatures that the GM owns, and which of them stand in for those that are missing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.words import counted, listed
from gmscreen.dungeon.armies import LARGE, MAN_SIZED, armies
from gmscreen.dungeon.pieces import Group

_WOUNDS_OF_THE_LARGE = 20


class Collection(Frozen):
    """How many there are of each miniature. With `only`, no other monsters are met."""

    figures: Ordered[str, int] = {}
    only: bool = False


def only_from(id: str) -> Collection:
    """One boxed set, with no stand-ins."""
    figures = next(one.figures for one in armies().set if one.id == id)
    return Collection(figures=figures, only=True)


def miniature_of(group: Group) -> str:
    """Every rank of a monster has the same miniature."""
    monster, _ = armies().untitled(group.name)
    return monster


def needed_for(groups: Iterable[Group]) -> Counter[str]:
    """How many of each miniature some groups take."""
    needed = Counter[str]()
    for group in groups:
        needed[miniature_of(group)] += group.count
    return needed


def stand_ins(groups: Sequence[Group], collection: Collection) -> list[str]:
    """What to use for each kind that is short, such as "2 Minotaurs for 2 Ogres"."""
    if not collection.figures:
        return []
    needed = needed_for(groups)
    owned = Counter(collection.figures)
    spare = owned - needed
    in_use = set(needed)
    sizes = {miniature_of(group): _size(miniature_of(group), group.wounds) for group in groups}
    short = needed - owned
    advice = []
    for monster in sorted(short, key=lambda name: -sizes[name]):
        taken = _take(monster, sizes[monster], short[monster], spare, in_use)
        figures = listed(counted(count, name) for name, count in taken.items())
        lacking = f"more {monster}" if owned[monster] else monster
        advice.append(f"{figures} for {counted(short[monster], lacking)}")
    return advice


def _take(
    monster: str, size: int, count: int, spare: Counter[str], in_use: set[str]
) -> dict[str, int]:
    """Take spare figures: of its size, not on the tile already, enough of one kind, and akin."""

    def unlikeness(name: str) -> tuple[int, bool, bool, bool]:
        is_akin = armies().are_kin(monster, name) or not {*name.split()}.isdisjoint(monster.split())
        return abs(_size(name) - size), name in in_use, spare[name] < count, not is_akin

    taken = {}
    for name in sorted(+spare, key=unlikeness):
        if not count:
            break
        taken[name] = min(count, spare[name])
        count -= taken[name]
    spare.subtract(taken)
    in_use.update(taken)
    return taken | {"coin": count} if count else taken


def _size(monster: str, wounds: int = 0) -> int:
    breed = armies().monsters.get(monster)
    if breed:
        return breed.size
    return LARGE if wounds >= _WOUNDS_OF_THE_LARGE else MAN_SIZED
