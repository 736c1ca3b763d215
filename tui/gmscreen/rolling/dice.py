"""Dice notation: `2D6+1`, `D66`, `(1D6+2)x10`, `4D6kh3`, and `3CD` for HeroQuest's combat dice."""

import operator
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import comb

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, typed
from gmscreen.rolling.chance import Chance

COMBAT_GLYPHS = "☠☠☠◇◇◆"
MAX_DICE = 100
MAX_KEPT_FROM = 20
MAX_SIDES = 1000
MAX_LENGTH = 100
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15
COMBAT_FACES = ("skull", "skull", "skull", "white shield", "white shield", "black shield")

_TOKEN = re.compile(
    r"(?P<count>[0-9]*) ?(?P<die>CD|D ?(?:[0-9]+|%))(?: ?K(?P<end>[HL]?)(?P<kept>[0-9]+))?"
    r"|(?P<number>[0-9]+)"
    r"|[^ ]"
)
_TWO_SIGNS = re.compile(r"([-+]) ?([-+])(?= ?[0-9])")
_COMBAT_DICE = re.compile(r"COMBAT DIC?E\b")
# Dice, then perhaps words. Something like "dl1" is notation that we lack, so it is no label.
_LABELLED = re.compile(
    r"(?P<dice>(?:combat dic?e|cd|k[hl]?|[-+*×/()%0-9 dwx])+)"
    r"(?: (?P<label>(?![a-z]{1,2}[0-9])[^\W\d].*))?",
    re.IGNORECASE,
)
_OPERATORS = {"+": operator.add, "-": operator.sub, "x": operator.mul, "/": operator.floordiv}
_DIGIT_DICE = {"D66": (10, 1), "D666": (100, 10, 1)}
_DASHES = str.maketrans("–—−", "---")
# What each face of a red die is worth when it stands in for another die; None is thrown again.
_FROM_RED: dict[str, tuple[int | None, ...]] = {
    "D2": (1, 1, 1, 2, 2, 2),
    "D3": (1, 1, 2, 2, 3, 3),
    "D4": (1, 2, 3, 4, None, None),
    "CD": (1, 1, 1, 0, 0, 0),
}


@dataclass(frozen=True)
class Number:
    """A plain number."""

    number: int
    spread = 0

    def value(self, worths: Sequence[int]) -> int:
        """The number, whatever was thrown."""
        return self.number

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value."""
        return self.number, self.number

    def ways(self) -> Mapping[int, int]:
        """In how many equally likely ways each value comes up."""
        return {self.number: 1}


@dataclass(frozen=True)
class Pool:
    """Like dice added up: those from `start` to `stop` in the throw, or only the `kept` best."""

    start: int
    stop: int
    sides: tuple[int, ...]
    kept: int = 0
    highest: bool = True

    def value(self, worths: Sequence[int]) -> int:
        """The sum of its dice, given what each die of the whole throw is worth."""
        own = worths[self.start : self.stop]
        if self.kept:
            return sum(sorted(own, reverse=self.highest)[: self.kept])
        return sum(own)

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value."""
        count = self.kept or self.stop - self.start
        return count * min(self.sides), count * max(self.sides)

    @property
    def spread(self) -> int:
        """How far apart its sums can be before any die is dropped."""
        return (self.stop - self.start) * (max(self.sides) - min(self.sides))

    def ways(self) -> Mapping[int, int]:
        """In how many equally likely ways each value comes up."""
        if self.kept:
            return self._ways_of_kept()
        ways: Mapping[int, int] = {0: 1}
        for _ in range(self.start, self.stop):
            ways = _combined(ways, "+", Counter(self.sides))
        return ways

    def _ways_of_kept(self) -> Mapping[int, int]:
        """Go through the sides, best first, counting the ways in which so many dice show each."""
        count = self.stop - self.start
        states = Counter({(0, 0): 1})
        for side in sorted(self.sides, reverse=self.highest):
            before = states
            states = Counter()
            for (placed, total), ways in before.items():
                wanted = max(0, self.kept - placed)
                for showing in range(count - placed + 1):
                    later = placed + showing, total + side * min(showing, wanted)
                    states[later] += ways * comb(count - placed, showing)
        return {total: ways for (placed, total), ways in states.items() if placed == count}


