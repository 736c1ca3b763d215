"""Dice notation: `2D6+1`, `D66`, `1D6x100`, and `3CD` for HeroQuest's combat dice."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted
from gmscreen.rolling.chance import Chance

COMBAT_GLYPHS = "☠☠☠◇◇◆"
MAX_DICE = 100
MAX_SIDES = 1000
MAX_LENGTH = 100
MAX_NUMBER = 1_000_000
COMBAT_FACES = ("skull", "skull", "skull", "white shield", "white shield", "black shield")

_TERM = re.compile(
    r" *(?P<sign>[+-]?) *(?:(?P<count>[0-9]*) *(?P<die>CD|D *(?:[0-9]+|%))|(?P<number>[0-9]+))"
    r"(?: *[X*×] *(?P<factor>[0-9]+))? *"
)
_DASHES = str.maketrans("–—−", "---")
# What each face of a red die is worth when it stands in for another die; None is thrown again.
_FROM_RED: dict[str, tuple[int | None, ...]] = {
    "D2": (1, 1, 1, 2, 2, 2),
    "D3": (1, 1, 2, 2, 3, 3),
    "D4": (1, 2, 3, 4, None, None),
    "CD": (1, 1, 1, 0, 0, 0),
}


@dataclass(frozen=True, slots=True)
class Die:
    """One physical die: what each of its faces is worth, and what that is multiplied by."""

    worth: Sequence[int | None]
    factor: int
    combat: bool = False


@dataclass(frozen=True)
class Dice:
    """A parsed expression. Faces are always those of the physical dice, so a D3 shows 1 to 6."""

    notation: str
    dice: tuple[Die, ...]
    bonus: int

    def throw(self, chance: Chance) -> tuple[tuple[int, ...], list[int]]:
        """The faces that count, and those that had to be thrown again."""
        faces, discarded = [], []
        for die in self.dice:
            while die.worth[(face := chance.below(len(die.worth)) + 1) - 1] is None:
                discarded.append(face)
            faces.append(face)
        return tuple(faces), discarded

    def total(self, faces: Sequence[int]) -> int:
        """What these faces add up to. Faces that the dice cannot show are refused."""
        if len(faces) != len(self.dice):
            raise GmError(f"{self.notation} takes {counted(len(self.dice), 'die')}.")
        total = self.bonus
        for die, face in zip(self.dice, faces, strict=True):
            if not 1 <= face <= len(die.worth):
                raise GmError(f"That die shows 1 to {len(die.worth)}, not {face}.")
            if (worth := die.worth[face - 1]) is None:
                raise GmError(f"A {face} does not count on a D4. Throw that die again.")
            total += worth * die.factor
        return total

    def read(self, text: str) -> tuple[int, ...]:
        """Faces typed as `3 4`, `3,4` or, for dice of up to nine sides, `34`."""
        if not re.fullmatch(r"[0-9 ,;+]{1,600}", text):
            raise GmError("Type the number on each die, such as 3 4.")
        small = all(len(die.worth) < 10 for die in self.dice)
        faces = tuple(map(int, re.findall("[0-9]+", text)))
        if small and len(faces) == 1 and len(str(faces[0])) == len(self.dice):
            faces = tuple(map(int, str(faces[0])))
        self.total(faces)
        return faces

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest total."""
        values = [list(_values(die)) for die in self.dice]
        return self.bonus + sum(map(min, values)), self.bonus + sum(map(max, values))

    @cached_property
    def ways(self) -> dict[int, int]:
        """In how many equally likely ways each total comes up, lowest total first."""
        ways = Counter({self.bonus: 1})
        for die in self.dice:
            before, ways = ways, Counter()
            for value in _values(die):
                for total, count in before.items():
                    ways[total + value] += count
        return dict(sorted(ways.items()))


def _values(die: Die) -> Iterator[int]:
    return (worth * die.factor for worth in die.worth if worth is not None)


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
    dice: list[Die] = []
    bonus = at = 0
    while at < len(source):
        term = _TERM.match(source, at)
        if term is None or (at and not term["sign"]):
            raise GmError(f'"{text.strip()}" is not dice. Write them like 2D6+1, D66 or 3CD.')
        at = term.end()
        if max(int(term["factor"] or 1), int(term["number"] or 0)) > MAX_NUMBER:
            raise GmError(f"Numbers in dice can be at most {MAX_NUMBER:,}.")
        factor = int(term["factor"] or 1) * (-1 if term["sign"] == "-" else 1)
        if term["number"]:
            bonus += int(term["number"]) * factor
            continue
        count, each = int(term["count"] or 1), _dice_of(term["die"].replace(" ", ""), factor)
        if count < 1 or len(dice) + count * len(each) > MAX_DICE:
            raise GmError(f"Roll from 1 to {MAX_DICE} dice at a time.")
        dice += each * count
    return Dice(source.replace(" ", "").replace("X", "x"), tuple(dice), bonus)


def _dice_of(name: str, factor: int) -> list[Die]:
    if name in _FROM_RED:
        return [Die(_FROM_RED[name], factor, combat=name == "CD")]
    if name == "D66":
        return [Die(range(1, 7), 10 * factor), Die(range(1, 7), factor)]
    sides = 100 if name == "D%" else int(name[1:])
    if not 1 <= sides <= MAX_SIDES:
        raise GmError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    return [Die(range(1, sides + 1), factor)]
