"""The built-in data on monsters: their ranks, who goes about with whom, and the boxed sets."""

from functools import cache, cached_property

from gmscreen.base.files import read_toml, shipped
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import plural

ARMIES_FILE = "armies.toml"
SMALL, MAN_SIZED, LARGE = 1, 2, 3


class Rank(Frozen):
    """What a rank adds. `wounds` and `gold` are a factor and a bonus; `dice` are for damage."""

    wounds: tuple[float, int]
    gold: tuple[float, int]
    dice: int
    fear: int
    stats: dict[str, int]


class Breed(Frozen):
    """A monster that has ranks, usually up to `top`, which are named as its `sort`'s are."""

    sort: str
    top: int
    size: int = MAN_SIZED


class Band(Frozen):
    """Monsters that belong together."""

    troops: tuple[str, ...]
    allies: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()


class BoxedSet(Frozen):
    """A product, and how many of each miniature it has."""

    id: str
    name: str
    figures: dict[str, int]


class Armies(Frozen):
    """What the file holds. Rank 0 is a monster as its profile has it."""

    rank: tuple[Rank, ...]
    titles: dict[str, tuple[str, ...]]
    monsters: dict[str, Breed]
    band: tuple[Band, ...]
    set: tuple[BoxedSet, ...]

    def titled(self, monster: str, rank: int) -> str:
        """Such as "Elite Orc"."""
        if not rank:
            return monster
        titles = self.titles[self.monsters[monster].sort]
        return f"{titles[rank - 1]} {monster}"

    def untitled(self, name: str) -> tuple[str, int]:
        """The monster and the rank that a name stands for."""
        return self._ranked.get(name.casefold(), (name, 0))

    def are_kin(self, one: str, other: str) -> bool:
        """Whether two monsters are troops or leaders of one band."""
        return any({one, other} <= {*band.troops, *band.leaders} for band in self.band)

    @cached_property
    def _ranked(self) -> dict[str, tuple[str, int]]:
        ranked = {}
        for monster in self.monsters:
            for rank in range(1, len(self.rank) + 1):
                name = self.titled(monster, rank)
                ranked[name.casefold()] = ranked[plural(name).casefold()] = (monster, rank)
        return ranked


@cache
def armies() -> Armies:
    """The built-in data."""
    return Armies.model_validate(read_toml(shipped() / "warhammer_quest" / ARMIES_FILE))
