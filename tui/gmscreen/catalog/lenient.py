"""Reading what people write: camelCase keys, nulls, and the keys of other tools.

A lenient model extends a stored one, and `stored` turns it into that one. Only stored models leave
the reader, so a new spelling never changes what a session holds.
"""

from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, model_validator
from pydantic.alias_generators import to_camel

from gmscreen.base.frozen import Frozen

F = TypeVar("F", bound=Frozen)
LENIENT = ConfigDict(
    alias_generator=to_camel, populate_by_name=True, extra="ignore", str_max_length=2000
)
_NEVER_SUGGESTED = ("traits", "inFights", "atTable")
"""Packs older than these keys may hold other tools' keys that look like them."""


class Lenient(Frozen):
    """Ignores the keys of other tools, but refuses one that looks like a slip for ours."""

    model_config = LENIENT

    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls, data: Any) -> Any:
        return without_slips(cls, data) if isinstance(data, dict) else data


def without_slips(model: type[Frozen], data: dict[str, Any]) -> dict[str, Any]:
    """The data without its nulls. A key that is nearly one of the model's is refused."""
    for key in data.keys() - _keys_of(model):
        absent = {
            known.lower(): known
            for known in map(to_camel, model.model_fields)
            if known not in data and known not in _NEVER_SUGGESTED
        }
        spelling = key.lower().replace("defend", "defense")[:40]
        close = get_close_matches(spelling, absent, n=1, cutoff=0.8)
        if close:
            raise ValueError(f'"{key}" is not a known key. Did you mean "{absent[close[0]]}"?')
    return {key: value for key, value in data.items() if value is not None or key == "move"}


@cache
def _keys_of(model: type[Frozen]) -> frozenset[str]:
    return frozenset([*model.model_fields, *map(to_camel, model.model_fields)])


def stored(written: Lenient, shape: type[F]) -> F:
    """What was read, as a stored model that it extends. It has passed that model's checks."""
    values = {name: _stored_value(getattr(written, name)) for name in shape.model_fields}
    return cast(F, shape.model_construct(**values))


def _stored_value(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_stored_value, value))
    kind: type = type(value)
    shape = _stored_shape(kind)
    return stored(value, shape) if shape else value


@cache
def _stored_shape(kind: type) -> type[Frozen] | None:
    """The stored model that a lenient one extends, if it is lenient and extends one."""
    if not issubclass(kind, Lenient):
        return None
    for base in kind.__mro__:
        if issubclass(base, Frozen) and not issubclass(base, Lenient) and base is not Frozen:
            return base
    return None
