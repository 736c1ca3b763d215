"""Saving what was made or changed in a session to a pack."""

import os
from collections.abc import Mapping
from pathlib import Path

from gmscreen.base.errors import GmError, Objection
from gmscreen.base.files import home, reporting, whole_if_it_is, write_text
from gmscreen.base.parsing import parse_json
from gmscreen.base.words import listed
from gmscreen.catalog.catalog import Catalog, Key, entries_of, pack_of
from gmscreen.catalog.entries import Combatant, Entry, Pack
from gmscreen.catalog.fighter import fighter_of, keys_of
from gmscreen.catalog.pack_writing import pack_text
from gmscreen.session.actions import teams
from gmscreen.session.decisions import ActionContext
from gmscreen.session.game_data import pack_address, packs_folder, shipped_catalog
from gmscreen.session.pack_files import as_pack, is_in_folder, read_pack, replaced_by, unsaved

Entries = dict[Key, Entry]
USUAL_NAME = "homebrew.json"


def likely_file(context: ActionContext) -> Path:
    """The file that the changed entries came from, or else the usual one in the user's folder."""
    changed = unsaved(context).keys()
    for address, pack in teams.current(context).files.items():
        path = home() / address
        if not changed.isdisjoint(entries_of(pack)) and path.parent.is_dir():
            return path
    with reporting("make", packs_folder()):
        packs_folder().mkdir(parents=True, exist_ok=True)
    return packs_folder() / USUAL_NAME


def save(context: ActionContext, path: Path, replace: bool = False) -> dict[Path, Pack]:
    """Add the unsaved entries to a pack, and say what went into which file.

    Nothing is written until every file's text has been read back. An entry that the session has
    never seen is replaced only with `replace`.
    """
    shares = _shares(context, path)
    texts = {file: _checked_text(context, file, share, replace) for file, share in shares.items()}
    for file, text in texts.items():
        write_text(file, [text], replace=True)
    return {file: pack_of(share) for file, share in shares.items()}


def _shares(context: ActionContext, path: Path) -> dict[Path, Entries]:
    """Two files in the folder must not define one id, so an entry goes back to the one that has it.

    The chosen file comes first, because the others may come to refer to its new entries.
    """
    folder = context.game_data.packs
    entries = unsaved(context)
    if not is_in_folder(context, path):
        return {path: _with_their_cards(entries, context.catalog, shipped_catalog())}
    if folder.fault:
        raise GmError(f"Mend the packs in your folder first. {folder.fault}")
    others = {
        home() / file: pack for file, pack in folder.files.items() if file != pack_address(path)
    }
    homes = {key: file for file, pack in others.items() for key in entries_of(pack)}
    shares: dict[Path, Entries] = {path: {}}
    for key, entry in _with_their_cards(entries, context.catalog, folder.catalog).items():
        shares.setdefault(homes.get(key, path), {})[key] = entry
    return {file: share for file, share in shares.items() if share}


def _with_their_cards(entries: Entries, catalog: Catalog, at_hand: Catalog) -> Entries:
    """The entries, and those of their figures' cards that a reader would not have at hand."""
    needed = {}
    for figure in entries.values():
        if isinstance(figure, Combatant):
            for kind, id in keys_of(fighter_of(figure, catalog)):
                card = getattr(catalog, kind)[id]
                if getattr(at_hand, kind).get(id) != card:
                    needed[kind, id] = card
    return entries | needed


def _checked_text(context: ActionContext, path: Path, entries: Entries, replace: bool) -> str:
    held = read_pack(context, path) if os.path.lexists(path) else Pack()
    seen = teams.current(context).files.get(pack_address(path))
    if seen is None and not replace:
        _object_to_replacing(path, entries_of(held), entries)
    if seen is not None and held != seen and os.path.lexists(path):
        raise GmError(f"{path.name} has changed on disk. Reload it first, or choose another file.")
    text = pack_text(path, held, pack_of(entries), replaced_by(context, path).as_pack())
    read_back = as_pack(context, path, parse_json(text, str(path), whole_if_it_is))
    if entries_of(read_back) != entries_of(held) | entries:
        raise GmError(f"{path} would not read back as it was meant. Choose another file.")
    return text


def _object_to_replacing(path: Path, held: Mapping[Key, Entry], entries: Entries) -> None:
    others = [held[key].name for key, entry in entries.items() if held.get(key, entry) != entry]
    if others:
        raise Objection(f"{path.name} has its own {listed(others)}, which would be replaced.")
