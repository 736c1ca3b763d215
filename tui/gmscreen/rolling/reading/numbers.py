"""The numbers before a table's rows, and the dice that they call for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmscreen.base.errors import GmError
from gmscreen.rolling.dice import MAX_SIDES, parse_dice
from gmscreen.rolling.ranges import IN_WORDS, in_signs

REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_USUAL_DICE = ("1D4", "1D6", "1D8", "1D10", "1D12", "2D6", "3D6", "1D20", "1D100")
DASH = "[-‐‑‒–—―−﹘﹣－]"
_NUMBER = "[0-9]{1,9}"
_SIGNED = re.compile("(?:(?<![0-9])-)?[0-9]+")
_TO = rf" ?(?:{DASH}{{1,2}}|~|\.\.|to) ?"
RANGE = rf"(?:{IN_WORDS}|{_NUMBER}(?:{_TO}{_NUMBER}%?| ?\+)?)"
_PART = rf"{DASH}?{_NUMBER}{_TO}{DASH}?{_NUMBER}|{DASH}?{RANGE}|{_NUMBER}{DASH}"
_RANGES = re.compile(rf"(?:{_PART})(?:, ?(?:{_PART})){{0,50}}", re.IGNORECASE)
# A spreadsheet guards text as '1-2 or ="1-2", and may write 3 as 3.0.
_WRAPPED = re.compile(r"""(?:'|="|\()?(.*?)(?:"|\.0+|[.:)])?""")
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|mär|mrz|apr(?:il)?|ma[iy]|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)"
)
SURE_DATE = (
    rf"[0-9]{{1,2}}-{_MONTH}(?:-[0-9]{{2,4}})?|{_MONTH}-[0-9]{{1,2}}"
    r"|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}(?:[ T][0-9]{1,2}:[0-9:]{2,5})?"
)
"""Dates that cannot be a row's number and the first word of its result."""
_DATE = re.compile(
    rf"{SURE_DATE}|[0-9]{{1,2}}(?:\. ?| |/){_MONTH}\.?(?:[ /][0-9]{{2,4}})?"
    rf"|{_MONTH}[ /][0-9]{{1,4}}(?:, [0-9]{{4}})?|[0-9]{{1,2}}/[0-9]{{1,2}}|[34][0-9]{{4}}",
    re.IGNORECASE,
)
_DIE = r"(?:[0-9]{0,2}d|[0-9]{0,2}w)(?:[0-9]{1,4}|%)"
_DICE = rf"{_DIE}(?: ?[-+]{{1,2}} ?(?:{_DIE}|[0-9]{{1,3}}))?"
_DICE_FIRST = re.compile(
    rf"(?:(?:dice:|roll:?(?: an?)?) ?)?[(\[]?(?P<dice>{_DICE})[)\]]?"
    rf"(?:(?:[:.,]| {DASH})? (?P<title>.*)|[:.])?",
    re.IGNORECASE,
)
_DICE_LAST = re.compile(
    rf"(?P<title>.*?)(?::| {DASH})? [(\[]?(?:roll )?(?P<dice>{_DICE})[)\]]?:?", re.IGNORECASE
)


def as_range(cell: str) -> str:
    """A cell as a row's `on`, or nothing if it is not one."""
    if len(cell) < 5 and cell.isascii() and cell.isdigit():  # Most are, and the rest is slow.
        return cell
    wrapped = _WRAPPED.fullmatch(cell)
    if not wrapped or not _RANGES.fullmatch(wrapped[1]) or is_date(cell):
        return ""
    on = re.sub(f"(?<=[0-9]){_TO}", "-", in_signs(wrapped[1]).lower())
    return re.sub(DASH, "-", on).replace("%", "")


def is_date(cell: str) -> bool:
    """Whether a cell is what a spreadsheet makes of a range such as 1-2."""
    return bool(_DATE.fullmatch(cell))


def is_numbering(cell: str) -> bool:
    """Whether a cell is a range, or was one."""
    return bool(as_range(cell)) or is_date(cell)


def first_number(on: str) -> int:
    """The number that a range begins with."""
    return _numbers(on)[0]


