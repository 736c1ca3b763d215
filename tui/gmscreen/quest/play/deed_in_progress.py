"""A deed while it is being settled, and the dice that it needs."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Literal, Protocol

from gmscreen.base.errors import Refusal
from gmscreen.base.words import counted
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.plan.steps import PLAY
from gmscreen.quest.play.conditions import Condition, after_moment
from gmscreen.quest.play.events import ConditionsSet, Counted, Deed, Outcome, Symbol, Threw
from gmscreen.quest.play.figures import figure_of, name_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure, Play
from gmscreen.quest.play.wounds import healing, hurting
from gmscreen.rolling.free import roll_dice
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.questions import CONSOLE_OPTION, GM, Answers, Option, Question
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RollTree, within
from gmscreen.rules.dice import SIDES, SYMBOLS, at_least, shows

Purpose = Literal["attacks", "rerolls", "defends", "saves", "resists", "heals", "summons"]
"""What dice are thrown for, which is part of their address."""
_PURPOSE_WORDS = {"rerolls": "rerolls a die"}
GLYPHS: dict[Symbol, str] = {"skull": "☠", "whiteShield": "◇", "blackShield": "◆"}
SOUGHT: dict[Symbol, str] = {
    "skull": "skulls",
    "whiteShield": "white shields",
    "blackShield": "black shields",
    "mind": "sixes",
    "total": "total",
}


class Surroundings(Protocol):
    """What a deed is given besides its quest: the cards, the dice, and the table's answers."""

    @property
    def answers(self) -> Answers: ...

    @property
    def catalog(self) -> Catalog: ...

    def roller(
        self, tree: RollTree, override: Override | None = None, asks: bool = True
    ) -> Roller: ...

    def object(self, reason: str | Refusal | None) -> None: ...


def deed_address(number: int) -> str:
    """Where a deed's rolls are."""
    return f"{PLAY}/{number}"


def seat_of(figure: Figure) -> str:
    """Who answers for a figure."""
    return figure.id if isinstance(figure, Hero) else GM


class DeedInProgress:
    """Gathers one deed. `object` stops it for a reason, unless the GM insists.

    Its first throw is introduced by `in_hand`, and offers the `other_weapon`, if there are any.
    """

    def __init__(
        self, quest: Quest, deed: Deed, given: Surroundings, override: Override | None = None
    ) -> None:
        self.before = quest
        self.deed = deed
        self.answers = given.answers
        self.object = given.object
        self.in_hand: str | None = None
        self.other_weapon: Option | None = None
        self._given = given
        self._override = override
        self._throws = Counter[str]()
        self._latest: tuple[tuple[Outcome, ...], Quest] = (), quest

    @property
    def catalog(self) -> Catalog:
        """Every figure and card."""
        return self._given.catalog

    @cached_property
    def roller(self) -> Roller:
        """Where counts are typed, the dice that are left to the console are never asked for."""
        asks = self._override is not None or not isinstance(self.deed.attempt, Counted)
        return self._given.roller(self.before.tree, self._override, asks)

    def rolls(self) -> RollTree:
        """The quest's rolls, with this deed's."""
        if "roller" not in vars(self) and self._override is None:
            return self.before.tree
        return self.roller.finish(partial(within, branch=deed_address(self.deed.number)))

    @property
    def now(self) -> Quest:
        """The quest with what has happened so far."""
        outcomes, quest = self._latest
        if outcomes is not self.deed.outcomes:
            quest = self.before.during(self.deed)
            self._latest = self.deed.outcomes, quest
        return quest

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
        """Deal some damage, which may be none. With Reveal only, a hero's is only told."""
        is_on_paper = self.play.way == "reveal" and not isinstance(self.deed.attempt, Counted)
        if is_on_paper and isinstance(figure, Hero) and damage:
            self.add(f"{figure.name} loses {damage} Body.")
        else:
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

    def count(
        self, figure: Figure, does: Purpose, dice: int, symbol: Symbol, target: int = 6
    ) -> int:
        """How many of a figure's dice show a symbol, or for a Mind roll reach the `target`."""
        if not dice:
            return 0
        notation = f"{dice}D6" if symbol == "mind" else f"{dice}CD"
        count, faces = self._throw(figure, does, dice, symbol, notation, range(dice + 1))
        if faces:
            sought = at_least(target) if symbol == "mind" else SYMBOLS[symbol]
            count = sum(shows(face, sought) for face in faces)
        count = min(count, dice)
        self.add("", Threw(figure=figure.id, dice=dice, sought=symbol, count=count, faces=faces))
        return count

    def total(self, figure: Figure, does: Purpose, dice: int, sides: int = SIDES) -> int:
        """The sum of a figure's dice."""
        totals = range(dice, dice * sides + 1)
        total, faces = self._throw(figure, does, dice, "total", f"{dice}D{sides}", totals)
        self.add("", Threw(figure=figure.id, dice=dice, sought="total", count=total, faces=faces))
        return total

    def was_typed(self, does: Purpose) -> bool:
        """Whether the latest such throw was made at the table."""
        return self._typed(self._key(does)) is not None

    def _key(self, does: Purpose) -> str:
        again = self._throws[does]
        return does if again == 1 else f"{does}{again}"

    def _typed(self, key: str) -> int | None:
        tried = self.deed.attempt
        return tried.counts.get(key) if isinstance(tried, Counted) else None

    def _throw(
        self, figure: Figure, does: Purpose, dice: int, symbol: Symbol, notation: str, counts: range
    ) -> tuple[int, tuple[int, ...]]:
        """The typed count, or else the console's total and faces."""
        self._throws[does] += 1
        key = self._key(does)
        label = f"{self.name(figure)} {_PURPOSE_WORDS.get(does, does)}"
        text = self._throw_words(label, does, dice, symbol)
        self._ask(figure, Question(key, "count", text, counts=counts, sought=symbol))
        typed = self._typed(key)
        if typed is None:
            roll = roll_dice(self.roller, notation, self.address(key), label)
            return roll.total, roll.dice
        return typed, ()

    def _throw_words(self, label: str, does: Purpose, dice: int, symbol: Symbol) -> str:
        lead = self.in_hand if does == "attacks" and self.in_hand is not None else f"{label} with "
        sought = f"{SOUGHT[symbol].capitalize()} {GLYPHS.get(symbol, '')}".strip()
        return f"{lead}{counted(dice, 'die')}. {sought}?"

    def _ask(self, figure: Figure, throw: Question) -> None:
        """Have a throw's count typed, if it is made at the table, and keep it with the deed."""
        tried = self.deed.attempt
        if not isinstance(tried, Counted) or throw.key in tried.counts or self._override:
            return
        is_players = isinstance(figure, Hero) and self.answers.thrown_by == "players"
        if not is_players and not self.answers.real_dice:
            return
        other_weapons = filter(None, [self.other_weapon] if throw.key == "attacks" else [])
        options = (CONSOLE_OPTION, *other_weapons)
        question = throw._replace(seat=seat_of(figure), options=options, so_far=self.deed.text)
        typed = self.answers.to(question)
        self.deed = self.deed.but(attempt=tried.answered(throw.key, int(typed) if typed else None))
