"""The pack files that a session follows: what has changed in them, and what they still lack."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.files import home, read_json
from gmscreen.catalog.catalog import Catalog, Key, entries_of
from gmscreen.catalog.entries import Entry, Pack
from gmscreen.session.decisions import ActionContext
from gmscreen.session.game_data import pack_address, packs_folder, shipped_catalog
from gmscreen.session.table_folder import stamp


class PackNews(NamedTuple):
    """The files that differ from what the session last saw, and why any cannot be read."""

    changed: Mapping[str, Pack] = {}
    faults: tuple[str, ...] = ()


def is_in_folder(context: ActionContext, path: Path) -> bool:
    """Whether a file is, or would be, one of the packs that every session has."""
    if pack_address(path) in context.game_data.packs.files:
        return True
    is_below = path.absolute().is_relative_to(packs_folder().absolute()) and ".." not in path.parts
    return is_below or Path(os.path.realpath(path)).is_relative_to(os.path.realpath(packs_folder()))


def replaced_by(context: ActionContext, path: Path) -> Catalog:
    """The entries that a file's own replace."""
    return shipped_catalog() if is_in_folder(context, path) else context.game_data.catalog


def as_pack(context: ActionContext, path: Path, data: Any) -> Pack:
    """A file's parsed JSON, which may refer to the session's entries but inherits from none."""
    (pack,) = replaced_by(context, path).validate({path: data}, Pack, known_to=context.catalog)
    return pack


def read_pack(context: ActionContext, path: Path) -> Pack:
    """What a file holds now."""
    return as_pack(context, path, read_json(path))


def unsaved(context: ActionContext) -> dict[Key, Entry]:
    """The session's entries that are neither built in nor in any file that it knows."""
    teams = context.state.teams
    if teams is None:
        return {}
    packs = [context.game_data.catalog.as_pack(), *teams.files.values()]
    saved = [entries_of(pack) for pack in packs]
    return {
        key: entry
        for key, entry in entries_of(teams.custom).items()
        if all(entries.get(key) != entry for entries in saved)
    }


def _followed(context: ActionContext) -> Mapping[str, Pack]:
    teams = context.state.teams
    return teams.files if teams else {}


def pack_news(context: ActionContext) -> PackNews:
    """Read the files that the session follows. One that is gone is no news: its entries stay."""
    folder = context.game_data.packs
    changed = {}
    faults = [folder.fault] if folder.fault else []
    for name, seen in _followed(context).items():
        path = home() / name
        if not os.path.lexists(path):
            continue
        try:
            pack = folder.files.get(name) or read_pack(context, path)
        except GmError as error:
            faults.append(str(error))
            continue
        if pack != seen:
            changed[name] = pack
    return PackNews(changed, tuple(faults))


class PackWatch:
    """The same news, for the price of a look at each file's time and size while none changes."""

    def __init__(self) -> None:
        self._basis: object = None
        self._news = PackNews()

    def news(self, context: ActionContext) -> PackNews:
        """The news as of now."""
        folder = context.game_data.packs
        followed = _followed(context)
        stamps = [stamp(home() / name) for name in followed]
        basis = (folder.files, folder.fault, followed, stamps)
        if basis != self._basis:
            self._news = pack_news(context)
            self._basis = basis
        return self._news
