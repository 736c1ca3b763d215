"""Names on a map, each of a form that nothing else has.

One letter is a monster's key, a capital and a small letter a kind of monster, "#" and a letter a
room, and whole words a piece.
"""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from gmscreen.maps.chart import Mark, Square, initials

FILLER = "▒"
HERO_KEYS = "123456789"
MONSTER_KEYS = "abcdefghijkmnpqrstvwxyz"
"""Without the two that look like digits, and the one that undoes a blow."""


def kind_letters(names: Iterable[str]) -> dict[str, str]:
    """A capital of its own for each name. Of those that share an initial, the first gets it."""
    return _shared_out({name: _capitals(name) for name in names})


def kind_glyphs(names: Iterable[str]) -> dict[str, str]:
    """Two letters of its own for each name, such as "Go" for Goblin and "Ga" for Gargoyle."""
    return _shared_out({name: _pairs(name) for name in names})


def _shared_out(choices: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each name the first of its choices that no other has."""
    given: dict[str, str] = {}
    for name, wanted in choices.items():
        if wanted[0] not in given.values():
            given[name] = wanted[0]
    for name, wanted in choices.items():
        if name not in given:
            free = (choice for choice in wanted if choice not in given.values())
            given[name] = next(free, wanted[0])
    return given


@lru_cache(maxsize=1024)
def _pairs(name: str) -> tuple[str, ...]:
    """The pairs of letters that could stand for a name, the most telling first."""
    capitals = _capitals(name)
    pairs = [initials(name), *(capitals[0] + other for other in capitals[1:])]
    return tuple(pair.title() for pair in pairs if pair.isalpha())


@lru_cache(maxsize=1024)
def _capitals(name: str) -> str:
    """The capitals that could stand for a name, the most telling first."""
    words = re.findall("[A-Z]+", name.upper())
    return "".join([*(word[0] for word in words), *words, ascii_uppercase])


def furniture(
    name: str, footprint: tuple[Square, ...], short_name: str = "", sign: str = FILLER
) -> Mark:
    """A piece of furniture with its name across it, or its sign where no whole word fits."""
    words = re.findall(r"[0-9a-zà-ÿ']+", name.lower().partition(" of ")[0]) or ["?"]
    captions = (" ".join(words), short_name or words[-1])
    return Mark(sign * 2, "furniture", name, captions=captions, footprint=footprint)


@lru_cache(maxsize=1024)
def written(mark: Mark, width: int, height: int, margin: int) -> tuple[str, ...]:
    """Rows that hold the first caption that fits with a margin, or else the mark's glyph."""
    for caption in mark.captions:
        rows = textwrap.wrap(caption, width - margin, break_long_words=False)
        if len(rows) <= height and all(len(row) + margin <= width for row in rows):
            break
    else:
        rows = [mark.glyph]
    filler = FILLER if mark.role == "furniture" else " "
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
