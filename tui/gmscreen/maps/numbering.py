"""Numbers for the ways onward, each kept for as long as its way stays shut."""

from collections.abc import Iterable, Mapping
from itertools import count


def renumbered(numbers: Mapping[str, int], ids: Iterable[str]) -> dict[str, int]:
    """Numbers for these ids: the one that each had, or else the lowest that is free."""
    wanted = list(ids)
    kept = {id: numbers[id] for id in wanted if id in numbers}
    taken = set(kept.values())
    free = (number for number in count(1) if number not in taken)
    return {id: kept.get(id) or next(free) for id in wanted}
