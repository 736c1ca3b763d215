"""Random numbers that depend only on a name."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
MAX_SEED = 2**53 - 1


class Chance:
    """Random numbers fixed by a name, the same on every machine and Python version."""

    __slots__ = ("_name", "_pool", "_refills")

    def __init__(self, *name: object) -> None:
        self._name = "|".join(map(str, name))
        self._pool = 0
        self._refills = 0

    def below(self, count: int) -> int:
        """A number from 0 to `count` - 1."""
        if self._pool.bit_length() < 160:
            self._refills += 1
            key = f"{self._name}#{self._refills}".encode()
            self._pool = int.from_bytes(blake2b(key).digest())
        self._pool, drawn = divmod(self._pool, count)
        return drawn

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, each as likely as its weight."""
        left = self.below(sum(weights))
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return index
        raise AssertionError("weights are never negative")

    def choice(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.below(len(options))]

    def rotated(self, options: Sequence[T]) -> list[T]:
        """All the options, starting from a random one."""
        start = self.below(len(options)) if options else 0
        return [*options[start:], *options[:start]]


def fresh_seed() -> int:
    """A seed that is short enough to read out."""
    return secrets.randbelow(1_000_000)