@dataclass(frozen=True)
class Operation:
    """Two formulas joined by +, -, x or /. A divisor is above 0, and division rounds down."""

    left: "Formula"
    sign: str
    right: "Formula"

    def value(self, worths: Sequence[int]) -> int:
        """The result, given what each die of the whole throw is worth."""
        result: int = _OPERATORS[self.sign](self.left.value(worths), self.right.value(worths))
        return result

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value."""
        apply = _OPERATORS[self.sign]
        ends = product(self.left.bounds, self.right.bounds)
        corners = [apply(left, right) for left, right in ends]
        return min(corners), max(corners)

    @property
    def spread(self) -> int:
        """How far apart the values of its widest part can be: the cost of counting its odds."""
        low, high = self.bounds
        return max(high - low, self.left.spread, self.right.spread)

    def ways(self) -> Mapping[int, int]:
        """In how many equally likely ways each value comes up."""
        return _combined(self.left.ways(), self.sign, self.right.ways())


Formula = Number | Pool | Operation


def _combined(left: Mapping[int, int], sign: str, right: Mapping[int, int]) -> Mapping[int, int]:
    ways = Counter[int]()
    for (first, first_ways), (second, second_ways) in product(left.items(), right.items()):
        ways[_OPERATORS[sign](first, second)] += first_ways * second_ways
    return ways


@dataclass(frozen=True, slots=True)
class Die:
    """One physical die, and what each of its faces is worth."""

    worth: Sequence[int | None]
    combat: bool = False


@dataclass(frozen=True)
class Dice:
    """A parsed expression. Faces are always those of the physical dice, so a D3 shows 1 to 6."""

    notation: str
    dice: tuple[Die, ...]
    formula: Formula

    def throw(self, chance: Chance) -> tuple[tuple[int, ...], int, list[int]]:
        """The faces that count, their total, and the faces that had to be thrown again."""
        faces = []
        worths = []
        discarded = []
        for die in self.dice:
            while True:
                face = chance.below(len(die.worth)) + 1
                worth = die.worth[face - 1]
                if worth is not None:
                    break
                discarded.append(face)
            faces.append(face)
            worths.append(worth)
        return tuple(faces), self.formula.value(worths), discarded

    def total(self, faces: Sequence[int]) -> int:
        """What these faces add up to. Faces that the dice cannot show are refused."""
        if len(faces) != len(self.dice):
            raise self._wrong_count()
        worths = []
        for die, face in zip(self.dice, faces, strict=True):
            if not 1 <= face <= len(die.worth):
                raise GmError(f"That die shows 1 to {len(die.worth)}, not {face}.")
            worth = die.worth[face - 1]
            if worth is None:
                raise GmError(f"A {face} does not count on a D4. Throw that die again.")
            worths.append(worth)
        return self.formula.value(worths)

    def read(self, text: str) -> tuple[int, ...]:
        """Faces typed as `3 4`, `3,4` or, with up to nine sides, `34`. A D100 can be `90 6`."""
        if not re.fullmatch(r"[0-9 ,;+]{1,600}", text):
            raise GmError("Type the number on each die, such as 3 4.")
        shown = re.findall("[0-9]+", text)
        sides = [len(die.worth) for die in self.dice]
        if len(shown) == 1 and len(shown[0]) == len(sides) and max(sides) < 10:
            shown = list(shown[0])
        elif len(shown) == len(sides) + sides.count(100):
            shown = _percentiles_joined(shown, sides)
        if len(shown) != len(sides):
            raise self._wrong_count()
        faces = tuple(map(read_face, shown, sides))
        self.total(faces)
        return faces

    def _wrong_count(self) -> GmError:
        return GmError(f"{self.notation} takes {counted(len(self.dice), 'die')}.")

    def plus(self, modifier: int) -> "Dice":
        """The same dice with a number added to their total."""
        if not modifier:
            return self
        formula = Operation(self.formula, "+", Number(modifier))
        return Dice(f"{self.notation}{modifier:+}", self.dice, formula)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest total."""
        return self.formula.bounds

    @cached_property
    def ways(self) -> dict[int, int]:
        """In how many equally likely ways each total comes up, lowest total first."""
        return dict(sorted(self.formula.ways().items()))


def read_face(digits: str, sides: int) -> int:
    """A number as it is printed on a die: the 0 of a D10 is 10, and the 00 of a D100 is 100."""
    if int(digits) == 0 and sides == 10 ** len(digits):
        return sides
    return int(digits)


def _percentiles_joined(shown: Sequence[str], sides: Sequence[int]) -> list[str]:
    """One number for each die, where every D100 was thrown as a tens die and a units die."""
    numbers = iter(shown)
    joined = []
    for count in sides:
        number = next(numbers)
        if count == 100:
            units = next(numbers)
            if not re.fullmatch("[0-9]0?", number) or len(units) > 1:
                raise GmError("Type a D100 as one number, or as tens and then units, such as 90 6.")
            number = number[0] + units
        joined.append(number)
    return joined


