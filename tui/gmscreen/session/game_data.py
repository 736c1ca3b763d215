"""The tables, packs and box that actions read: the built-in ones, overlaid with the user's."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from gmscreen.base.files import data_files, home, read_toml, reporting, shipped
from gmscreen.base.problems import defined_twice, refuse, validated
from gmscreen.catalog.catalog import KINDS, Catalog
from gmscreen.catalog.entries import Pack
from gmscreen.dungeon.play.kit import KIT_FILE
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.expansions import EXPANSIONS_FILE, BoxFile
from gmscreen.quest.scenario.traps import TRAPS_FILE
from gmscreen.rolling.library import Library

BOX = "box.toml"
Stamps = tuple[tuple[Path, int, int], ...]


class GameData:
    """Loads on first use, and again whenever one of the user's files changes."""

    def __init__(self, tables: Sequence[Path] = ()) -> None:
        self._tables = tables
        self.loaded = False
        self._overlaid: tuple[Catalog, Pack, Catalog] | None = None

    def load(self) -> None:
        """Read everything now, so that a fault in any file is known before it is needed."""
        self.loaded = True
        _ = self.library, self.catalog, self.box

    @property
    def library(self) -> Library:
        """Every table."""
        own = {os.path.realpath(path): path for path in data_files(home() / "tables", ".toml")}
        paths = own | {os.path.realpath(path): path for path in self._tables}
        return _library(_stamps(list(paths.values())), frozenset(paths[real] for real in own))

    @property
    def catalog(self) -> Catalog:
        """Every figure and card."""
        return _catalog(_stamps(data_files(home() / "packs", ".json")))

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
def shipped_library() -> Library:
    """The built-in tables."""
    files = data_files(shipped(), ".toml")
    others = (BOX, EXPANSIONS_FILE, TRAPS_FILE, KIT_FILE)
    return Library().plus(path for path in files if path.name not in others)


@cache
def shipped_catalog() -> Catalog:
    """The built-in figures and cards."""
    return Catalog().plus(*Catalog().read(data_files(shipped() / "packs", ".json")))


@lru_cache(maxsize=4)
def _library(stamps: Stamps, own: frozenset[Path]) -> Library:
    if not stamps:
        return shipped_library()
    return shipped_library().plus((path for path, _, _ in stamps), peers=own)


@lru_cache(maxsize=4)
def _catalog(stamps: Stamps) -> Catalog:
    paths = [path for path, _, _ in stamps]
    packs = shipped_catalog().read(paths)
    refuse(defined_twice(dict(zip(paths, map(_defined, packs), strict=True))))
    return shipped_catalog().plus(*packs)


def _defined(pack: Pack) -> list[str]:
    return [f"{kind} {entry.id}" for kind in KINDS for entry in getattr(pack, kind)]


@lru_cache(maxsize=4)
def _box(stamps: Stamps) -> Box:
    return read_box(stamps[0][0])


def read_box(path: Path) -> Box:
    """The box that a file describes."""
    return read_box_file(path).box


def read_box_file(path: Path) -> BoxFile:
    """The same, with the expansions that are ticked."""
    return validated(BoxFile, read_toml(path), path)
