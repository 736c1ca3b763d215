"""Comparing parties that have played the same quests with the same dice."""

from collections.abc import Mapping
from math import sqrt
from statistics import covariance, fmean, variance

from gmscreen.base.shares import Z_95
from gmscreen.campaign.shopping import Difference, Purchase, Ranked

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
