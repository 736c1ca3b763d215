"""Ranking purchases by playtest. Importing this compiles the kernel, or loads it from a cache.

It is given a party and never a quest, so it cannot give one away. Every purchase plays a heat, and
the best go on to longer ones. Within a heat all have the same dice, so differences are taken
batch by batch. Each heat has fresh dice, so the luck that got a purchase there is not in its figure.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import hypot, sqrt
from statistics import fmean, variance
from threading import Event

from gmscreen.base.errors import GmError
from gmscreen.base.shares import Z_95
from gmscreen.campaign.shopping import (
    Advice,
    Difference,
    Purchase,
    Ranked,
    affordable,
    buy_together,
    by_effect,
)
from gmscreen.catalog.catalog import Catalog
from gmscreen.compiling.waves import DEFAULT_THREADS
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.generation.generate import rework
from gmscreen.quest.play.state import Play
from gmscreen.quest.playtest.engine import Table
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.state import Quest, QuestBegun, begin
from gmscreen.rolling.chance import MAX_SEED, Chance
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Roller

QUESTS = 5
_ROLLED = 12
_SIZE = "1D6+4"
_BATCH = 4
_TRIAL_BATCHES = 10
_PLAYS_A_HEAT = 4800
_PLACES = (None, 16, 6)
"""How many purchases go into each heat."""

Heroes = Sequence[Hero]
Deaths = list[list[float]]
"""For each quest, the share of each batch of plays in which a hero died."""


@dataclass(frozen=True)
class Adviser:
    """`effort` multiplies the plays. Once `stop` is set, the advice means nothing."""

    library: Library
    catalog: Catalog
    box: Box
    stop: Event
    seed: int = 0
    effort: int = 1
    threads: int = DEFAULT_THREADS

    def advice(self, play: Play) -> Advice:
        """All that a party can afford, by how much it lowers the chance of a death."""
        alike = by_effect(affordable(play, self.catalog))
        if not alike:
            raise GmError("The party cannot afford anything that it could use.")
        quests = self._typical_quests(_living(play))
        running = list(alike)
        lines: list[Ranked] = []
        beaten: list[Ranked] = []
        results: dict[Purchase, list[Ranked]] = {purchase: [] for purchase in running}
        for heat, places in enumerate(_PLACES):
            if places:
                running = sorted(running, key=lambda one: -_promise(results[one]))[:places]
            beaten[:0] = (line for line in lines if line.purchase not in running)
            death, lines = self._heat(heat, play, running, quests)
            for line in lines:
                results[line.purchase].append(line)
        ranking = []
        for line in (*lines, *beaten):
            twin = line._replace(is_close=False, like=line.purchase.offer.name)
            ranking += [line, *(twin._replace(purchase=other) for other in alike[line.purchase])]
        return Advice(death, QUESTS, tuple(ranking))

    def _heat(
        self, heat: int, play: Play, purchases: Sequence[Purchase], quests: Sequence[Quest]
    ) -> tuple[float, list[Ranked]]:
        """The chance of a death with no purchase, and the purchases in their order."""
        deeds = (buy_together(play, purchase, self.catalog) for purchase in purchases)
        parties = [_living(play), *(_living(play.during(deed)) for deed in deeds)]
        batches = max(2, self.effort * _PLAYS_A_HEAT // (len(parties) * QUESTS * _BATCH))
        with ThreadPoolExecutor(self.threads) as pool:
            without, *deaths = pool.map(partial(self._deaths, quests, heat, batches), parties)
        is_final = heat == len(_PLACES) - 1
        return _mean(without), _ranking(dict(zip(purchases, deaths, strict=True)), without, is_final)

    def _typical_quests(self, heroes: Heroes) -> list[Quest]:
        """Rolled quests that are the least sure for a party, since only those tell choices apart."""
        quests = [self._rolled(number) for number in range(_ROLLED)]
        deaths = map(fmean, self._deaths(quests, len(_PLACES), _TRIAL_BATCHES, heroes))
        by_doubt = sorted(zip(deaths, quests, strict=True), key=lambda pair: abs(pair[0] - 0.4))
        return [quest for _, quest in by_doubt[:QUESTS]]

    def _rolled(self, number: int) -> Quest:
        seed = Chance("typical quest", number).below(MAX_SEED)
        blank = begin(QuestBegun(number=0, seed=seed, size=_SIZE, box=self.box, plot=True))
        quest, _ = rework(blank, Roller(blank.tree, self.library), self.catalog, "all")
        return quest

    def _deaths(self, quests: Sequence[Quest], heat: int, batches: int, heroes: Heroes) -> Deaths:
        deaths: Deaths = [[0.0] * batches for _ in quests]
        for number, quest in enumerate(quests):
            if self.stop.is_set():
                break
            table = Table(Packed(setup_of(quest, self.catalog, self.library, heroes)), Tactics())
            seed = Chance(self.seed, heat, number).below(MAX_SEED)
            for batch in range(batches):
                table.record["any_death"] = 0
                table.play(seed, range(batch * _BATCH, (batch + 1) * _BATCH))
                deaths[number][batch] = int(table.record["any_death"]) / _BATCH
        return deaths


def _living(play: Play) -> Heroes:
    return [hero for hero in play.heroes if play.body(hero)]


def _promise(heats: Sequence[Ranked]) -> float:
    """The most that a purchase may well do, so that bad luck counts for less than no effect."""
    plays = sum(line.plays for line in heats)
    lowers = sum(line.lowers.value * line.plays for line in heats) / plays
    margin = hypot(*(line.lowers.margin * line.plays for line in heats)) / plays
    return lowers + margin / Z_95


def _ranking(deaths: dict[Purchase, Deaths], without: Deaths, is_final: bool) -> list[Ranked]:
    order = sorted(deaths, key=lambda purchase: (_mean(deaths[purchase]), purchase.offer.price))
    best = deaths[order[0]]
    close = [one for one in order if not paired_difference(deaths[one], best).is_clear]
    return [
        Ranked(
            purchase,
            lowers=paired_difference(without, deaths[purchase]),
            plays=_BATCH * sum(map(len, without)),
            finalist=is_final,
            is_close=is_final and len(close) > 1 and purchase in close,
        )
        for purchase in order
    ]


def _mean(deaths: Deaths) -> float:
    return fmean(map(fmean, deaths))


def paired_difference(one: Deaths, other: Deaths) -> Difference:
    """How much likelier a death is with `one`. The margin is the dice's, for these very quests."""
    gaps = [
        [mine - theirs for mine, theirs in zip(ours, others, strict=True)]
        for ours, others in zip(one, other, strict=True)
    ]
    error = sqrt(sum(variance(batches) / len(batches) for batches in gaps)) / len(gaps)
    return Difference(_mean(gaps), Z_95 * error)
