"""A sequence that only grows, for immutable states that share their past."""

from collections.abc import Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class AppendOnly(Generic[T]):
    """An immutable sequence whose longer versions share its storage, so adding is quick."""

    __slots__ = ("_items", "_length")

    def __init__(self, items: list[T] | None = None) -> None:
        self._items = items or []
        self._length = len(self._items)

    def plus(self, item: T) -> "AppendOnly[T]":
        """This sequence with one more item."""
        items = self._items
        is_longest_version = 0 < self._length == len(items)
        if not is_longest_version:
            items = items[: self._length]
        items.append(item)
        return AppendOnly(items)

    def last(self, count: int) -> list[T]:
        """The newest items, oldest first."""
        return self._items[max(0, self._length - count) : self._length]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AppendOnly) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"AppendOnly({list(self)!r})"
