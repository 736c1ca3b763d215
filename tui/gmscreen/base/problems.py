"""Validation failures as messages that name the file, the entry and the field."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gmscreen.base.errors import GmError

M = TypeVar("M", bound=BaseModel)
MAX_SHOWN = 50
_SINGULAR = {"rows": "row", "teams": "team"}
_PLAINER = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key",
    "string_too_short": "is empty",
    "tuple_type": "must be a list",
    "model_type": "must be an entry with keys and values",
    "model_attributes_type": "must be an entry with keys and values",
}


def refuse(problems: Sequence[str]) -> None:
    """Raise all the problems as one error, if there are any."""
    if problems:
        raise _all_of(problems)


def defined_twice(names_by_file: Mapping[Path, Iterable[str]]) -> list[str]:
    """One line for each name, such as "table house.weather", that a second file defines too."""
    owners: dict[str, Path] = {}
    problems = []
    for path, names in names_by_file.items():
        for name in names:
            owner = owners.setdefault(name, path)
            if owner != path:
                problems.append(f"{owner} and {path} both define {name}. Remove or rename one.")
    return problems


def _all_of(problems: Sequence[str]) -> GmError:
    lines = list(problems[:MAX_SHOWN])
    if len(problems) > MAX_SHOWN:
        lines.append(f"... and {len(problems) - MAX_SHOWN:,} more.")
    return GmError("\n".join(lines))


def validated(shape: type[M], data: Any, where: object = "") -> M:
    """Data as a model. One fault refuses it, naming every fault."""
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        raise _all_of(described(error, data, where)) from error


def described(error: ValidationError, data: Any, where: object) -> list[str]:
    """One line for each failure in validating `data`, which came from `where`."""
    lines = []
    for failure in error.errors(include_url=False):
        parts = (str(where), _place(data, failure["loc"]), plainly(failure))
        lines.append(": ".join(part for part in parts if part))
    return list(dict.fromkeys(lines))


def plainly(failure: ErrorDetails) -> str:
    """What is wrong, to follow the name of the field."""
    if failure["type"] == "union_tag_invalid":
        context = failure["ctx"]
        return f"unknown type {context['tag']!r}; the types are {context['expected_tags']}"
    message = _PLAINER.get(failure["type"], failure["msg"])
    return message.removeprefix("Value error, ").replace("Input should", "should")


def _place(data: Any, location: Sequence[int | str]) -> str:
    """A path through the data, with entries named by their id or else counted from 1."""
    parts: list[str] = []
    for step in location:
        if isinstance(step, int) and isinstance(data, list) and step < len(data):
            data = data[step]
            owner = parts.pop() if parts else "entry"
            owner = _SINGULAR.get(owner, owner)
            if location[0] == "teams" and owner != "team" and not parts:
                owner += ", card"
            parts.append(f"{owner} {_entry_name(data, step)}")
        elif isinstance(data, dict):
            is_key = step in data or step == location[-1]
            is_union_tag = step == data.get("type")
            if is_key and not is_union_tag:
                parts.append(str(step))
                data = data.get(step)
    return ", ".join(parts)


def _entry_name(entry: Any, index: int) -> str:
    id = entry.get("id") if isinstance(entry, dict) else None
    return id if isinstance(id, str) else str(index + 1)


def check_known(ids: Iterable[str], known: Sequence[str]) -> None:
    """For a model's validator: raise ValueError at the first id that is not a known one."""
    for id in ids:
        if id not in known:
            raise ValueError(f'"{id}" is not one of {", ".join(known)}')
