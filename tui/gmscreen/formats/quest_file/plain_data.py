"""A quest file as plain data, within limits, and known to be whole and of a version we read."""

import re
import tomllib
from pathlib import Path
from typing import Any

from gmscreen.base.errors import GmError
from gmscreen.base.files import read_text
from gmscreen.base.parsing import parse_toml
from gmscreen.base.words import plain, plain_lines
from gmscreen.formats.quest_file import fields
from gmscreen.formats.quest_file.fields import Keys

_ONE_LINE = {"name", "title", "mark", "theme", "like", "figure", "id", "disguise", "room", "area"}
_FORMAT_LINE = re.compile(
    rf"""^[ \t\xa0]*+format[ \t\xa0]*=[ \t\xa0]*["']{fields.FORMAT}""", re.MULTILINE
)
# tomllib's time and memory grow with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}\.){{50}}", re.MULTILINE)


def says_it_is_a_quest(text: str) -> bool:
    """Whether a file's text has the line that marks a quest file, sound or not."""
    return bool(_FORMAT_LINE.search(text))


def read_document(path: Path) -> Keys:
    """The file's keys, without those that only tell its format. All its text is made plain."""
    text = read_text(path, fields.MAX_BYTES)
    if not says_it_is_a_quest(text):
        raise GmError(f'{path} is not a quest file. One begins with: format = "{fields.FORMAT}"')
    if _DEEP_KEY.search(text):
        raise GmError(f"{path} is nested too deeply: the limit is {fields.MAX_DEPTH}.")
    parse_toml(text, str(path))  # This words the faults, but its data has lost the line breaks.
    keys: Keys = _cleaned(tomllib.loads(text), path, "", 0)
    keys.pop("format", None)
    _check_version(keys.pop("version", None), path)
    end = keys.pop("end", None)
    if keys.get("exported") and end is None:
        raise GmError(f"{path} is cut off: its last line, [end], is missing. Get a whole copy.")
    if end:
        raise GmError(f"{path}: [end] takes no keys. Move them up, under their own heading.")
    return keys


def _check_version(version: object, path: Path) -> None:
    if type(version) is not int or version < 1:
        raise GmError(f"{path}: after its format, it needs the line: version = {fields.VERSION}")
    if version > fields.VERSION:
        raise GmError(f"{path} is a quest file of a later version. Update gmscreen to open it.")


def _cleaned(data: Any, path: Path, key: str, depth: int) -> Any:
    if depth > fields.MAX_DEPTH:
        raise GmError(f"{path} is nested too deeply: the limit is {fields.MAX_DEPTH}.")
    if isinstance(data, str):
        if len(data) > fields.MAX_TEXT:
            raise GmError(f"{path}: {key}: shorten it to {fields.MAX_TEXT:,} characters.")
        return plain(data) if key in _ONE_LINE else plain_lines(data)
    is_squares = key in ("rock", "squares")
    if isinstance(data, list | dict) and len(data) > fields.MAX_ENTRIES and not is_squares:
        raise GmError(f"{path}: {key}: there may be at most {fields.MAX_ENTRIES:,} entries.")
    if isinstance(data, list):
        return [_cleaned(item, path, key, depth + 1) for item in data]
    if isinstance(data, dict):
        names = {plain(name)[:100]: value for name, value in data.items()}
        return {name: _cleaned(value, path, name, depth + 1) for name, value in names.items()}
    return data
