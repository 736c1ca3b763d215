"""Stat blocks for the monsters that tables give."""

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.rolling.tables import Words
from gmscreen.rolling.traits import Traits, WrittenTraits


class Profile(Frozen):
    """A named line of stats, shown in the order written."""

    name: str
    stats: Ordered[str, int | str]
    traits: Traits = Field(default_factory=Traits)


class WrittenProfile(Frozen):
    """A profile as a table file writes it."""

    name: Words = Field(min_length=1)
    stats: dict[Words, int | Words] = Field(max_length=30)
    traits: WrittenTraits = Field(default_factory=Traits)

    def as_met(self) -> Profile:
        """The profile as an encounter keeps it."""
        return Profile(name=self.name, stats=self.stats, traits=self.traits)
