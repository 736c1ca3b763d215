"""Names on a map: a letter for each kind of monster, and words across a piece."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from gmscreen.maps.chart import Mark, Square

FILLER = "▒"
HERO_KEYS = "123456789"
MONSTER_KEYS = "abcdefghijkmnpqrstuvwxyz"
"""Without the two that look like digits."""


def kind_letters(names: Iterable[str]) -> dict[str, str]:
    """A capital of its own for each name. Of those that share an initial, the first gets it."""
    letters: dict[str, str] = {}
    choices = {name: _capitals(name) for name in names}
    for name, capitals in choices.items():
        if capitals[0] not in letters.values():
            letters[name] = capitals[0]
    for name, capitals in choices.items():
        if name not in letters:
            free = (letter for letter in capitals if letter not in letters.values())
            letters[name] = next(free, capitals[0])
    return letters


@lru_cache(maxsize=1024)
def _capitals(name: str) -> str:
    """The capitals that could stand for a name, the most telling first."""
    words = re.findall("[A-Z]+", name.upper())
    return "".join([*(word[0] for word in words), *words, ascii_uppercase])


def furniture(name: str, footprint: tuple[Square, ...], short_name: str = "") -> Mark:
    """A piece of furniture with its name across it, in small letters unlike a monster's."""
    words = re.findall(r"[0-9a-zà-ÿ']+", name.lower().partition(" of ")[0]) or ["?"]
    captions = (" ".join(words), short_name or words[-1])
    return Mark(FILLER * 2, "furniture", name, captions=captions, footprint=footprint)


@lru_cache(maxsize=1024)
def written(captions: tuple[str, ...], width: int, height: int, filler: str) -> tuple[str, ...]:
    """Rows that hold the first caption that fits, or else as much of the last as will.

    A word in pieces of two letters cannot be read, so furniture that narrow has only the first.
    """
    for caption in captions:
        rows = textwrap.wrap(caption, width, break_long_words=False)
        if len(rows) <= height and all(len(row) <= width for row in rows):
            break
    else:
        rows = textwrap.wrap(captions[-1], width)[:height]
        if width <= 2 and filler == FILLER:
            del rows[1:]
        elif width > 2 and len(rows[-1]) == 1:
            rows.pop()
    above = (height - len(rows)) // 2
    below = height - len(rows) - above
    padded = [""] * above + rows + [""] * below
    return tuple(f"{row:{filler}^{width}}" for row in padded)


def renumbered(numbers: Mapping[str, int], ids: Iterable[str]) -> dict[str, int]:
    """Numbers for these ids: the one that each had, or else the lowest that is free."""
    wanted = list(ids)
    kept = {id: numbers[id] for id in wanted if id in numbers}
    taken = set(kept.values())
    free = (number for number in count(1) if number not in taken)
    return {id: kept.get(id) or next(free) for id in wanted}
