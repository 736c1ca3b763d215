"""Two teams and the controls: everything that a simulation needs, with no catalog."""

from pydantic import Field

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import distinct
from gmscreen.battle.controls import Controls as Controls
from gmscreen.catalog.catalog import MAX_TEAM, Catalog
from gmscreen.catalog.entries import Side
from gmscreen.catalog.fighter import Fighter, fighter_of

ENGINE_VERSION = 1
"""Goes up whenever fight k of seed s comes out differently, so that no stored run is mistold."""
MAX_CARDS = 64
Team = tuple[Fighter, ...]
_RULE_CONTROLS = ("squares", "round_limit", "first_team", "targeting", "frontage")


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
        first = len(self.teams[0]) if team else 0
        return range(first, first + len(self.teams[team]))

    def side_of(self, team: int) -> Side:
        """The type of most of a team. An empty Team 1 is of heroes, and Team 2 of minions."""
        sides = [fighter.side for fighter in self.teams[team]]
        if sides:
            return max(sides, key=sides.count)
        return "minion" if team else "hero"

    def with_team(self, team: int, fighters: Team) -> "Battle":
        """This battle with one team replaced."""
        teams = list(self.teams)
        teams[team] = fighters
        return self.but(teams=tuple(teams))

    def fights_like(self, other: "Battle") -> bool:
        """Whether another battle differs at most in how it is run and reported."""
        if self.teams != other.teams:
            return False
        return all(
            getattr(self.controls, name) == getattr(other.controls, name) for name in _RULE_CONTROLS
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
        abilities = len(fighter.skills) + len(fighter.items)
        if abilities > MAX_CARDS or len(fighter.equipment) > MAX_CARDS:
            limit = f"{MAX_CARDS} skills and items, and {MAX_CARDS} pieces of equipment"
            raise GmError(f"{fighter.name} has too many cards: the limit is {limit}.")


def default_battle(catalog: Catalog) -> Battle:
    """Barbarian against Orc."""
    hero = fighter_of(catalog.figure("barbarian"), catalog)
    monster = fighter_of(catalog.figure("orc"), catalog)
    return Battle(teams=((hero,), (monster,)))
