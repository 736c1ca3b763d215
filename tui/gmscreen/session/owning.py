"""What the GM owns, as lists of counts with presets, and its place in their box file."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import tomlkit

from gmscreen.base.files import home, read_text, reporting, write_text
from gmscreen.quest.scenario.box import MAX_COUNT, Box
from gmscreen.quest.scenario.expansions import known_expansions
from gmscreen.session.game_data import BOX, box_path, read_box_file


class Preset(NamedTuple):
    """A product, and how many of each thing it adds."""

    id: str
    name: str
    counts: Mapping[str, int]


@dataclass(frozen=True)
class Shelf:
    """One game's things. The `counts` are what is owned, the ticked presets included."""

    game: str
    presets: tuple[Preset, ...]
    ticked: frozenset[str]
    counts: Mapping[str, int]
    keep: Callable[["Shelf"], None]
    """Writes a shelf of this game to the box file."""

    def toggled(self, preset: Preset) -> "Shelf":
        """With a preset's things added, or taken away again."""
        sign = -1 if preset.id in self.ticked else 1
        shelf = replace(self, ticked=self.ticked ^ {preset.id})
        for name, count in preset.counts.items():
            shelf = shelf.with_count(name, shelf.counts[name] + sign * count)
        return shelf

    def with_count(self, name: str, count: int) -> "Shelf":
        """With so many of one thing, or the nearest number that a box can hold."""
        return replace(self, counts={**self.counts, name: max(0, min(count, MAX_COUNT))})


def shelves() -> list[Shelf]:
    """Every game's shelf, as the box file has it now."""
    return [_heroquest()]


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
    document["expansions"] = [preset.id for preset in shelf.presets if preset.id in shelf.ticked]
    listed_anyway = {name for preset in shelf.presets for name in preset.counts}
    for name, count in shelf.counts.items():
        if name in box.furniture:
            document["furniture"][name]["count"] = count
        elif not count and name in listed_anyway and not _has_stand_ins(box, name):
            document["figures"].pop(name, None)
        elif name in box.figures:
            document["figures"][name]["count"] = count
        else:
            document["figures"][name] = tomlkit.inline_table().add("count", count)
    with reporting("create", home()):
        home().mkdir(parents=True, exist_ok=True)
    write_text(home() / BOX, [tomlkit.dumps(document)], replace=True)


def _has_stand_ins(box: Box, name: str) -> bool:
    return name in box.figures and bool(box.figures[name].stand_ins)