def follows(before: str, on: str) -> bool:
    """Whether a range begins just after another. On a D66, 21 follows 16."""
    if not before or not on:
        return False
    last = _numbers(before)[-1]
    step = first_number(on) - last
    return step == 1 or (step == 5 and last > 10 and last % 10 == 6)


def only_count(cells: Sequence[str]) -> bool:
    """Whether the cells are 1, 2, 3 and so on."""
    return all(as_range(cell).lstrip("0") == str(count) for count, cell in enumerate(cells, 1))


def rise(cells: Sequence[str]) -> bool:
    """Whether the cells are numbers or ranges, each higher than the last. A last 00 is high."""
    ranges = [as_range(cell) for cell in cells]
    starts = map(first_number, ranges)
    return all(ranges) and all(low < high or not high for low, high in pairwise(starts))


def _numbers(on: str) -> list[int]:
    return [int(digits) for digits in _SIGNED.findall(on)]


def leading_dice(text: str) -> tuple[str, str]:
    """The dice and the title in "d12 Weather" or "dice: 1d20". Without dice, it is all title."""
    found = _DICE_FIRST.fullmatch(text)
    return (found["dice"], found["title"] or "") if found else ("", text)


def dice_and_title(text: str) -> tuple[str, str]:
    """As `leading_dice`, but also for "Weather (2d6)"."""
    found = _DICE_LAST.fullmatch(text)
    if found and not _DICE_FIRST.fullmatch(text):
        return found["dice"], found["title"]
    return leading_dice(text)


def totals_of(dice: str) -> list[int]:
    """Every total of some dice, or none if they are not dice that a table can have."""
    try:
        parsed = parse_dice(dice)
    except GmError:
        return []
    return list(parsed.ways) if parsed.formula.spread < MAX_SIDES else []


def one_die(sides: int) -> str:
    """A die of so many sides. D66 and D666 would be read as digits."""
    return f"1D0{sides}" if sides in (66, 666) else f"1D{sides}"


def likely_dice(ranges: Sequence[str]) -> tuple[list[str], bool]:
    """The dice that these ranges could be for, and whether the first is beyond doubt."""
    numbers = _numbers(" ".join(ranges))
    zeros = re.search("(?<![0-9])0{1,3}$", ranges[-1])
    if zeros and numbers[0] == 1:
        numbers[-1] = 10 ** len(zeros[0])
    low = min(numbers)
    high = max(numbers)
    if high > MAX_SIDES:
        raise GmError(f"its rows run to {high:,}, and a die has at most {MAX_SIDES:,} sides")
    if any(on.endswith(("+", "-")) for on in ranges):
        return _for_open_ends(low, high, ranges)
    if low == 1:
        return [one_die(high)], high in REAL_DICE or high in (len(ranges), 30, 1000)
    if low == 0 and high + 1 in REAL_DICE:
        return [f"1D{high + 1}-1"], True
    are_faces = all(set(str(number)) <= set("123456") for number in numbers)
    if are_faces and (low, high) in ((11, 66), (111, 666)):
        return [f"D{high}"], True
    if 2 <= low <= 4 and high % low == 0 and high // low in REAL_DICE:
        # 2 to 20 could be 2D10, D12+D8, or a D20 that has lost its first row.
        return [f"{low}D{high // low}"], high == low * 6 or high not in REAL_DICE
    return [], False


def _for_open_ends(low: int, high: int, ranges: Sequence[str]) -> tuple[list[str], bool]:
    """Rows such as "4 or less" and "10+" fit many dice, unless the other end tells."""
    is_open_below = any(on.endswith("-") for on in ranges)
    is_open_above = any(on.endswith("+") for on in ranges)
    fitting = []
    for dice in _USUAL_DICE:
        least, most = parse_dice(dice).bounds
        fits_below = least <= low if is_open_below else least == low
        fits_above = high - 1 <= most <= high * 2 if is_open_above else most == high
        if fits_below and fits_above:
            fitting.append(dice)
    return fitting, len(fitting) == 1 and parse_dice(fitting[0]).bounds[1] >= high
