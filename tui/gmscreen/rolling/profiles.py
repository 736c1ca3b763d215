"""Stat blocks for the monsters that tables give."""

from pydantic import Field

from gmscreen.base.frozen import Frozen
from gmscreen.rolling.tables import Words


class Profile(Frozen):
    """A named line of stats, shown in the order written."""

    name: Words
    stats: dict[Words, int | Words] = Field(max_length=30)
    traits: Words = ""
