"""How a battle is fought and reported: as sessions store it, and as people write it."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field, field_validator

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.problems import validated
from gmscreen.base.words import number, whole_number
from gmscreen.catalog.catalog import MAX_TEAM
from gmscreen.catalog.effects import MAX_SQUARES, Squares
from gmscreen.catalog.lenient import Lenient, stored
from gmscreen.rolling.chance import MAX_SEED

MAX_ITERATIONS = 1_000_000_000
MAX_ROUNDS = 1000
MAX_LOG_BUFFER = 100_000
DISTANCES = {"adjacent": 1, "short": 4, "medium": 8, "long": 16}
Format = Literal["text", "csv", "tsv", "json", "markdown", "bbcode"]


class Controls(Frozen):
    """With no seed, each run takes a fresh one. Frontage 0 is open ground."""

    iterations: int = Field(default=1000, ge=1, le=MAX_ITERATIONS)
    distance: Squares | Literal["adjacent", "short", "medium", "long"] = "adjacent"
    format: Format = "text"
    log_buffer: int = Field(default=50, ge=1, le=MAX_LOG_BUFFER)
    round_limit: int = Field(default=100, ge=1, le=MAX_ROUNDS)
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    first_team: int = Field(default=1, ge=1, le=2)
    targeting: Literal["weakest", "random"] = "weakest"
    frontage: int = Field(default=0, ge=0, le=MAX_TEAM)

    @property
    def squares(self) -> int:
        """The starting distance."""
        return self.distance if isinstance(self.distance, int) else DISTANCES[self.distance]

    def amended(self, changes: Mapping[str, Any]) -> "Controls":
        """These controls with some retyped; a value that is out of bounds is refused."""
        written = validated(WrittenControls, self.model_dump() | dict(changes))
        return stored(written, Controls)


class WrittenControls(Controls, Lenient):
    """Controls in a configuration, on the command line or in a form."""

    @field_validator(
        "iterations", "log_buffer", "round_limit", "seed", "first_team", "frontage", mode="before"
    )
    @classmethod
    def _read_whole(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        whole = whole_number(value)
        if whole is None:
            raise ValueError("should be a whole number")
        return whole

    @field_validator("format", "targeting", mode="before")
    @classmethod
    def _read_choice(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("distance", mode="before")
    @classmethod
    def _read_distance(cls, distance: Any) -> int | str:
        text = str(distance).strip().lower()
        if text in DISTANCES:
            return text
        try:
            return number(text, "distance", 0, MAX_SQUARES)
        except GmError as error:
            names = ", ".join(DISTANCES)
            raise ValueError(f"should be {names} or a number from 0 to {MAX_SQUARES}") from error
