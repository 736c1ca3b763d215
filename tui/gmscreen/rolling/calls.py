"""The phrases in a row's `roll` and `gives` lists.

Such as `Orc`, `1D3 Goblin`, `altar on 3+` and `kind of some.table`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.rolling.dice import parse_dice, undashed

MAX_COUNT = 10_000

_DICE = r"[0-9]*[dD][0-9]+(?:[kK][hHlL]?[0-9]+)?|[0-9]+[wW][0-9]+"
_MORE = rf"(?: ?[-+x×*/] ?(?:{_DICE}|[0-9]+))*"
_COUNT = rf"[0-9]+|(?:[0-9]+[x×*])?(?:{_DICE}|\((?:{_DICE}){_MORE}\)){_MORE}"
_PHRASE = re.compile(
    rf"(?:(?P<count>{_COUNT}) +|(?P<kind>kind of ))?"
    r"(?P<name>.+?)(?: on (?P<needs>[1-6])\+)?"
)


class Call(NamedTuple):
    """So many of something, perhaps only when 1D6 shows `needs` or more."""

    name: str
    number: int = 1
    dice: str = ""
    needs: int = 0
    kind_only: bool = False


def with_plain_count(phrase: str) -> str:
    """Such as "1000 gold" for "1,000 gold"."""
    count, space, name = phrase.partition(" ")
    return count.replace(",", "") + space + name


@lru_cache(maxsize=4096)
def parse_call(phrase: str) -> Call:
    """What a phrase asks for."""
    found = _PHRASE.fullmatch(undashed(" ".join(phrase.split())))
    if found is None:
        raise GmError("an entry is empty")
    dice = parse_dice(found["count"] or "1")
    if dice.bounds[1] > MAX_COUNT:
        raise GmError(f'"{phrase}" asks for more than {MAX_COUNT:,}')
    if dice.dice and found["needs"]:
        raise GmError(f'"{phrase}" can have dice for its number or "on N+", not both')
    return Call(
        name=found["name"],
        number=dice.bounds[0],
        dice=dice.notation if dice.dice else "",
        needs=int(found["needs"] or 0),
        kind_only=bool(found["kind"]),
    )
