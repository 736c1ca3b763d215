"""A quest's chance of a death without playing it: a logistic fit of the playtest.

`python -m tests.benchmarks.fairness fit` prints the weights, and must be run again whenever the
bots, the rules or the features change.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from math import comb, exp, log, log1p
from statistics import fmean

from gmscreen.catalog.effects import Heal
from gmscreen.catalog.entries import Ability
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.generation.routes import Ways
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.roles import monsters_in
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.twists import TwistEffect

WEIGHTS = {
    "always": -0.31,
    "threat": 3.34,
    "aside": -0.96,
    "in_corridors": 1.02,
    "worst_fight": 0.61,
    "caught_off_guard": -0.61,
    "traps": 0.16,
    "dread_spells": 0.57,
    "rooms_on_the_way": -0.78,
    "one_way": -0.12,
    "locks": 0.91,
    "pits": 0.76,
    "lair_crowd": 0.13,
    "finds": -0.17,
    "heroes": 1.16,
    "spells": -0.92,
    "potions": -2.31,
    "mended": -0.16,
    "harmed": 0.62,
    "heroes_dice": -0.15,
    "friends": -0.38,
}
"""What each feature adds to the logarithm of the odds of a death."""
_MET_ASIDE = 0.7
"""How much of what is off the way, or in the corridors, a careful party meets."""
_UNLIKELY = 0.35
"""About how often a twist happens that can be stopped, or that waits for a search."""
_SKULL = 1 / 2
_WHITE_SHIELD = 1 / 3
_BLACK_SHIELD = 1 / 6
_LEAST_HARM = 0.05


def log_odds(chance: float) -> float:
    """A chance on the scale on which causes add up."""
    chance = min(max(chance, 0.002), 0.998)
    return log(chance / (1 - chance))


def _successes(dice: int, chance: float) -> list[float]:
    return [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]


@cache
def _harm(attack: int, defense: int, shield: float, most: int) -> float:
    """The Body that a blow takes on average, from a figure that has so much at `most`."""
    return sum(
        rolled * blocked * min(max(0, skulls - shields), most)
        for skulls, rolled in enumerate(_successes(max(1, attack), _SKULL))
        for shields, blocked in enumerate(_successes(max(0, defense), shield))
    )


def _heals(card: Ability | None) -> bool:
    return card is not None and any(isinstance(effect, Heal) for effect in card.effects)


class Estimator:
    """Judges a scenario, and any other with the same doors and goal, for some heroes."""

    def __init__(self, board: Board, scenario: Scenario, heroes: Sequence[Hero]) -> None:
        self._board = board
        self._heroes = heroes
        self._dice = [(hero.loadout.weapons[0].dice, hero.loadout.defense) for hero in heroes]
        self._threats: dict[tuple[int, int, int], float] = {}
        self.home = scenario.start.area if scenario.start else ""
        self.way = self._way_through(scenario)

    def _way_through(self, scenario: Scenario) -> tuple[str, ...]:
        """The rooms that must be entered, in order. With no goal, that is all of them."""
        goal = scenario.goal
        if goal is None or self.home not in scenario.rooms or goal.room not in scenario.rooms:
            return tuple(sorted(scenario.rooms))
        way = Ways.of(self._board, scenario).fewest_rooms(self.home, goal.room).rooms
        return tuple(dict.fromkeys((self.home, *way, goal.room)))

    def chance(self, scenario: Scenario) -> float:
        """That anyone in a careful party dies."""
        return 1 / (1 + exp(-self.log_odds(scenario)))

    def log_odds(self, scenario: Scenario) -> float:
        """The same, on the scale on which causes add up."""
        return sum(WEIGHTS[name] * value for name, value in self.features(scenario).items())

    def threat(self, monsters: Iterable[Piece], attack: int = 0, defense: int = 0) -> float:
        """About the Body that monsters take before they fall, with so many more dice each."""
        total = 0.0
        for monster in monsters:
            if stats := monster.geared_stats:
                key = (monster.most_dice + attack, stats.defense + defense, stats.body)
                if key not in self._threats:
                    self._threats[key] = self._threat_of(*key)
                total += self._threats[key]
        return total

    def _threat_of(self, attack: int, defense: int, body: int) -> float:
        dealt = fmean(_harm(attack, own, _WHITE_SHIELD, attack) for _, own in self._dice)
        taken = fmean(_harm(own, defense, _BLACK_SHIELD, body) for own, _ in self._dice)
        return dealt * body / max(taken, _LEAST_HARM)

    def _met(self, area: str) -> float:
        return 1.0 if area in self.way else _MET_ASIDE

    @cached_property
    def _party(self) -> dict[str, float]:
        heroes = self._heroes
        potions = sum(_heals(item.use) for hero in heroes for item in hero.inventory)
        return {
            "always": 1.0,
            "heroes": log(len(heroes)),
            "spells": log1p(sum(len(hero.spells) for hero in heroes)),
            "potions": potions / len(heroes),
        }

    def features(self, scenario: Scenario) -> dict[str, float]:
        """The figures that `WEIGHTS` weighs."""
        features = dict.fromkeys(WEIGHTS, 0.0) | self._party
        fights = {
            area: self.threat(monsters_in(scenario, area)) for area in (*scenario.rooms, CORRIDOR)
        }
        traps = scenario.of_kind("trap")
        features["traps"] = log1p(sum(self._met(trap.area) for trap in traps))
        for note in scenario.twists:
            for effect in note.twist.effects if note.twist else ():
                self._count(scenario, note, effect, features, fights)
        met = {area: self._met(area) * threat for area, threat in fights.items()}
        total = 1 + sum(met.values())
        for_each_body = total / sum(hero.body for hero in self._heroes)
        aside = sum(met[room] for room in scenario.rooms if room not in self.way) / total
        monsters = scenario.of_kind("monster")
        pits = (trap for trap in traps if trap.trap and trap.trap.leaves == "pit")
        friends = (ally for ally in scenario.of_kind("ally") if ally.area == self.home)
        return features | {
            "threat": log(for_each_body),
            "aside": aside,
            "locks": features["locks"] * aside,
            "pits": log1p(sum(self._met(pit.area) for pit in pits)),
            "lair_crowd": len(monsters_in(scenario, self.way[-1])) if self.way else 0,
            "finds": log1p(sum(find.item.use is not None for find in scenario.finds)),
            "in_corridors": met[CORRIDOR] / total,
            "worst_fight": max(met.values()) / total,
            "caught_off_guard": features["caught_off_guard"] / total,
            "dread_spells": log1p(sum(self._met(one.area) * len(one.spells) for one in monsters)),
            "rooms_on_the_way": log1p(len(self.way)),
            "one_way": float(scenario.goal is not None and scenario.goal.kind == "exit"),
            "potions": log1p(features["potions"]),
            "friends": sum(friend.stats is not None for friend in friends),
        }

    def _count(
        self,
        scenario: Scenario,
        note: Note,
        effect: TwistEffect,
        features: dict[str, float],
        fights: dict[str, float],
    ) -> None:
        """Add what one effect of a twist does to the features, or to the threat of a fight."""
        assert note.twist is not None, "only twists have effects"
        area = self._board.area[note.squares[0]]
        likely = self._met(area) * (_UNLIKELY if note.twist.can_be_stopped else 1)
        likely *= _UNLIKELY if note.is_for_a_search else 1
        each = likely if effect.on == "heroes" else likely / len(self._heroes)
        villain = scenario.villain
        match effect.does, effect.on:
            case "give", _ if effect.item and _heals(effect.item.use):
                features["potions"] += each
            case "heal", "heroes" | "hero":
                features["mended"] += each * effect.amount
            case "harm", "heroes" | "hero":
                features["harmed"] += each * effect.amount
            case "attack" | "defend", "heroes" | "hero":
                features["heroes_dice"] += each * effect.amount
            case "delay", "monsters" if note.twist.when == "revealed":
                features["caught_off_guard"] += likely * fights.get(area, 0) * log1p(effect.amount)
            case "attack" | "defend", "villain" if villain and villain.area in fights:
                more = {"attack" if effect.does == "attack" else "defense": effect.amount}
                gain = self.threat([villain], **more) - self.threat([villain])
                fights[villain.area] += likely * gain
            case "summon", _ if scenario.wandering and area in fights:
                comers = self.threat([scenario.wandering] * effect.amount)
                fights[area] += comers * likely / self._met(area)
            case "show_traps" | "disarm", _ if not effect.room:
                features["traps"] *= 1 - likely
            case "unlock", _:
                features["locks"] = 1.0
