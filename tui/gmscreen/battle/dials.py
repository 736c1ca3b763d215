"""The numbers in a battle that can be swept or solved for."""

import re
from dataclasses import dataclass

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import counted, number, plural, typed
from gmscreen.battle.setup import Battle, Team
from gmscreen.catalog.catalog import MAX_TEAM
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.lineup import final_stats
from gmscreen.catalog.mustering import STAT_NAMES
from gmscreen.catalog.outfitting import FIELDS, check_attack_counts, without_hand_weapons

COUNT = "count"
REACH = {"body": 100, COUNT: 30, "attack": 20, "defense": 20, "mind": 12}
"""What can be varied, and how far a solve looks unless it is told otherwise."""
SWEPT = 12
_TYPED = re.compile(r"(?:team ?(?P<team>[12]) )?(?:(?P<name>.+) )?(?P<stat>\S+)")


@dataclass(frozen=True)
class Dial:
    """One stat of the figures in some places of a team, or how many of them there are."""

    battle: Battle
    team: int
    places: tuple[int, ...]
    stat: str

    @property
    def figure(self) -> Fighter:
        """The first of the figures."""
        return self.battle.teams[self.team][self.places[0]]

    @property
    def who(self) -> str:
        """Such as "Gargoyle", "Orcs" or "Orc 2"."""
        if len(self.places) > 1:
            return plural(self.figure.name)
        return self.battle.names[self.battle.members(self.team)[self.places[0]]]

    @property
    def label(self) -> str:
        """Such as "Body of Gargoyle" or "Number of Orcs"."""
        if self.stat == COUNT:
            return f"Number of {plural(self.figure.name)}"
        return f"{FIELDS[self.stat]} of {self.who}"

    def words(self, value: int) -> str:
        """Such as "Gargoyle with Body 37" or "5 Orcs"."""
        if self.stat == COUNT:
            return counted(value, self.figure.name)
        return f"{self.who} with {FIELDS[self.stat]} {value}"

    @property
    def now(self) -> int:
        """Its present value."""
        if self.stat == COUNT:
            return len(self.places)
        if self.stat == "attack":
            return final_stats(self.figure)["attack"]
        value: int = getattr(self.figure.stats, self.stat)
        return value

    @property
    def possible(self) -> range:
        """Every value that it can have."""
        roster = self.battle.teams[self.team]
        if self.stat == COUNT:
            others = len(roster) - len(self.places)
            return range(0 if others else 1, MAX_TEAM - others + 1)
        if self.stat == "body":
            return range(1 + max(roster[place].wounds for place in self.places), MAX_STAT + 1)
        return range(MAX_STAT + 1)

    @property
    def to_solve(self) -> range:
        """The values that a solve tries unless it is told otherwise."""
        last = max(REACH[self.stat], 2 * self.now)
        return range(self.possible.start, min(last + 1, self.possible.stop))

    @property
    def to_sweep(self) -> range:
        """The same for a sweep: a dozen about the present value."""
        first = max(self.possible.start, self.now - SWEPT // 2)
        return range(first, min(first + SWEPT, self.possible.stop))

    def check(self) -> None:
        """Refuse a dial that would change nothing."""
        if self.stat == "attack":
            for place in self.places:
                check_attack_counts(_disarmed(self.battle.teams[self.team][place]))

    def between(self, first: str, last: str, usual: range) -> range:
        """The values from one typed number to another. A blank is as usual, if that fits."""
        least, most = self.possible[0], self.possible[-1]
        start = number(first, "From", least, most) if first else usual.start
        if not last:
            return range(start, min(start + len(usual), most + 1))
        if first:
            return range(start, number(last, "To", start, most) + 1)
        end = number(last, "To", least, most)
        if start > end:
            start = least
        return range(start, end + 1)

    def roster(self, value: int) -> Team:
        """The team, with the dial turned. Figures are added after the last of their kind."""
        roster = list(self.battle.teams[self.team])
        if self.stat == COUNT:
            last = self.places[-1]
            roster[last + 1 : last + 1] = [roster[last]] * (value - len(self.places))
            for place in reversed(self.places[value:]):
                del roster[place]
        else:
            for place in self.places:
                roster[place] = self._turned(roster[place], value)
        return tuple(roster)

    def _turned(self, fighter: Fighter, value: int) -> Fighter:
        if self.stat == "attack":
            if value == final_stats(fighter)["attack"]:
                return fighter
            fighter = _disarmed(fighter)
        return fighter.but(stats=fighter.stats.but(**{self.stat: value}))

    def at(self, value: int) -> Battle:
        """The battle, with the dial turned."""
        return self.battle.with_team(self.team, self.roster(value))


def _disarmed(fighter: Fighter) -> Fighter:
    return without_hand_weapons(fighter, among=fighter.equipment)


def dials_of(battle: Battle) -> list[Dial]:
    """A dial for each stat of each kind of card: Team 2's first, and the toughest of each first."""
    dials = []
    for team in (1, 0):
        kinds: dict[Fighter, list[int]] = {}
        for place, fighter in enumerate(battle.teams[team]):
            kinds.setdefault(fighter, []).append(place)
        for fighter in sorted(kinds, key=_toughness, reverse=True):
            dials += [Dial(battle, team, tuple(kinds[fighter]), stat) for stat in REACH]
    return dials


def _toughness(fighter: Fighter) -> tuple[int, int]:
    return fighter.stats.body, fighter.stats.attack + fighter.stats.defense


def dial_named(battle: Battle, text: str) -> Dial:
    """The dial in words such as "gargoyle body" or "team 1 orc count".

    With no figure named, it is the team's toughest; with no team either, Team 2's.
    """
    found = _TYPED.fullmatch(" ".join(typed(text).casefold().split()))
    stat = STAT_NAMES.get(found["stat"], found["stat"]) if found else ""
    if not found or stat not in REACH:
        raise GmError('Vary body, attack, defend, mind or count, as in "gargoyle body".')
    teams = [int(found["team"]) - 1] if found["team"] else [0, 1]
    name = found["name"]
    if name is None:
        return next(one for one in dials_of(battle) if (one.team, one.stat) == (teams[-1], stat))
    dials = [Dial(battle, team, _places(battle, team, name), stat) for team in teams]
    dials = [dial for dial in dials if dial.places]
    if not dials:
        known = [battle.names[figure] for team in teams for figure in battle.members(team)]
        raise GmError(f'There is no "{name}" to vary.{suggest(name, known)}')
    if len(dials) > 1:
        raise GmError(f'Both teams have that figure. Say which, as in "team 2 {found[0]}".')
    return dials[0]


def _places(battle: Battle, team: int, name: str) -> tuple[int, ...]:
    numbered = battle.names
    places = []
    for place, figure in enumerate(battle.members(team)):
        fighter = battle.teams[team][place]
        names = (numbered[figure], fighter.name, plural(fighter.name), fighter.template)
        if name in map(str.casefold, names):
            places.append(place)
    return tuple(places)
