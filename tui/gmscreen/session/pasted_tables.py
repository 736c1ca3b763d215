"""A pasted table: what is understood of it, and keeping it as a file in the user's folder."""

from collections.abc import Mapping
from pathlib import Path

from gmscreen.base.errors import GmError
from gmscreen.base.files import MAX_FILE_BYTES, reporting, write_text
from gmscreen.base.problems import refuse
from gmscreen.base.words import slug
from gmscreen.rolling.library import Library
from gmscreen.rolling.reading.texts import MAX_STEM, Reading, read_tables, suffix_for
from gmscreen.session.table_folder import NOT_TABLES, tables_folder

UNTITLED = "Pasted table"


def check_size(text: str) -> None:
    """Refuse a paste that would be too large a file."""
    if len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise GmError(f"That is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB.")


def _file_for(text: str, name: str) -> Path:
    return Path(slug(name)[:MAX_STEM] + suffix_for(text))


def understood(text: str, name: str, answers: Mapping[str, str]) -> Reading:
    """The tables that the text would give if it were saved under this name. A doubt is `Unsure`."""
    check_size(text)
    return read_tables(text, _file_for(text, name or UNTITLED), answers=answers)


def free_name(title: str, library: Library) -> str:
    """The title, numbered if a table or a file is called that already."""
    title = title[: MAX_STEM - 4]
    name = title
    number = 1
    while _is_taken(name, library):
        number += 1
        name = f"{title} {number}"
    return name


def _is_taken(name: str, library: Library) -> bool:
    stem = slug(name)[:MAX_STEM]
    if stem in NOT_TABLES or any(path.stem == stem for path in library.left_out):
        return True
    return any(f"{id}.".startswith(f"house.{stem}.") for id in library.tables)


def save(
    text: str, name: str, library: Library, answers: Mapping[str, str] | None = None
) -> Reading:
    """Keep the text in a new file: as it was pasted or, if it took answers, as TOML.

    Nothing is ever replaced.
    """
    reading = understood(text, name, answers or {})
    path = tables_folder() / _file_for(text, name)
    if answers:
        refuse(reading.faults)
        path = path.with_suffix(".toml")
        text = _as_toml(reading)
    if _is_taken(name, library):
        raise GmError(f"The name {name} is taken. Choose another.")
    with reporting("make", path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, [text.removesuffix("\n"), "\n"])
    return reading


def _as_toml(reading: Reading) -> str:
    import tomlkit

    tables = [table.model_dump(mode="json", exclude_defaults=True) for table in reading.tables]
    return tomlkit.dumps({"table": tables})
