"""Counts as shares of a whole."""

from collections.abc import Sequence
from math import ceil, floor, hypot, sqrt
from typing import NamedTuple

Z_95 = 1.959964


class Share(NamedTuple):
    """A fraction of some trials, with its 95% Wilson interval."""

    value: float
    low: float
    high: float

    def span(self, digits: int) -> str:
        """The interval in percent, rounded outward so that it claims no more than is known."""
        scale = 10**digits
        low = floor(100 * scale * self.low) / scale
        high = min(100, ceil(100 * scale * self.high) / scale)
        return f"{low:.{digits}f}-{high:.{digits}f}"


def share_of(count: int, trials: int, deviations: float = Z_95) -> Share:
    """A count as a share of some trials. With no trials, it could be anything."""
    if not trials:
        return Share(0.0, 0.0, 1.0)
    value = count / trials
    weight = deviations**2 / trials
    middle = (value + weight / 2) / (1 + weight)
    half = sqrt(weight * (value * (1 - value) + weight / 4)) / (1 + weight)
    low = middle - half if count else 0.0
    high = middle + half if count < trials else 1.0
    return Share(value, low, high)


def differ(one: Share, other: Share) -> bool:
    """Whether two shares differ by more than noise, by Newcombe's interval for a difference."""
    less, more = sorted((one, other))
    return more.value - less.value > hypot(more.value - more.low, less.high - less.value)


def alike(shares: Sequence[Share]) -> list[list[int]]:
    """The indices of each longest run of shares of which no two differ, the highest run first."""
    order = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
    groups: list[list[int]] = []
    for start, first in enumerate(order):
        group = [first]
        for index in order[start + 1 :]:
            if any(differ(shares[index], shares[member]) for member in group):
                break
            group.append(index)
        is_new = not groups or group[-1] not in groups[-1]
        if len(group) > 1 and is_new:
            groups.append(group)
    return groups


def percent(fraction: float, digits: int = 1) -> str:
    """Such as "39.2%". Only never is 0% and only always is 100%."""
    step = 10**-digits
    if 0 < 100 * fraction < step:
        return f"<{step:.{digits}f}%"
    if 100 - step < 100 * fraction < 100:
        return f">{100 - step:.{digits}f}%"
    return f"{fraction:.{digits}%}"
