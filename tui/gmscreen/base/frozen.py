"""Immutable values, and the differences between mappings of them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer

K = TypeVar("K")
V = TypeVar("V")


def _from_pairs(pairs: Any) -> Any:
    if not isinstance(pairs, list):
        return pairs
    try:
        return dict(pairs)
    except TypeError as error:
        raise ValueError("must be pairs of a key and a value") from error


def _as_pairs(mapping: Mapping[Any, Any]) -> list[Any]:
    return list(mapping.items())


Ordered = Annotated[
    dict[K, V], BeforeValidator(_from_pairs), PlainSerializer(_as_pairs, when_used="json")
]
"""A mapping that is stored as a list of pairs, because JSON need not keep keys in order."""


class Frozen(BaseModel):
    """A validated value. Its schema is built on first use, which keeps start-up short."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


def changed(old: Mapping[str, V], new: Mapping[str, V]) -> dict[str, V]:
    """The entries of `new` that `old` lacks or holds differently."""
    return {
        key: value
        for key, value in new.items()
        if old.get(key) is not value and old.get(key) != value
    }


def dropped(old: Mapping[str, V], new: Mapping[str, V]) -> tuple[str, ...]:
    """The keys of `old` that `new` lacks."""
    return tuple(key for key in old if key not in new)


def patched(
    old: Mapping[str, V], changes: Mapping[str, V], gone: Iterable[str] = ()
) -> dict[str, V]:
    """A copy of `old` with the differences applied."""
    new = {**old, **changes}
    for key in gone:
        new.pop(key, None)
    return new
