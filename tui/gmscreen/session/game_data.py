"""The tables, packs and box that actions read: the built-in ones, overlaid with the user's."""

import os
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.base.errors import GmError
from gmscreen.base.files import data_files, home, read_toml, reporting, shipped
from gmscreen.base.problems import defined_twice, refuse, validated
from gmscreen.catalog.catalog import Catalog, entries_of
from gmscreen.catalog.entries import Pack
from gmscreen.quest.scenario.box import EXPANSIONS_FILE, Box, BoxFile
from gmscreen.quest.scenario.traps import TRAPS_FILE
from gmscreen.session import table_folder

if TYPE_CHECKING:
    from gmscreen.dungeon.miniatures import Collection
    from gmscreen.rolling.library import Library

BOX = "box.toml"
Stamps = tuple[table_folder.Stamp, ...]


class GameData:
    """Loads on first use, and again whenever one of the user's files changes."""

    def __init__(self, tables: Sequence[Path] = ()) -> None:
        self._tables = tables
        self.loaded = False
        self._overlaid: tuple[Catalog, Pack, Catalog] | None = None
        self._folder = PackFolder()

    def load(self) -> None:
        """Read everything now, so that a fault in any file is known before it is needed."""
        self.loaded = True
        _ = self.library, self.catalog, self.box, self.miniatures

    @property
    def library(self) -> "Library":
        """Every table."""
        from gmscreen.rolling.library import is_toml_file

        found = data_files(table_folder.tables_folder())
        dropped = tuple(table_folder.stamp(path) for path in found if not is_toml_file(path))
        own = {os.path.realpath(path): path for path in found if is_toml_file(path)}
        paths = own | {os.path.realpath(path): path for path in self._tables}
        peers = frozenset(paths[real] for real in own)
        return _library(dropped, _stamps(list(paths.values())), peers)

    @property
    def catalog(self) -> Catalog:
        """Every figure and card."""
        return self.packs.catalog

    @property
    def packs(self) -> "PackFolder":
        """The packs in the user's folder, up to date."""
        self._folder.refresh()
        return self._folder

    def catalog_with(self, custom: Pack) -> Catalog:
        """The same with a session's own entries."""
        usual = self.catalog
        if not self._overlaid or self._overlaid[0] is not usual or self._overlaid[1] != custom:
            self._overlaid = usual, custom, usual.plus(custom)
        return self._overlaid[2]

    @property
    def box(self) -> Box:
        """The user's box if they have described it, else the base game's."""
        return _box(_stamps([box_path()]))

    @property
    def miniatures(self) -> "Collection":
        """The user's Warhammer Quest miniatures, if they have said which they own."""
        from gmscreen.session.miniatures_file import MINIATURES, read_miniatures

        return read_miniatures(home() / MINIATURES).collection(self.library)


class PackFolder:
    """Once the folder has been read, a `fault` in it leaves what was read in use.

    `files` has each pack by its `pack_address`.
    """

    def __init__(self) -> None:
        self.catalog = Catalog()
        self.files: Mapping[str, Pack] = {}
        self.fault = ""
        self._stamps: Stamps | None = None

    def refresh(self) -> None:
        """Read the folder again if any file in it has changed."""
        stamps: Stamps = ((packs_folder(), 0, 0),)  # No readable folder has these.
        try:
            stamps = _stamps(data_files(packs_folder(), ".json"))
            if stamps != self._stamps:
                self.catalog, self.files = _packs(stamps)
                self.fault = ""
        except GmError as error:
            if self._stamps is None:
                raise
            self.fault = str(error)
        self._stamps = stamps


def pack_address(path: Path) -> str:
    """A file's one name, which `home()` is joined to: relative within it, so that it can move."""
    real = Path(os.path.realpath(path))
    own = os.path.realpath(home())
    return real.relative_to(own).as_posix() if real.is_relative_to(own) else str(real)


def packs_folder() -> Path:
    """Where the packs are that every session has."""
    return home() / "packs"


def box_path() -> Path:
    """The user's box file if they have one, else the base game's."""
    own = home() / BOX
    return own if own.exists() else shipped() / "heroquest" / BOX


def _stamps(paths: Sequence[Path]) -> Stamps:
    stamps = []
    for path in paths:
        with reporting("read", path):
            status = path.stat()
        stamps.append((path, status.st_mtime_ns, status.st_size))
    return tuple(stamps)


@cache
def shipped_library() -> "Library":
    """The built-in tables."""
    from gmscreen.dungeon.armies import ARMIES_FILE
    from gmscreen.dungeon.building import built_row
    from gmscreen.dungeon.play.kit import KIT_FILE
    from gmscreen.rolling.library import Library

    files = data_files(shipped(), ".toml")
    others = (BOX, EXPANSIONS_FILE, TRAPS_FILE, KIT_FILE, ARMIES_FILE)
    return Library(builder=built_row).plus(path for path in files if path.name not in others)


@cache
def shipped_catalog() -> Catalog:
    """The built-in figures and cards."""
    return Catalog().plus(*Catalog().read(data_files(shipped() / "packs", ".json")))


@lru_cache(maxsize=4)
def _library(dropped: Stamps, stamps: Stamps, own: frozenset[Path]) -> "Library":
    """Dropped files come first, so that the rows of a TOML file can roll on their tables."""
    library = shipped_library()
    if dropped:
        library = table_folder.with_dropped(library, dropped)
    if not stamps:
        return library
    whole = library.plus((path for path, _, _ in stamps), peers=own)
    return table_folder.naming_replaced(library, whole, own)


@lru_cache(maxsize=4)
def _packs(stamps: Stamps) -> tuple[Catalog, dict[str, Pack]]:
    paths = [path for path, _, _ in stamps]
    packs = shipped_catalog().read(paths)
    refuse(defined_twice(dict(zip(paths, map(_defined, packs), strict=True))))
    files = dict(zip(map(pack_address, paths), packs, strict=True))
    return shipped_catalog().plus(*packs), files


def _defined(pack: Pack) -> list[str]:
    return [f"{kind} {id}" for kind, id in entries_of(pack)]


@lru_cache(maxsize=4)
def _box(stamps: Stamps) -> Box:
    return read_box(stamps[0][0])


def read_box(path: Path) -> Box:
    """The box that a file describes."""
    return read_box_file(path).box


def read_box_file(path: Path) -> BoxFile:
    """The same, with the expansions that are ticked."""
    return validated(BoxFile, read_toml(path), path)
