"""A model as the keys in which it differs from a usual one, and back.

This goes by the model's own fields, so a new field of plain data needs no code here.
TOML has no null, so `false` stands for it.
"""

from collections.abc import Collection, Mapping
from types import NoneType
from typing import Any, TypeVar, get_args

from pydantic import BaseModel

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.problems import validated
from gmscreen.base.words import MAX_GOLD
from gmscreen.quest.scenario.parts import PieceKind

FORMAT = "gmscreen quest"
VERSION = 1
SUFFIX = ".toml"
PIECE_KINDS: tuple[PieceKind, ...] = get_args(PieceKind)
MAX_BYTES = 1_000_000
MAX_ENTRIES = 1000
"""Of one list, such as the monsters or a room's finds."""
MAX_TEXT = 20_000
MAX_DEPTH = 16

M = TypeVar("M", bound=BaseModel)
Keys = dict[str, Any]
_TAG = "type"


def differences(part: BaseModel, usual: object = None, but: Collection[str] = ()) -> Keys:
    """The fields that are not as in `usual`, or without one, not at their defaults."""
    keys = {}
    for name, field in type(part).model_fields.items():
        if name in but:
            continue
        value = getattr(part, name)
        if isinstance(usual, BaseModel):
            expected = getattr(usual, name)
            if value != expected:
                keys[name] = _as_data(value, expected)
            continue
        is_tag = name == _TAG and bool(value)
        if is_tag or value != field.get_default(call_default_factory=True):
            keys[name] = _as_data(value)
    return keys


def _as_data(value: Any, usual: object = None) -> Any:
    if isinstance(value, BaseModel):
        return differences(value, usual)
    if isinstance(value, tuple | list):
        return [_as_data(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _as_data(item) for key, item in value.items()}
    return False if value is None else value


def built(shape: type[M], keys: Keys, usual: M | None = None, also: Collection[str] = ()) -> M:
    """The usual model with these keys changed. `also` are keys that the caller has read."""
    for key in keys:
        if key not in shape.model_fields:
            hint = suggest(key, [*shape.model_fields, *also]) or " Remove it."
            raise GmError(f'"{key}" is not a known key.{hint}')
    part = validated(shape, _overlaid(usual, keys) if usual else keys)
    for name, value in part:
        is_count = isinstance(value, int) and not isinstance(value, bool)
        has_own_bounds = bool(shape.model_fields[name].metadata)
        if is_count and not has_own_bounds and not 0 <= value <= MAX_GOLD:
            raise GmError(f"{name}: must be from 0 to {MAX_GOLD:,}.")
    return part


def _overlaid(usual: BaseModel, keys: Keys) -> Keys:
    values = dict(usual)
    fields = type(usual).model_fields
    for name, value in keys.items():
        before = values.get(name)
        may_be_none = name in fields and NoneType in get_args(fields[name].annotation)
        if value is False and may_be_none:
            values[name] = None
        elif isinstance(value, dict) and isinstance(before, BaseModel):
            values[name] = _overlaid(before, value)
        else:
            values[name] = value
    return values
