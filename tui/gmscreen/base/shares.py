"""Counts as shares of a whole."""

from math import sqrt
from typing import NamedTuple

Z_95 = 1.959964


class Share(NamedTuple):
    """A fraction of some trials, with its 95% Wilson interval."""

    value: float
    low: float
    high: float


def share_of(count: int, trials: int) -> Share:
    """A count as a share of some trials. With no trials, it could be anything."""
    if not trials:
        return Share(0.0, 0.0, 1.0)
    value = count / trials
    weight = Z_95**2 / trials
    middle = (value + weight / 2) / (1 + weight)
    half = sqrt(weight * (value * (1 - value) + weight / 4)) / (1 + weight)
    low = middle - half if count else 0.0
    high = middle + half if count < trials else 1.0
    return Share(value, low, high)
