"""Building an encounter of monsters that belong together, worth about so much gold."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gmscreen.base.words import counted
from gmscreen.dungeon.armies import LARGE, MAN_SIZED, SMALL, Band, armies
from gmscreen.dungeon.bestiary import gold_of
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.library import Library
from gmscreen.rolling.rows import Row

_SPREAD = range(70, 131)
"""A built row's worth, in hundredths of the mean."""
_TROOPS = {SMALL: range(4, 13), MAN_SIZED: range(3, 11), LARGE: range(2, 5)}
_ALLIES = {SMALL: range(4, 13), MAN_SIZED: range(2, 7), LARGE: range(1, 3)}
_MOST_OF_A_KIND = 12
_ALLIES_SHARE = range(15, 41)
_LEADERS_WORTH = 1.5
"""The least that a leader is worth, in followers."""
_NEAR_ENOUGH = 0.12
_TRIES = 12
_STRETCH = 2
"""How far above its usual top rank a monster may go when nothing else fits."""


class Squad(NamedTuple):
    """So many of a monster at a rank, each worth `gold`."""

    monster: str
    rank: int
    number: int
    gold: int

    @property
    def name(self) -> str:
        """Such as "Elite Orc"."""
        return armies().titled(self.monster, self.rank)


def built_row(library: Library, mean_gold: int, chance: Chance) -> Row:
    """A row of monsters for a table that has none of its own."""
    squads = build(mean_gold * chance.choice(_SPREAD) // 100, library, chance)
    text = " + ".join(counted(squad.number, squad.name) for squad in squads)
    phrases = tuple(f"{squad.number} {squad.name}" for squad in squads)
    return Row(text=text or "Nothing", gives={"monster": phrases}, build=mean_gold)


def build(
    gold: int, library: Library, chance: Chance, stock: Mapping[str, int] | None = None
) -> list[Squad]:
    """Squads worth about that gold, within any stock of miniatures. Failing that, the nearest."""

    def miss(squads: Sequence[Squad]) -> int:
        return abs(_worth(squads) - gold)

    drafts = []
    for draft in _Builder(gold, library, chance, stock).drafts():
        if miss(draft) <= _NEAR_ENOUGH * gold:
            return draft
        drafts.append(draft)
    return min(drafts, key=miss, default=[])


def _worth(squads: Sequence[Squad]) -> int:
    return sum(squad.number * squad.gold for squad in squads)


class _Builder:
    """Drafts encounters at random: the usual ones first, and then any that the stock allows."""

    def __init__(
        self, gold: int, library: Library, chance: Chance, stock: Mapping[str, int] | None
    ) -> None:
        self._gold = gold
        self._library = library
        self._chance = chance
        self._stock = stock
        self._breeds = armies().monsters
        self._is_stretching = False
        self._used = Counter[str]()

    def drafts(self) -> Iterator[list[Squad]]:
        bands = [band for band in armies().band if any(map(self._spare, band.troops))]
        for attempt in range(3 * _TRIES if bands else 0):
            self._is_stretching = attempt >= _TRIES
            draft = self._draft(self._chance.choice(bands))
            if draft and len({squad.name for squad in draft}) == len(draft):
                yield draft

    def _draft(self, band: Band) -> list[Squad]:
        self._used.clear()
        chance = self._chance
        allies: list[Squad] = []
        leader: list[Squad] = []
        if chance.below(2):
            share = self._gold * chance.choice(_ALLIES_SHARE) // 100
            allies = self._squad(band.allies, share, _ALLIES)
        if chance.below(2):
            leader = self._leader(band)
        left = self._gold - _worth(allies) - _worth(leader)
        kinds = [name for name in band.troops if all(name != one.monster for one in allies)]
        troops = self._squad(kinds, left, _TROOPS)
        if not troops and self._is_stretching:
            troops = self._nearest(kinds, left)
        if not troops or any(one.gold < _LEADERS_WORTH * troops[0].gold for one in leader):
            return []
        return [*troops, *allies, *leader]

    def _squad(self, monsters: Sequence[str], gold: int, sizes: Mapping[int, range]) -> list[Squad]:
        """One squad of a usual size that is worth about that gold, if there is any."""
        options = []
        for one in self._figures(monsters):
            number = round(gold / one.gold)
            is_usual = number in sizes[self._breeds[one.monster].size]
            if is_usual and number <= self._spare(one.monster):
                options.append(one._replace(number=number))
        return self._one_of(options)

    def _nearest(self, monsters: Sequence[str], gold: int) -> list[Squad]:
        """The squad of any size that comes nearest to that gold."""
        options = []
        for one in self._figures(monsters):
            number = min(max(1, round(gold / one.gold)), self._spare(one.monster))
            options.append(one._replace(number=number))
        options.sort(key=lambda squad: abs(_worth([squad]) - gold))
        return options[:1]

    def _leader(self, band: Band) -> list[Squad]:
        """A figure worth a fifth to a half of the whole. With no leader's miniature, a trooper."""
        leaders = band.leaders
        if leaders and not any(map(self._spare, leaders)):
            leaders = band.troops
        figures = self._figures(leaders)
        return self._one_of([one for one in figures if 2 * one.gold <= self._gold <= 5 * one.gold])

    def _figures(self, monsters: Sequence[str]) -> Iterator[Squad]:
        """One of each monster that can be had, at each of its ranks."""
        for monster in filter(self._spare, monsters):
            top = self._breeds[monster].top
            if top and self._is_stretching:
                top = min(top + _STRETCH, len(armies().rank))
            for rank in range(top + 1):
                gold = gold_of(monster, rank, self._library)
                if gold > 0:
                    yield Squad(monster, rank, 1, gold)

    def _one_of(self, options: Sequence[Squad]) -> list[Squad]:
        if not options:
            return []
        squad = self._chance.choice(options)
        self._used[squad.monster] += squad.number
        return [squad]

    def _spare(self, monster: str) -> int:
        if self._stock is None:
            return _MOST_OF_A_KIND
        spare = self._stock.get(monster, 0) - self._used[monster]
        return max(0, min(spare, _MOST_OF_A_KIND))
