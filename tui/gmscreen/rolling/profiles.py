"""Stat blocks for the monsters that tables give."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.rolling.tables import Words
from gmscreen.rolling.traits import Traits, WrittenTraits


def single_spaced(name: str) -> str:
    """A pasted name may hold no-break spaces, which a typed one would never match."""
    return " ".join(name.split())


class Profile(Frozen):
    """A named line of stats, shown in the order written."""

    name: str
    stats: Ordered[str, int | str]
    traits: Traits = Field(default_factory=Traits)


class WrittenProfile(Frozen):
    """A profile as a table file writes it."""

    name: Annotated[Words, Field(min_length=1), AfterValidator(single_spaced)]
    stats: dict[Words, int | Words] = Field(max_length=30)
    traits: WrittenTraits = Field(default_factory=Traits)

    def as_met(self) -> Profile:
        """The profile as an encounter keeps it."""
        return Profile(name=self.name, stats=self.stats, traits=self.traits)
