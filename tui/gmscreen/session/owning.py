"""What the GM owns, as lists of counts with presets, and its place in their box file."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import tomlkit

from gmscreen.base.files import home, read_text, reporting, write_text
from gmscreen.dungeon.armies import armies
from gmscreen.quest.scenario.box import MAX_COUNT, Box, known_expansions
from gmscreen.session.game_data import BOX, GameData, box_path, read_box_file
from gmscreen.session.miniatures_file import (
    MINIATURES,
    MiniaturesFile,
    as_in_profiles,
    read_miniatures,
)

_ONLY_OWNED = "only_owned"
_ONLY_ABOUT = (
    "Monsters that you lack give way to others that you own, worth the same gold. "
    "Unticked, the dice stand and each tile names stand-ins."
)


class Preset(NamedTuple):
    """A product, and how many of each thing it adds."""

    id: str
    name: str
    counts: Mapping[str, int]
    about: str = ""
    """What ticking it does, if it adds nothing."""


@dataclass(frozen=True)
class Shelf:
    """One game's things. The `counts` are what is owned, the ticked presets included."""

    game: str
    presets: tuple[Preset, ...]
    ticked: frozenset[str]
    counts: Mapping[str, int]
    keep: Callable[["Shelf"], None]
    """Writes a shelf of this game to the box file."""
    edited: frozenset[str] = frozenset()
    """The presets and things to write. The others stay as the file has them by then."""

    def toggled(self, preset: Preset) -> "Shelf":
        """With a preset's things added, or taken away again."""
        sign = -1 if preset.id in self.ticked else 1
        shelf = replace(self, ticked=self.ticked ^ {preset.id}, edited=self.edited | {preset.id})
        for name, count in preset.counts.items():
            shelf = shelf.with_count(name, shelf.counts[name] + sign * count)
        return shelf

    def with_count(self, name: str, count: int) -> "Shelf":
        """With so many of one thing, or the nearest number that a box can hold."""
        counts = {**self.counts, name: max(0, min(count, MAX_COUNT))}
        return replace(self, counts=counts, edited=self.edited | {name})

    def kept(self) -> "Shelf":
        """Write what was edited, and start afresh."""
        self.keep(self)
        return replace(self, edited=frozenset())

    def ticks_over(self, written: Iterable[str]) -> set[str]:
        """The file's ticks, with the edited ones as they are here."""
        return set(written) - self.edited | self.ticked & self.edited

    @property
    def edited_counts(self) -> dict[str, int]:
        """The counts to write."""
        return {name: count for name, count in self.counts.items() if name in self.edited}


def shelves() -> list[Shelf]:
    """Every game's shelf, as the box file has it now."""
    return [_heroquest(), _warhammer_quest()]


def _heroquest() -> Shelf:
    box = read_box_file(box_path())
    presets = tuple(Preset(one.id, one.name, one.figures) for one in known_expansions())
    counts = Counter({name: stock.count for name, stock in box.figures.items()})
    for preset in presets:
        counts.update(dict.fromkeys(preset.counts, 0))
    furniture = {name: stock.count for name, stock in box.furniture.items()}
    ticked = frozenset(box.expansions)
    return Shelf("HeroQuest", presets, ticked, {**counts, **furniture}, _keep_heroquest)


def _keep_heroquest(shelf: Shelf) -> None:
    """All else in the file stays as it was written, comments included."""
    source = box_path()
    box = read_box_file(source)
    document: Any = tomlkit.parse(read_text(source))
    ticked = shelf.ticks_over(box.expansions)
    document["expansions"] = [preset.id for preset in shelf.presets if preset.id in ticked]
    listed_anyway = {name for preset in shelf.presets for name in preset.counts}
    for name, count in shelf.edited_counts.items():
        if name in box.furniture:
            document["furniture"][name]["count"] = count
        elif not count and name in listed_anyway and not _has_stand_ins(box, name):
            document["figures"].pop(name, None)
        elif name in box.figures:
            document["figures"][name]["count"] = count
        else:
            document["figures"][name] = tomlkit.inline_table().add("count", count)
    _write(BOX, document)


def _has_stand_ins(box: Box, name: str) -> bool:
    return name in box.figures and bool(box.figures[name].stand_ins)


def _warhammer_quest() -> Shelf:
    library = GameData().library
    owned = read_miniatures(home() / MINIATURES)
    sets = [Preset(one.id, one.name, one.figures) for one in armies().set]
    only = Preset(_ONLY_OWNED, "Use only what I own", {}, _ONLY_ABOUT)
    boxed = [name for preset in sets for name in preset.counts]
    others = sorted(profile.name for profile in library.profiles.values())
    counts = dict.fromkeys([*boxed, *others], 0) | owned.collection(library).figures
    return Shelf("Warhammer Quest", (*sets, only), _ticks_of(owned), counts, _keep_warhammer_quest)


def _ticks_of(owned: MiniaturesFile) -> frozenset[str]:
    return frozenset({*owned.sets, _ONLY_OWNED} if owned.only_owned else owned.sets)


def _keep_warhammer_quest(shelf: Shelf) -> None:
    """Only the counts that have changed are written."""
    path = home() / MINIATURES
    library = GameData().library
    owned = read_miniatures(path)
    before = owned.collection(library).figures
    ticked = shelf.ticks_over(_ticks_of(owned))
    document: Any = tomlkit.parse(read_text(path) if path.exists() else "")
    document["sets"] = sorted(ticked - {_ONLY_OWNED})
    document[_ONLY_OWNED] = _ONLY_OWNED in ticked
    figures = document.setdefault("figures", tomlkit.table())
    for name, count in shelf.edited_counts.items():
        if count == before.get(name, 0):
            continue
        spellings = [key for key in figures if as_in_profiles(key.strip(), library) == name]
        first, *repeats = spellings or [name]
        figures[first] = count
        for key in repeats:
            del figures[key]
    _write(MINIATURES, document)


def _write(name: str, document: tomlkit.TOMLDocument) -> None:
    with reporting("create", home()):
        home().mkdir(parents=True, exist_ok=True)
    write_text(home() / name, [tomlkit.dumps(document)], replace=True)
