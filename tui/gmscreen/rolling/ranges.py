"""The totals that a table's rows stand for: `3`, `2-6`, `10+`, `0-` or `11, 66`."""

import re
from collections.abc import Iterable, Sequence

from gmscreen.base.errors import GmError
from gmscreen.rolling.dice import Dice, read_face, undashed

MAX_SPREAD = 1000
MAX_RUNS_SHOWN = 12
_RANGE = re.compile(r"(?P<low>-?[0-9]{1,9})(?:-(?P<high>-?[0-9]{1,9})|(?P<open>[-+]))?")
_IN_WORDS = {
    r"([0-9]+) ?(?:to|through|thru) ?([0-9]+)": r"\1-\2",
    r"([0-9]+) (?:or|and|&) (?:more|higher|above|over|up|greater|better)": r"\1+",
    r"([0-9]+) (?:or|and|&) (?:less|lower|below|under|fewer)": r"\1-",
    r"(?:at least |≥ ?|>= ?)([0-9]+)": r"\1+",
    r"(?:up to |at most |≤ ?|<= ?)([0-9]+)": r"\1-",
    r"([0-9]+) or ([0-9]+)": r"\1, \2",
}
_BEYOND = r"(?:(over|above|more than|>)|under|below|less than|<) ?([0-9]+)"
IN_WORDS = "|".join([*_IN_WORDS, _BEYOND]).replace("([0-9]+)", "[0-9]{1,9}")
"""The pattern of a range in words, such as "10 or more"."""
_SPACED_SIGN = re.compile(r" *([-+]) *")


class Ranges:
    """The `on` of each row of a table, read against the table's dice.

    `places` are what messages call the rows, if not "row 1" and so on.
    """

    def __init__(self, dice: Dice, written: Sequence[str], places: Sequence[str] = ()) -> None:
        self._places = places
        self._dice = dice
        self._written = written
        self._parts = [_parts(on) for on in written]
        self._span = self._totals_to_cover()

    def index_by_total(self) -> dict[int, int]:
        """Which row each total selects."""
        indexes: dict[int, int] = {}
        for index in range(len(self._written)):
            indexes |= dict.fromkeys(self._totals(index), index)
        return indexes

    def problems(self) -> list[str]:
        """Ranges that cannot be read or that overlap; if all can be read, totals without a row."""
        problems = []
        are_all_read = True
        owners: dict[int, int] = {}
        for index in range(len(self._written)):
            try:
                totals = self._totals(index)
            except GmError as error:
                problems.append(f"{self._place(index)}: {error}")
                are_all_read = False
                continue
            shared: dict[int, list[int]] = {}
            for total in totals:
                if total in owners:
                    shared.setdefault(owners[total], []).append(total)
                owners[total] = index
            for other, both in shared.items():
                problems.append(f"{self._name(other)} and {self._name(index)} cover {_runs(both)}")
        missing = [total for total in self._span if total not in owners]
        if missing and are_all_read:
            verb = "is" if len(missing) == 1 else "are"
            gap = f"{_runs(missing)} {verb} not covered on {self._dice.notation}"
            problems.append(gap + self._beside(missing[0], owners))
        return problems

    def _beside(self, missing: int, owners: dict[int, int]) -> str:
        """Where in a file a gap is."""
        if not self._places:
            return ""
        lower = [total for total in owners if total < missing]
        if lower:
            return f", after {self._name(owners[max(lower)])}"
        return f", before {self._name(owners[min(owners)])}"

    def _place(self, index: int) -> str:
        return self._places[index] if self._places else f"row {index + 1}"

    def _name(self, index: int) -> str:
        return f"{self._place(index)} ({self._written[index]})"

    def _totals(self, index: int) -> list[int]:
        span = self._span
        totals: set[int] = set()
        for part in self._parts[index]:
            found = _RANGE.fullmatch(part)
            if not found:
                on = self._written[index]
                raise GmError(f'`on` should be like 3, "2-6", "10+" or "11, 66", not "{on}"')
            low, high = self._ends(found)
            least, most = self._dice.bounds
            if low < least <= high:  # Books begin a 3D6 table with 1-4.
                low = max(low, min(span))
            if low <= most < high and len(self._dice.dice) > 1:
                high = min(high, max(span))
            if low > high or low not in span or high not in span:
                raise GmError(f"{self._dice.notation} cannot roll {part}")
            totals.update(total for total in range(low, high + 1) if total in span)
        return sorted(totals)

    def _ends(self, found: re.Match[str]) -> tuple[int, int]:
        """The least and the greatest total of a range, in which a D100's 00 is 100."""
        low = found["low"]
        high = found["high"] or low
        if found["open"] == "+":
            return int(low), max(self._span)
        if found["open"] == "-":
            return min(self._span), int(low)
        least, most = self._dice.bounds
        if least != 1:
            return int(low), int(high)
        return read_face(low, most), read_face(high, most)

    def _totals_to_cover(self) -> dict[int, None]:
        """In order: the totals of the dice, and on to a row such as `8+` or `0-`."""
        least, most = self._dice.bounds
        first = least
        last = most
        for parts in self._parts:
            for found in map(_RANGE.fullmatch, parts):
                if found and found["open"] == "-":
                    first = min(first, int(found["low"]))
                elif found and found["open"] == "+":
                    last = max(last, int(found["low"]))
        if last - first >= MAX_SPREAD:
            raise GmError(f"a table's rows can span at most {MAX_SPREAD:,} totals")
        below = range(first, least)
        above = range(most + 1, last + 1)
        return dict.fromkeys([*below, *self._dice.ways, *above])


def in_signs(on: str) -> str:
    """Such as "10+" for "10 or more"."""
    if _RANGE.fullmatch(on):
        return on
    beyond = re.fullmatch(_BEYOND, on, re.IGNORECASE)
    if beyond:
        return f"{int(beyond[2]) + 1}+" if beyond[1] else f"{int(beyond[2]) - 1}-"
    for words, signs in _IN_WORDS.items():
        on = re.sub(words, signs, on, flags=re.IGNORECASE)
    return on


def _parts(on: str) -> list[str]:
    parts = in_signs(undashed(on)).split(",")
    return [_SPACED_SIGN.sub(r"\1", part.strip()) for part in parts]


def _runs(totals: Iterable[int]) -> str:
    """Such as "2-4, 7"."""
    runs: list[list[int]] = []
    for total in totals:
        if runs and runs[-1][-1] == total - 1:
            runs[-1] = [runs[-1][0], total]
        else:
            runs.append([total])
    return ", ".join("-".join(map(str, run)) for run in runs[:MAX_RUNS_SHOWN])
