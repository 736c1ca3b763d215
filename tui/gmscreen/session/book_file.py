"""Remembering what the GM's book says, in their own table files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from gmscreen.base.files import data_files, home, read_text, read_toml, reporting, write_text
from gmscreen.base.parsing import parse_toml
from gmscreen.base.problems import validated
from gmscreen.rolling.library import Lookup, TableFile
from gmscreen.rolling.profiles import Profile, single_spaced

BOOK_FILE = "my-book.toml"
_PREFACE = "# What your Warhammer Quest book says. The console adds to this file, and so can you.\n"


def remember_profile(profile: Profile) -> None:
    """Keep a profile for good, in place of any that the GM has of that name."""

    def is_same(entry: Mapping[str, Any]) -> bool:
        return single_spaced(entry["name"]).casefold() == single_spaced(profile.name).casefold()

    values = {"name": profile.name, "stats": profile.stats, "traits": str(profile.traits)}
    _remember("profile", values, is_same)


def remember_lookup(lookup: Lookup) -> None:
    """Keep the monsters of one total on a table for good."""

    def is_same(entry: Mapping[str, Any]) -> bool:
        return Lookup.model_validate(entry).key == lookup.key

    _remember("lookup", lookup.model_dump(mode="json"), is_same)


def _remember(
    kind: str, values: Mapping[str, Any], is_same: Callable[[Mapping[str, Any]], bool]
) -> None:
    """Change the entry where it stands, or else add it. All else stays as it was written."""
    folder = home() / "tables"
    path, place = _find(folder, kind, is_same)
    written = read_text(path) if path.exists() else _PREFACE
    ending = "\n\n" if place is None else "\n"
    document: Any = tomlkit.parse(written.rstrip("\n") + ending)
    if place is None:
        entries = document.setdefault(kind, tomlkit.aot())
        entries.append({key: _inline(value) for key, value in values.items()})
    else:
        _update(document[kind][place], values)
    text = tomlkit.dumps(document)
    validated(TableFile, parse_toml(text, str(path)), path)
    with reporting("create", folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_text(path, [text], replace=True)


def _find(
    folder: Path, kind: str, is_same: Callable[[Mapping[str, Any]], bool]
) -> tuple[Path, int | None]:
    """The file that has such an entry, and its place there; or the book's file."""
    for path in data_files(folder, ".toml"):
        data = read_toml(path)
        validated(TableFile, data, path)
        for place, entry in enumerate(data.get(kind, ())):
            if is_same(entry):
                return path, place
    return folder / BOOK_FILE, None


def _update(entry: Any, values: Mapping[str, Any]) -> None:
    """Touch only the values that differ, so that the comments beside the others stay."""
    for key in entry.keys() - values.keys():
        del entry[key]
    for key, value in values.items():
        if isinstance(value, dict):
            _update(entry[key], value)
        elif entry.get(key) != value:
            entry[key] = value


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table
