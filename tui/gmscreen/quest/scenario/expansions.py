"""The expansions, and the box file that says which of them are owned."""

from functools import cache

from pydantic import field_validator

from gmscreen.base.files import read_toml, shipped
from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.problems import check_known
from gmscreen.quest.scenario.box import Box, Count

EXPANSIONS_FILE = "expansions.toml"


class Expansion(Frozen):
    """A product, and how many of each monster's miniature it has."""

    id: str
    name: str
    figures: Ordered[str, Count]


@cache
def known_expansions() -> tuple[Expansion, ...]:
    """The built-in list."""
    listing = read_toml(shipped() / "heroquest" / EXPANSIONS_FILE)["expansion"]
    return tuple(map(Expansion.model_validate, listing))


class BoxFile(Box):
    """A box as its file has it. The counts already include the ticked `expansions`."""

    expansions: tuple[str, ...] = ()

    @field_validator("expansions")
    @classmethod
    def _check_expansions(cls, ids: tuple[str, ...]) -> tuple[str, ...]:
        if ids:
            check_known(ids, [expansion.id for expansion in known_expansions()])
        return ids

    @property
    def box(self) -> Box:
        """What a quest is played with."""
        return Box(board=self.board, figures=self.figures, furniture=self.furniture)
