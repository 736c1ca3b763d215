"""Putting entries into a pack that someone wrote, changing only the values that differ."""

import json
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel, to_snake

from gmscreen.base.errors import GmError
from gmscreen.base.files import MAX_FILE_BYTES, read_text, whole_if_it_is
from gmscreen.base.parsing import parse_json
from gmscreen.base.words import plain
from gmscreen.catalog.catalog import entries_of, pack_of
from gmscreen.catalog.entries import Ability, Combatant, Entry, Pack
from gmscreen.catalog.pack_format import SCHEMA_VERSION, are_traits, as_written, uninherited

Json = dict[str, Any]
_ALWAYS_WRITTEN = ("timing", "target", "range", "priority", "once_per_battle", "consumes_action")


def pack_text(path: Path, held: Pack, entries: Pack, inherited: Pack) -> str:
    """The text of a file that holds the pack `held`, if it exists, with some entries put in.

    `inherited` has the entries from which one of the same id would inherit.
    """
    document: Json = {"schemaVersion": SCHEMA_VERSION}
    if path.exists():
        document = parse_json(read_text(path), str(path), clean=str)
    before = entries_of(held)
    replaced = entries_of(inherited)
    for (kind, id), entry in entries_of(entries).items():
        raw = _raw_entry(document, kind, id)
        old = before.get((kind, id))
        changed = uninherited(entry, old or replaced.get((kind, id)))
        if "traits" in changed and not are_traits(raw.get("traits") or ()):
            raise GmError(f"{path}: {kind} {id}: another tool's traits are in the way of ours.")
        _patch(raw, _written(kind, old) if old else {}, _written(kind, entry))
        for key, value in changed.items():
            raw[to_snake(key) if to_snake(key) in raw else key] = value
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    data = text.encode(errors="backslashreplace")  # Half a surrogate pair stays an escape.
    if len(data) > MAX_FILE_BYTES:
        raise GmError(f"{path} would be too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB.")
    return data.decode()


def _written(kind: str, entry: Entry) -> Json:
    """The keys that the web simulator's examples all have stand even if their values are usual."""
    (written,) = as_written(pack_of({(kind, entry.id): entry}))[kind]
    if isinstance(entry, Ability):
        effects = written.pop("effects")
        written |= {to_camel(key): getattr(entry, key) for key in _ALWAYS_WRITTEN}
        written["ai"] = {"useWhen": entry.ai.use_when} | written.pop("ai", {})
        written["effects"] = effects
    if isinstance(entry, Combatant):
        written["stats"] = {to_camel(stat): value for stat, value in entry.stats}
    data: Json = json.loads(json.dumps(written), parse_float=whole_if_it_is)
    return data


def _raw_entry(document: Json, kind: str, id: str) -> Json:
    """An entry as the file has it, or a new one at the end of its list."""
    names = [kind, "spells"] if kind == "skills" else [kind]
    for name in names:
        for raw in document.get(name) or ():
            if plain(raw["id"]).strip() == id:
                found: Json = raw
                return found
    name = next((name for name in names if document.get(name)), kind)
    new: Json = {}
    document[name] = [*(document.get(name) or ()), new]
    return new


def _patch(raw: Json, old: Json, new: Json) -> None:
    """Make the changes between two written values in one with other keys and spellings."""
    spellings = {to_camel(key): key for key in raw if "_" in key and to_camel(key) not in raw}
    for key in new | old:
        if old.get(key) == new.get(key):
            continue
        own_key = spellings.get(key, key)
        own = raw.get(own_key)
        if key in ("stats", "ai") and isinstance(own, dict):
            _patch(own, old.get(key, {}), new.get(key, {}))
        elif key not in new:
            raw.pop(own_key, None)
        elif key == "effects" and own:
            raw[own_key] = _patched_effects(own, old[key], new[key])
        else:
            raw[own_key] = new[key]


def _patched_effects(raw: list[Json], old: list[Json], new: list[Json]) -> list[Json]:
    """Each new effect keeps the other keys of an old one of its type, the same one if it can."""
    unused = list(zip(raw, old, strict=True))
    effects = []
    for effect in new:
        alike = [pair for pair in unused if pair[1]["type"] == effect["type"]]
        if not alike:
            effects.append(effect)
            continue
        own, before = next((pair for pair in alike if pair[1] == effect), alike[0])
        unused.remove((own, before))
        _patch(own, before, effect)
        effects.append(own)
    return effects
