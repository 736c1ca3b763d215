"""The file of the GM's Warhammer Quest miniatures."""

from collections import Counter
from pathlib import Path

from pydantic import Field, field_validator

from gmscreen.base.files import read_toml
from gmscreen.base.frozen import Frozen
from gmscreen.base.problems import check_known, validated
from gmscreen.dungeon.armies import armies
from gmscreen.dungeon.bestiary import known_profile
from gmscreen.dungeon.miniatures import Collection
from gmscreen.quest.scenario.box import Count
from gmscreen.rolling.library import Library
from gmscreen.rolling.tables import Words

MINIATURES = "miniatures.toml"


class MiniaturesFile(Frozen):
    """What the file holds. The `figures` already include those of the ticked `sets`."""

    sets: tuple[str, ...] = ()
    only_owned: bool = False
    figures: dict[Words, Count] = Field(default={}, max_length=1000)

    @field_validator("sets")
    @classmethod
    def _check_sets(cls, ids: tuple[str, ...]) -> tuple[str, ...]:
        if ids:
            check_known(ids, [one.id for one in armies().set])
        return ids

    def collection(self, library: Library) -> Collection:
        """What a dungeon is played with."""
        counts = Counter[str]()
        for name, count in self.figures.items():
            counts[as_in_profiles(name, library)] += count
        return Collection(figures=dict(+counts), only=self.only_owned)


def as_in_profiles(name: str, library: Library) -> str:
    """Such as "Orc" for "orcs"."""
    profile = known_profile(name, library)
    return profile.name if profile else name


def read_miniatures(path: Path) -> MiniaturesFile:
    """What a file says. With no file, nothing is known to be owned."""
    if not path.exists():
        return MiniaturesFile()
    return validated(MiniaturesFile, read_toml(path), path)
