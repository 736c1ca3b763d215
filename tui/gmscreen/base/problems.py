"""Validation failures as messages that name the file, the entry and the field."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from gmscreen.base.errors import GmError

M = TypeVar("M", bound=BaseModel)
MAX_SHOWN = 50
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
    more = [f"... and {len(problems) - MAX_SHOWN:,} more."] if len(problems) > MAX_SHOWN else []
    return GmError("\n".join([*problems[:MAX_SHOWN], *more]))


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
        message = _PLAINER.get(failure["type"], failure["msg"]).removeprefix("Value error, ")
        if failure["type"] == "union_tag_invalid":
            message = f"unknown type {failure['ctx']['tag']!r}; the types are {failure['ctx']['expected_tags']}"
        place = _place(data, failure["loc"])
        lines.append(
            ": ".join(filter(None, (str(where), place, message.replace("Input should", "should"))))
        )
    return list(dict.fromkeys(lines))


def _place(data: Any, location: Sequence[int | str]) -> str:
    """A path through the data, with entries named by id where they have one and counted from 1 otherwise."""
    parts: list[str] = []
    for step in location:
        if isinstance(step, int) and isinstance(data, list) and step < len(data):
            data = data[step]
            name = data.get("id") if isinstance(data, dict) else None
            owner = (
                parts.pop().replace("rows", "row").replace("teams", "team") if parts else "entry"
            )
            owner += ", card" * (location[0] == "teams" and owner != "team" and not parts)
            parts.append(f"{owner} {name if isinstance(name, str) else step + 1}")
        elif (
            isinstance(data, dict)
            and (step in data or step == location[-1])
            and step != data.get("type")
        ):
            parts.append(str(step))
            data = data.get(step)
    return ", ".join(parts)
