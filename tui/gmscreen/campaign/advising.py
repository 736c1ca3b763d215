"""Ranking purchases by playtest. Importing this compiles the kernel, or loads it from a cache.

It is given a party and never a quest, so it cannot give one away. Every purchase plays a heat, and
the most promising play on. All have the same dice, play for play.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from statistics import covariance, fmean, variance
from threading import Event

from gmscreen.base.errors import GmError
from gmscreen.base.shares import Z_95
from gmscreen.campaign.shopping import (
    BuyingAdvice,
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
from gmscreen.quest.generation.levers import without_levers
from gmscreen.quest.play.quest import Quest, QuestBegun, begin
from gmscreen.quest.play.state import Play
from gmscreen.quest.playtest.engine import PackedCopy
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.quest.scenario.box import Box
from gmscreen.rolling.chance import MAX_SEED, Chance
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Roller

QUESTS = 5
_ROLLED = 12
_SIZE = "1D6+4"
_SAMPLE = range(10**6, 10**6 + 10)
"""The batches by which the quests are chosen, which no heat reaches."""
_TELLING_CHANCE = 0.4
_PLAYS_A_HEAT = 4800
_PLACES = (None, 16, 8)
"""How many purchases go into each heat."""

Heroes = Sequence[Hero]
BATCH = 4
Deaths = list[list[float]]
"""For each quest, the share of each batch of plays in which a hero died."""


def mean(deaths: Deaths) -> float:
    """The chance of a death, over all the quests."""
    return fmean(map(fmean, deaths))


def paired_difference(one: Deaths, other: Deaths) -> Difference:
    """How much likelier a death is with `one`. The margin is the dice's, for these very quests.

    The plays that only one of them has tell how lucky the shared ones were. That luck is taken off
    the other's, as far as the two move together: a control variate.
    """
    shared = len(other[0])
    if len(one[0]) < shared:
        value, margin = paired_difference(other, one)
        return Difference(-value, margin)
    paired = [batches[:shared] for batches in one]
    spread = fmean(map(variance, paired))
    slope = fmean(map(covariance, paired, other)) / spread if spread else 0.0
    residues = [
        [theirs - slope * ours for ours, theirs in zip(*pair, strict=True)]
        for pair in zip(paired, other, strict=True)
    ]
    noise = fmean(map(variance, residues)) / shared
    noise += (1 - slope) ** 2 * fmean(map(variance, one)) / len(one[0])
    value = (1 - slope) * mean(one) - mean(residues)
    return Difference(round(value, 9), round(Z_95 * sqrt(noise / len(one)), 9))


def ranked(deaths: Mapping[Purchase, Deaths], without: Deaths) -> list[Ranked]:
    """The purchases by how much each lowers the chance of a death, and then by price."""
    lowers = {purchase: paired_difference(without, own) for purchase, own in deaths.items()}
    order = sorted(deaths, key=lambda purchase: (-lowers[purchase].value, purchase.offer.price))
    best = deaths[order[0]]
    close = [
        purchase
        for purchase in order
        if lowers[purchase].is_positive
        and not paired_difference(deaths[purchase], best).is_positive
    ]
    return [
        Ranked(
            purchase,
            lowers=lowers[purchase],
            plays=BATCH * sum(map(len, deaths[purchase])),
            is_close=len(close) > 1 and purchase in close,
        )
        for purchase in order
    ]


@dataclass
class PartyTrial:
    """A party, and its plays so far."""

    heroes: Heroes
    deaths: Deaths = field(default_factory=lambda: [[] for _ in range(QUESTS)])

    @property
    def batches(self) -> int:
        """How many it has played of each quest."""
        return len(self.deaths[0])


@dataclass(frozen=True)
class Adviser:
    """`effort` multiplies the plays. Any thread may set `stop`, to call the advice off."""

    library: Library
    catalog: Catalog
    box: Box
    stop: Event
    seed: int = 0
    effort: int = 1
    threads: int = DEFAULT_THREADS

    def advice(self, play: Play) -> BuyingAdvice:
        """All that a party can afford, by how much it lowers the chance of a death."""
        alike = by_effect(affordable(play, self.catalog))
        if not alike:
            raise GmError("The party cannot afford anything that it could use.")
        quests = self._typical_quests(_living(play))
        without = PartyTrial(_living(play))
        deeds = {purchase: buy_together(play, purchase, self.catalog) for purchase in alike}
        trials = {
            purchase: PartyTrial(_living(play.during(deed))) for purchase, deed in deeds.items()
        }
        running = list(trials.values())
        for places in _PLACES:
            if places:
                running = sorted(trials.values(), key=partial(_promise, without))[-places:]
            self._heat(quests, [without, *running])
        ranking = []
        for line in ranked({one: trial.deaths for one, trial in trials.items()}, without.deaths):
            twin = line._replace(is_close=False, like=line.purchase.offer.name)
            ranking += [line, *(twin._replace(purchase=other) for other in alike[line.purchase])]
        return BuyingAdvice(mean(without.deaths), QUESTS, tuple(ranking))

    def _heat(self, quests: Sequence[Quest], trials: Sequence[PartyTrial]) -> None:
        """Bring some trials to the same, greater, number of plays."""
        more = max(2, self.effort * _PLAYS_A_HEAT // (len(trials) * QUESTS * BATCH))
        until = max(trial.batches for trial in trials) + more

        def play_on(trial: PartyTrial) -> None:
            later = self._deaths(quests, range(trial.batches, until), trial.heroes)
            for deaths, batches in zip(trial.deaths, later, strict=True):
                deaths += batches

        with ThreadPoolExecutor(self.threads) as pool:
            list(pool.map(play_on, trials))

    def _typical_quests(self, heroes: Heroes) -> list[Quest]:
        """The rolled quests that are least sure for a party, as only those tell choices apart."""
        quests = [self._rolled(number) for number in range(_ROLLED)]
        deaths = map(fmean, self._deaths(quests, _SAMPLE, heroes))
        by_doubt = sorted(
            zip(deaths, quests, strict=True), key=lambda pair: abs(pair[0] - _TELLING_CHANCE)
        )
        return [quest for _, quest in by_doubt[:QUESTS]]

    def _rolled(self, number: int) -> Quest:
        seed = Chance("typical quest", number).below(MAX_SEED)
        blank = begin(QuestBegun(number=0, seed=seed, size=_SIZE, box=self.box, plot=True))
        quest, _ = rework(blank, Roller(blank.tree, self.library), self.catalog, "all")
        # Aid that suits the party would hide what the party lacks.
        return replace(quest, scenario=without_levers(quest.scenario))

    def _deaths(self, quests: Sequence[Quest], batches: range, heroes: Heroes) -> Deaths:
        return [self._played(quest, batches, heroes) for quest in quests]

    def _played(self, quest: Quest, batches: range, heroes: Heroes) -> list[float]:
        if self.stop.is_set():
            raise GmError("The advice was called off.")
        table = PackedCopy(Packed(setup_of(quest, self.catalog, self.library, heroes)), Tactics())
        seed = Chance(self.seed, quest.begun.seed).below(MAX_SEED)
        deaths = []
        for batch in batches:
            table.record["any_death"] = 0
            table.play(seed, range(batch * BATCH, (batch + 1) * BATCH))
            deaths.append(int(table.record["any_death"]) / BATCH)
        return deaths


def _living(play: Play) -> Heroes:
    return [hero for hero in play.heroes if play.body(hero)]


def _promise(without: PartyTrial, trial: PartyTrial) -> float:
    """The most that a purchase may well do, so that bad luck counts for less than no effect."""
    lowers = paired_difference(without.deaths, trial.deaths)
    return lowers.value + lowers.margin / 2
