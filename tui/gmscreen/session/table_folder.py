"""The lists, sheets and other files in the user's folder of tables. None of them stops anything."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.base.errors import GmError, NoTable
from gmscreen.base.files import home, read_text, reporting

if TYPE_CHECKING:
    from gmscreen.rolling.library import Library
    from gmscreen.rolling.reading.texts import Reading

Stamp = tuple[Path, int, int]
"""A file, with its time and size."""
NOT_TABLES = ("readme", "license", "licence")


def tables_folder() -> Path:
    """Where the user's tables are."""
    return home() / "tables"


def stamp(path: Path) -> Stamp:
    """What tells that a file has changed, even one that cannot be read."""
    try:
        status = path.stat()
    except OSError:
        return path, 0, 0
    return path, status.st_mtime_ns, status.st_size


def with_dropped(library: "Library", stamps: Sequence[Stamp]) -> "Library":
    """The library with these files' tables, and with the reason for each file that is left out."""
    tables = dict(library.tables)
    files = dict(library.files)
    left_out = {}
    folder = tables_folder()
    for path, *version in stamps:
        reading = _read(path, folder, tuple(version))
        if isinstance(reading, str):
            left_out[path] = reading
            continue
        taken = [table.id for table in reading.tables if table.id in tables]
        if taken:
            left_out[path] = _taken(path, taken[0], files[taken[0]])
            continue
        if reading.faults:
            left_out[path] = "\n".join(reading.faults)
        for table in reading.tables:
            tables[table.id] = table
            files[table.id] = path
    return replace(library, tables=tables, files=files, left_out=left_out)


def naming_replaced(before: "Library", after: "Library", own: frozenset[Path]) -> "Library":
    """The later library, naming each dropped file whose id a TOML file beside it has taken."""
    from gmscreen.rolling.library import is_toml_file

    left_out = dict(after.left_out)
    for id, path in before.files.items():
        if not is_toml_file(path) and after.files[id] in own:
            left_out[path] = _taken(path, id, after.files[id])
    return replace(after, left_out=left_out)


def left_out_lines(library: "Library") -> list[str]:
    """A line for each file that is left out, with the first of its faults."""
    return [reason.partition("\n")[0] for reason in library.left_out.values()]


def _taken(path: Path, id: str, owner: Path) -> str:
    return f"{path}: {owner.name} has the id {id} already. Rename one."


def _is_ordinary(path: Path) -> bool:
    with reporting("read", path):
        return path.is_file()


@lru_cache(maxsize=4096)
def _read(path: Path, folder: Path, version: tuple[int, ...]) -> "Reading | str":
    """A file's tables, or why it has none. It is read again only for a new `version`."""
    from gmscreen.rolling.reading.texts import SUFFIXES, read_tables

    try:
        if path.suffix.lower() not in SUFFIXES or not _is_ordinary(path):
            raise NoTable(f"{path} holds no table: it is not a list, CSV, Markdown or JSON file.")
        if path.stem.lower() in NOT_TABLES:
            raise NoTable(f"{path} holds no table: by its name, it is about the others.")
        return read_tables(read_text(path), path.relative_to(folder), str(path))
    except GmError as error:
        return str(error)
