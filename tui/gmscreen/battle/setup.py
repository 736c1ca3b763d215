"""Two teams and the controls: everything that a simulation needs, with no catalog."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.problems import validated
from gmscreen.base.words import distinct, number, whole_number
from gmscreen.catalog.catalog import MAX_TEAM, Catalog
from gmscreen.catalog.effects import MAX_SQUARES, PackModel
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.rolling.chance import MAX_SEED

ENGINE_VERSION = 1
"""Goes up whenever fight k of seed s comes out differently, so that stored runs are not narrated wrongly."""
MAX_ITERATIONS = 1_000_000_000
MAX_ROUNDS = 1000
MAX_CARDS = 64
MAX_LOG_BUFFER = 100_000
DISTANCES = {"adjacent": 1, "short": 4, "medium": 8, "long": 16}
Format = Literal["text", "csv", "tsv", "json"]
Team = tuple[Fighter, ...]


def _read_distance(distance: Any) -> int | str:
    if (name := str(distance).strip().lower()) in DISTANCES:
        return name
    try:
        return number(name, "distance", 0, MAX_SQUARES)
    except GmError as error:
        raise ValueError(
            f"should be {', '.join(DISTANCES)} or a number from 0 to {MAX_SQUARES}"
        ) from error


def _read_whole(value: Any) -> Any:
    if isinstance(value, str) and (value := whole_number(value)) is None:
        raise ValueError("should be a whole number")
    return value


_Whole = Annotated[int, BeforeValidator(_read_whole)]
_Lowered = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Controls(PackModel):
    """How a battle is fought and reported. With no seed, each run takes a fresh one; frontage 0 is open ground."""

    iterations: _Whole = Field(default=1000, ge=1, le=MAX_ITERATIONS)
    distance: Annotated[int | str, BeforeValidator(_read_distance)] = "adjacent"
    format: Annotated[Format, _Lowered] = "text"
    log_buffer: _Whole = Field(default=50, ge=1, le=MAX_LOG_BUFFER)
    round_limit: _Whole = Field(default=100, ge=1, le=MAX_ROUNDS)
    seed: _Whole | None = Field(default=None, ge=0, le=MAX_SEED)
    first_team: _Whole = Field(default=1, ge=1, le=2)
    targeting: Annotated[Literal["weakest", "random"], _Lowered] = "weakest"
    frontage: _Whole = Field(default=0, ge=0, le=MAX_TEAM)

    @property
    def squares(self) -> int:
        """The starting distance."""
        return self.distance if isinstance(self.distance, int) else DISTANCES[self.distance]

    def amended(self, changes: Mapping[str, Any]) -> "Controls":
        """These controls with some changed; a value that is out of bounds is refused."""
        return validated(Controls, self.model_dump() | dict(changes))


class Battle(Frozen):
    """Figures are numbered through both teams, from 0."""

    teams: tuple[Team, Team]
    controls: Controls = Field(default_factory=Controls)

    @property
    def fighters(self) -> Team:
        """Team 1, then Team 2."""
        return self.teams[0] + self.teams[1]

    @property
    def names(self) -> list[str]:
        """Each figure's name, numbered where two would share one."""
        return distinct([fighter.name for fighter in self.fighters])

    def members(self, team: int) -> range:
        """The numbers of a team's figures."""
        return range(team * len(self.teams[0]), team * len(self.teams[0]) + len(self.teams[team]))

    def with_team(self, team: int, fighters: Team) -> "Battle":
        """This battle with one team replaced."""
        return self.but(teams=(self.teams[0], fighters) if team else (fighters, self.teams[1]))

    def fights_like(self, other: "Battle") -> bool:
        """Whether another battle differs at most in how it is run and reported."""
        rules = ("squares", "round_limit", "first_team", "targeting", "frontage")
        return self.teams == other.teams and all(
            getattr(self.controls, r) == getattr(other.controls, r) for r in rules
        )

    def check(self) -> None:
        """Refuse a battle that cannot be fought."""
        for team, fighters in enumerate(self.teams, 1):
            if not fighters:
                raise GmError(f"Team {team} has nobody in it.")
            check_team(fighters)


def check_team(fighters: Team) -> None:
    """Refuse a team that is past a limit."""
    if len(fighters) > MAX_TEAM:
        raise GmError(f"That is too many figures: the limit is {MAX_TEAM} a team.")
    for fighter in fighters:
        if max(len(fighter.skills) + len(fighter.items), len(fighter.equipment)) > MAX_CARDS:
            limit = f"{MAX_CARDS} skills and items, and {MAX_CARDS} pieces of equipment"
            raise GmError(f"{fighter.name} has too many cards: the limit is {limit}.")


def default_battle(catalog: Catalog) -> Battle:
    """Barbarian against Orc."""
    hero, monster = (fighter_of(catalog.figure(id), catalog) for id in ("barbarian", "orc"))
    return Battle(teams=((hero,), (monster,)))