def undashed(text: str) -> str:
    """The text with a word processor's dashes turned into hyphens."""
    return text.translate(_DASHES)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """The dice that an expression names."""
    if len(text) > MAX_LENGTH:
        raise GmError(f"A dice expression can have at most {MAX_LENGTH} characters.")
    source = undashed(" ".join(text.upper().split()))
    if not source:
        raise GmError("Give dice to roll, such as 2D6+1.")
    source = _COMBAT_DICE.sub("CD", source).replace("W", "D")
    source = _TWO_SIGNS.sub(lambda signs: "+" if signs[1] == signs[2] else "-", source)
    parser = _Parser(source, text.strip())
    formula = parser.whole()
    if max(map(abs, formula.bounds)) > MAX_TOTAL:
        raise GmError(f"Dice can total at most {MAX_TOTAL:,}.")
    notation = re.sub("X|K[HL]?", lambda found: found[0].lower(), source.replace(" ", ""))
    return Dice(notation, tuple(parser.dice), formula)


@lru_cache(maxsize=1024)
def split_label(text: str) -> tuple[Dice, str]:
    """The dice that a text such as "2d6 gold" begins with, and the words after them."""
    found = _LABELLED.fullmatch(text)
    if found and found["label"]:
        dice = parse_dice(found["dice"])
        if dice.dice:
            return dice, typed(found["label"])
    return parse_dice(text), ""


class _Parser:
    """Reads an expression in capitals into a formula, collecting its physical dice."""

    def __init__(self, source: str, as_typed: str) -> None:
        self.dice: list[Die] = []
        self._tokens = list(_TOKEN.finditer(source))
        self._as_typed = as_typed

    def whole(self) -> Formula:
        formula = self._sum()
        if self._tokens:
            raise self._not_dice()
        return formula

    def _not_dice(self) -> GmError:
        return GmError(f'"{self._as_typed}" is not dice. Write them like 2D6+1, D66 or 3CD.')

    def _take(self, *signs: str) -> str:
        """The next token if it is one of these, else nothing."""
        if self._tokens and self._tokens[0][0] in signs:
            return self._tokens.pop(0)[0]
        return ""

    def _sum(self) -> Formula:
        negative = self._take("+", "-") == "-"
        formula = self._product()
        if negative:
            formula = Operation(Number(0), "-", formula)
        while True:
            sign = self._take("+", "-")
            if not sign:
                return formula
            formula = Operation(formula, sign, self._product())

    def _product(self) -> Formula:
        formula = self._term()
        while True:
            sign = self._take("X", "*", "×", "/")
            if not sign:
                return formula
            term = self._term()
            if sign == "/" and term.bounds[0] < 1:
                raise GmError("Dice can be divided only by 1 or more.")
            formula = Operation(formula, "/" if sign == "/" else "x", term)

    def _term(self) -> Formula:
        if self._take("("):
            formula = self._sum()
            if not self._take(")"):
                raise self._not_dice()
            return formula
        if not self._tokens:
            raise self._not_dice()
        token = self._tokens.pop(0)
        if token["die"]:
            return self._thrown(token)
        if not token["number"]:
            raise self._not_dice()
        if int(token["number"]) > MAX_NUMBER:
            raise GmError(f"Numbers in dice can be at most {MAX_NUMBER:,}.")
        return Number(int(token["number"]))

    def _thrown(self, token: re.Match[str]) -> Formula:
        count = int(token["count"] or 1)
        name = token["die"].replace(" ", "")
        places = _DIGIT_DICE.get(name, (1,))
        if count < 1 or len(self.dice) + count * len(places) > MAX_DICE:
            raise GmError(f"Roll from 1 to {MAX_DICE} dice at a time.")
        if name in _DIGIT_DICE:
            if token["kept"]:
                raise GmError(f"The dice of a {name} are digits, so none can be dropped.")
            return self._digits(places * count)
        if not token["kept"]:
            return self._pool(_die(name), count)
        kept = int(token["kept"])
        if count > MAX_KEPT_FROM:
            raise GmError(f"Keep the highest or lowest of at most {MAX_KEPT_FROM} dice.")
        if not 1 <= kept <= count:
            raise GmError(f"Keep from 1 to {count} of {count}{name}.")
        return self._pool(_die(name), count, kept, highest=token["end"] != "L")

    def _pool(self, die: Die, count: int, kept: int = 0, highest: bool = True) -> Pool:
        start = len(self.dice)
        self.dice += [die] * count
        sides = tuple(worth for worth in die.worth if worth is not None)
        return Pool(start, len(self.dice), sides, kept, highest)

    def _digits(self, places: Sequence[int]) -> Formula:
        formula: Formula = Number(0)
        for place in places:
            digit = Die(range(place, 7 * place, place))
            formula = Operation(formula, "+", self._pool(digit, 1))
        return formula


def _die(name: str) -> Die:
    if name in _FROM_RED:
        return Die(_FROM_RED[name], combat=name == "CD")
    sides = 100 if name == "D%" else int(name[1:])
    if not 1 <= sides <= MAX_SIDES:
        raise GmError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    return Die(range(1, sides + 1))
