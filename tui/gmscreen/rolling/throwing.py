"""Where a total comes from: the GM's choice, real dice or the console's own."""

from collections.abc import Callable
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.dice import Dice
from gmscreen.rolling.overrides import Edit, Override, Pick, RealDice
from gmscreen.rolling.questions import Answers, Question, Unanswered
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import How, RollTree, lineage

MAX_THROWS = 10_000
MAX_DISCARDS_KEPT = 20
WhyNot = Callable[[int], str]
"""Says why a total cannot stand, or gives "" if it can."""


class Result(NamedTuple):
    """A total and how it came about. Only an edit brings a `row` of its own."""

    total: int
    how: How = "rolled"
    faces: tuple[int, ...] = ()
    discarded: tuple[tuple[int, ...], ...] = ()
    ruling: str = ""
    row: Row | None = None


class Thrower:
    """Decides the result at each address of a tree."""

    def __init__(self, tree: RollTree, override: Override | None, answers: Answers) -> None:
        self._tree = tree
        self._override = override
        self._answers = answers

    def chosen(self, address: str) -> Result | None:
        """The result that the GM picked or wrote for an address, if any."""
        override = self._override
        if override is None or override.address != address:
            return None
        if isinstance(override, Pick):
            return Result(override.total, "picked")
        if isinstance(override, Edit):
            return Result(self._tree.rolls[address].total, "edited", row=override.row)
        return None

    def thrown(self, dice: Dice, address: str, label: str, refusal: WhyNot) -> Result:
        """A throw of real dice or the console's, with a total that `refusal` lets stand."""
        override = self._override
        if isinstance(override, RealDice) and override.address == address:
            total = dice.total(override.faces)
            reason = refusal(total)
            if reason:
                raise GmError(reason)
            return Result(total, "typed", override.faces)
        if self._answers.real_dice and dice.dice:
            question = Question(address, "roll", label, dice=dice)
            typed = self._answers.to(question)
            if typed:
                faces = dice.read(typed)
                total = dice.total(faces)
                reason = refusal(total)
                if reason:
                    raise Unanswered(question._replace(problem=reason))
                return Result(total, "typed", faces)
        return self._thrown_by_console(dice, address, label, refusal)

    def _thrown_by_console(self, dice: Dice, address: str, label: str, refusal: WhyNot) -> Result:
        chance = self.chance(address)
        discarded: list[tuple[int, ...]] = []
        ruling = ""
        for _ in range(MAX_THROWS):
            faces, total, thrown_again = dice.throw(chance)
            for face in thrown_again:
                discarded.append((face,))
            reason = refusal(total)
            if not reason:
                latest = tuple(discarded[-MAX_DISCARDS_KEPT:])
                return Result(total, "rolled", faces, latest, ruling)
            discarded.append(faces)
            ruling = reason
        raise GmError(f"{label} was rolled {MAX_THROWS:,} times without a result that stands.")

    def chance(self, address: str) -> Chance:
        """The random numbers of an address, which change when it or one above it is rerolled."""
        tree = self._tree
        if tree.attempts:
            attempts = [tree.attempts.get(above, 0) for above in lineage(address)]
            if any(attempts):
                return Chance(tree.seed, address, *attempts)
        return Chance(tree.seed, address)
