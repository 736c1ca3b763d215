"""A deed while it is being settled, and the dice that it needs."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

from gmscreen.base.errors import GmError
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.generation.steps import PLAY
from gmscreen.quest.play.conditions import Condition, after_moment
from gmscreen.quest.play.events import ConditionsSet, Counted, Outcome, Symbol, Threw, Tried
from gmscreen.quest.play.figures import figure_of, name_of
from gmscreen.quest.play.state import Figure, Play
from gmscreen.quest.play.wounds import healing, hurting
from gmscreen.quest.state import Quest
from gmscreen.rolling.free import roll_dice
from gmscreen.rolling.roller import Roller
from gmscreen.rules.dice import SIDES, SYMBOLS, at_least, shows

Throw = Literal["attacks", "rerolls", "defends", "saves", "resists", "heals", "summons"]
"""What dice are thrown for, which is part of their address."""
_THROW_WORDS = {"rerolls": "rerolls a die"}
Side = Literal["heroes", "monsters"]
SOUGHT: dict[Symbol, str] = {
    "skull": "skulls",
    "whiteShield": "white shields",
    "blackShield": "black shields",
    "mind": "sixes",
    "total": "total",
}


class CountNeeded(Exception):
    """Dice that are thrown at the table: how many of them show a `symbol`, from `least` to `most`.

    Run the action again with `tried.answered(key, count)`. `so_far` is what has happened already.
    """

    def __init__(
        self, key: str, label: str, dice: int, symbol: Symbol, bounds: tuple[int, int], so_far: str
    ) -> None:
        self.key = key
        self.label = label
        self.dice = dice
        self.symbol = symbol
        self.least, self.most = bounds
        self.so_far = so_far


def deed_address(number: int) -> str:
    """Where a deed's rolls are."""
    return f"{PLAY}/{number}"


class Doing:
    """Gathers one deed. `typed` are the sides whose dice are asked for; `object` may stop it."""

    def __init__(
        self,
        quest: Quest,
        tried: Tried,
        roller: Roller,
        catalog: Catalog,
        typed: Collection[Side],
        object: Callable[[str], None],
    ) -> None:
        self.before = quest
        self.deed = quest.play.deed().but(attempt=tried)
        self.roller = roller
        self.catalog = catalog
        self.object = object
        self._counts = tried.counts if isinstance(tried, Counted) else {}
        self._typed = typed if isinstance(tried, Counted) else ()
        self._throws: dict[str, int] = {}

    @property
    def now(self) -> Quest:
        """The quest with what has happened so far."""
        return self.before.during(self.deed)

    @property
    def play(self) -> Play:
        """Its state of play."""
        return self.now.play

    def figure(self, id: str) -> Figure:
        """A figure as it now is."""
        return figure_of(self.now, id)

    def name(self, figure: Figure) -> str:
        """What the log calls it."""
        return name_of(self.now, figure)

    def address(self, key: str) -> str:
        """Where one of its rolls is."""
        return f"{deed_address(self.deed.number)}/{key}"

    def add(self, text: str, *outcomes: Outcome) -> None:
        """Go on with a sentence, if any, and some outcomes."""
        self.deed = self.deed.plus(text, *outcomes)

    def hurt(self, figure: Figure, damage: int, by: Figure | None = None) -> None:
        """Deal some damage, which may be none."""
        self.deed = hurting(self.deed, self.before, figure, damage, by)

    def heal(self, figure: Figure, amount: int) -> None:
        """Give back some Body."""
        self.deed = healing(self.deed, self.before, figure, amount)

    def set_conditions(self, figure: Figure, conditions: Iterable[Condition]) -> None:
        """Make these all that is in force on a figure."""
        conditions = tuple(conditions)
        if conditions != self.play.conditions_of(figure):
            self.add("", ConditionsSet(figure=figure.id, conditions=conditions))

    def impose(self, figure: Figure, condition: Condition) -> None:
        """Put one more condition in force."""
        self.set_conditions(figure, [*self.play.conditions_of(figure), condition])

    def lift(self, figure: Figure, *ended: Condition) -> None:
        """End some conditions."""
        conditions = list(self.play.conditions_of(figure))
        for condition in ended:
            conditions.remove(condition)
        self.set_conditions(figure, conditions)

    def expire(self, figure: Figure, moment: int) -> None:
        """End what a moment ends."""
        self.set_conditions(figure, after_moment(self.play.conditions_of(figure), moment))

    def count(self, figure: Figure, does: Throw, dice: int, symbol: Symbol, target: int = 6) -> int:
        """How many of a figure's dice show a symbol, or for a Mind roll reach the `target`."""
        if not dice:
            return 0
        notation = f"{dice}D6" if symbol == "mind" else f"{dice}CD"
        count, faces = self._throw(figure, does, dice, symbol, notation, (0, dice))
        if faces:
            sought = at_least(target) if symbol == "mind" else SYMBOLS[symbol]
            count = sum(shows(face, sought) for face in faces)
        count = min(count, dice)
        self.add("", Threw(figure=figure.id, dice=dice, sought=symbol, count=count, faces=faces))
        return count

    def total(self, figure: Figure, does: Throw, dice: int, sides: int = SIDES) -> int:
        """The sum of a figure's dice."""
        bounds = dice, dice * sides
        total, faces = self._throw(figure, does, dice, "total", f"{dice}D{sides}", bounds)
        self.add("", Threw(figure=figure.id, dice=dice, sought="total", count=total, faces=faces))
        return total

    def was_typed(self, does: Throw) -> bool:
        """Whether the latest such throw was made at the table."""
        return self._counts.get(self._key(does)) is not None

    def _key(self, does: Throw) -> str:
        again = self._throws[does]
        return does if again == 1 else f"{does}{again}"

    def _throw(
        self,
        figure: Figure,
        does: Throw,
        dice: int,
        symbol: Symbol,
        notation: str,
        bounds: tuple[int, int],
    ) -> tuple[int, tuple[int, ...]]:
        """The typed count, or else the console's total and faces."""
        self._throws[does] = self._throws.get(does, 0) + 1
        key = self._key(does)
        label = f"{self.name(figure)} {_THROW_WORDS.get(does, does)}"
        side = "heroes" if isinstance(figure, Hero) else "monsters"
        if side in self._typed and key not in self._counts:
            raise CountNeeded(key, label, dice, symbol, bounds, self.deed.text)
        typed = self._counts.get(key)
        if typed is None:
            roll = roll_dice(self.roller, notation, self.address(key), label)
            return roll.total, roll.dice
        least, most = bounds
        if self._typed and not least <= typed <= most:
            raise GmError(f"{label} with {notation}, which gives {least} to {most}.")
        return typed, ()
