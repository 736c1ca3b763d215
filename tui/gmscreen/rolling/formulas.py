"""The arithmetic of a dice expression: its value for one throw, its bounds and its exact odds."""

import operator
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import comb

_OPERATORS = {"+": operator.add, "-": operator.sub, "x": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Number:
    """A plain number."""

    number: int
    spread = 0

    def value(self, worths: Sequence[int]) -> int:
        """The number, whatever was thrown."""
        return self.number

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value."""
        return self.number, self.number

    def ways(self) -> Mapping[int, int]:
        """In how many equally likely ways each value comes up."""
        return {self.number: 1}


@dataclass(frozen=True)
class Pool:
    """Like dice added up: those from `start` to `stop` in the throw, or only the `kept` best."""

    start: int
    stop: int
    sides: tuple[int, ...]
    kept: int = 0
    highest: bool = True

    def value(self, worths: Sequence[int]) -> int:
        """The sum of its dice, given what each die of the whole throw is worth."""
        own = worths[self.start : self.stop]
        if self.kept:
            return sum(sorted(own, reverse=self.highest)[: self.kept])
        return sum(own)

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value."""
        count = self.kept or self.stop - self.start
        return count * min(self.sides), count * max(self.sides)

    @property
    def spread(self) -> int:
        """How far apart its sums can be before any die is dropped."""
        return (self.stop - self.start) * (max(self.sides) - min(self.sides))

    def ways(self) -> Mapping[int, int]:
        """In how many equally likely ways each value comes up."""
        if self.kept:
            return self._ways_of_kept()
        ways: Mapping[int, int] = {0: 1}
        for _ in range(self.start, self.stop):
            ways = _combined(ways, "+", Counter(self.sides))
        return ways

    def _ways_of_kept(self) -> Mapping[int, int]:
        """Go through the sides, best first, counting the ways in which so many dice show each."""
        count = self.stop - self.start
        states = Counter({(0, 0): 1})
        for side in sorted(self.sides, reverse=self.highest):
            before = states
            states = Counter()
            for (placed, total), ways in before.items():
                wanted = max(0, self.kept - placed)
                for showing in range(count - placed + 1):
                    later = placed + showing, total + side * min(showing, wanted)
                    states[later] += ways * comb(count - placed, showing)
        return {total: ways for (placed, total), ways in states.items() if placed == count}


@dataclass(frozen=True)
class Operation:
    """Two formulas joined by +, -, x or /. A divisor is above 0, and division rounds down."""

    left: "Formula"
    sign: str
    right: "Formula"

    def value(self, worths: Sequence[int]) -> int:
        """The result, given what each die of the whole throw is worth."""
        result: int = _OPERATORS[self.sign](self.left.value(worths), self.right.value(worths))
        return result

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value."""
        apply = _OPERATORS[self.sign]
        ends = product(self.left.bounds, self.right.bounds)
        corners = [apply(left, right) for left, right in ends]
        return min(corners), max(corners)

    @property
    def spread(self) -> int:
        """How far apart the values of its widest part can be: the cost of counting its odds."""
        low, high = self.bounds
        return max(high - low, self.left.spread, self.right.spread)

    def ways(self) -> Mapping[int, int]:
        """In how many equally likely ways each value comes up."""
        return _combined(self.left.ways(), self.sign, self.right.ways())


Formula = Number | Pool | Operation


def _combined(left: Mapping[int, int], sign: str, right: Mapping[int, int]) -> Mapping[int, int]:
    ways = Counter[int]()
    for (first, first_ways), (second, second_ways) in product(left.items(), right.items()):
        ways[_OPERATORS[sign](first, second)] += first_ways * second_ways
    return ways
