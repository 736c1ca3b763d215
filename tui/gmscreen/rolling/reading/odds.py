"""Numbers that could be a table's odds. They are taken as odds or asked about, never ignored."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd, lcm

from gmscreen.rolling.reading.drafts import Draft, Entry
from gmscreen.rolling.reading.numbers import RANGE, as_range, first_number
from gmscreen.rolling.tables import MAX_WEIGHT

ODDS = "The odds of each row"
ROLLS = "What the dice must show"
WORDS = "Only words: rows have even odds"
ADVICE = (
    'For odds, write percentages that add up to 100, or head a column "odds". '
    'For even odds, number the rows "1." "2." and so on'
)
_AMOUNT = r"[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:[eE][-+][0-9]{1,2})?|\.[0-9]{1,9}"
_PERCENT = rf"(?:{_AMOUNT}) ?(?:[%％]|percent\b|per cent\b)"
_RATIO = r"[0-9]{1,4}(?:/| in | out of )[1-9][0-9]{0,3}"
_DIGIT = re.compile("[0-9]")
_SHARE = re.compile(rf"(?<![\w.,/+-])(?:{_PERCENT}|{_RATIO}(?![\w/]))")
_NUMBER = rf"{_PERCENT}|{_RATIO}|{RANGE}|{_AMOUNT}"
_NAMED = r"(?:weight|odds|chance|w)[:= ] ?"
_LAST = re.compile(
    rf"(?P<text>.*?[^ ,;|:=–—-])"
    r"(?P<mark>(?!(?<=[0-9]),[0-9]{3}$) ?[,;|^] ?| ?[:=] ?| [-–—] | ?[(\[]| )"
    rf"(?P<named>{_NAMED})?[x×*]? ?(?P<number>{_NUMBER})[x×]?(?: chance)?[)\]]?[.,;]?",
    re.IGNORECASE,
)
_FIRST = re.compile(
    rf"(?P<mark>[(\[x×]?)(?P<named>{_NAMED})?(?P<number>{_NUMBER})"
    r"(?: chance(?: of)?)?(?:(?:[)\]:,;x×]| [-–—=|x×])? |[,;](?![0-9]))"
    r"(?P<text>(?-i:(?<![0-9] )|(?![a-z])).+)",  # Not "2 orcs".
    re.IGNORECASE,
)
_BRACKETED = re.compile(
    rf"(?=.*?(?P<mark>[(\[])(?P<named>{_NAMED})?[x×]?(?P<number>{_NUMBER})[)\]])(?P<text>.+)"
)


def as_odds(cell: str) -> Fraction | None:
    """The value of `3`, `x3`, `0.25`, `12,5%`, `1/6` or `1 in 6`, if the cell is such."""
    cell = cell.strip("x×")
    if re.fullmatch(_RATIO, cell):
        return Fraction(*map(int, re.findall("[0-9]+", cell)))
    found = re.match(_AMOUNT, cell)
    if found and re.fullmatch(_PERCENT, cell):
        return Fraction(found[0].replace(",", ".")) / 100
    if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", cell):
        return Fraction(cell.replace(",", ""))
    return Fraction(cell.replace(",", ".")) if found and found[0] == cell else None


def make_a_whole(cells: Sequence[str]) -> bool:
    """Whether these are percentages or fractions that add up to all, but for rounding."""
    shares = [share for share in map(as_odds, cells) if share is not None]
    rounding = min(Fraction(len(cells), 200), Fraction(2, 100))
    return len(shares) == len(cells) > 1 and abs(sum(shares, Fraction(-1))) <= rounding


def are_shares(cells: Sequence[str]) -> bool:
    """Whether any of the cells is a percentage or a fraction."""
    return any(map(_SHARE.fullmatch, cells))


def weights_of(cells: Sequence[str]) -> list[int]:
    """Odds as whole numbers."""
    exact = [as_odds(cell) or Fraction(0) for cell in cells]
    # A spreadsheet writes a third as 0.333333333.
    odds = [odd.limit_denominator(MAX_WEIGHT) or odd for odd in exact]
    scale = lcm(*(odd.denominator for odd in odds))
    weights = [int(odd * scale) for odd in odds]
    common = gcd(*weights) if max(weights) > 100 else 1
    return [weight // common for weight in weights]


def only_count(cells: Sequence[str]) -> bool:
    """Whether the cells are 1, 2, 3 and so on."""
    return all(as_range(cell).lstrip("0") == str(count) for count, cell in enumerate(cells, 1))


def rise(cells: Sequence[str]) -> bool:
    """Whether the cells are numbers or ranges, each higher than the last. A last 00 is high."""
    ranges = [as_range(cell) for cell in cells]
    if not all(ranges):
        return False
    starts = [first_number(on) for on in ranges]
    return all(low < high or not high for low, high in pairwise(starts))


def meaning_of(cells: Sequence[str], draft: Draft, subject: str, are_likely_odds: bool) -> str:
    """`ODDS`, `ROLLS` or `WORDS`, for a number that stands beside each of a table's results."""
    if make_a_whole(cells):
        return ODDS
    if any(as_range(cell) and as_odds(cell) is None for cell in cells):
        if rise(cells) and first_number(as_range(cells[0])) <= 11:
            return ROLLS
        advice = 'Put rolls first in each row, or else number the rows "1." "2." and so on'
        return draft.ask(f"{subject}?", advice, WORDS, ROLLS)
    if are_shares(cells):
        return draft.ask(f"{subject}, which do not add up to 100%?", ADVICE, ODDS, WORDS)
    if are_likely_odds and not only_count(cells):
        return ODDS
    return draft.ask(f"{subject}?", ADVICE, ODDS, WORDS)


def has_a_number_beside(text: str) -> bool:
    """Whether a line ends in a number, or has a percentage."""
    return bool(_LAST.fullmatch(text) or _SHARE.search(text))


def has_odds_beside(text: str) -> bool:
    """Whether a line has a percentage, or ends in a number that is set off as odds are."""
    found = _LAST.fullmatch(text)
    return bool(_SHARE.search(text) or (found and _is_marked_as_odds(found)))


def take_odds_from_words(draft: Draft) -> None:
    """Give rows the odds or the rolls that stand in their texts, as in "Gold (25%)" or "Orc,3"."""
    entries = draft.entries
    if not any(_DIGIT.search(entry.text) for entry in entries):
        return
    shares = [_SHARE.search(entry.text) for entry in entries]
    cells = [share[0] if share else "" for share in shares]
    subject = f"{entries[0].place}: what are the numbers in rows such as"
    if any(entry.on for entry in entries):
        is_only_counted = not draft.dice and only_count([entry.on for entry in entries])
        if is_only_counted and make_a_whole(cells):
            draft.entries = list(map(_with_share, entries, cells))
        return
    if make_a_whole(cells):
        draft.entries = list(map(_with_share, entries, cells))
        return
    if draft.dice:
        return
    for pattern in (_LAST, _FIRST, _BRACKETED):
        matches = [pattern.fullmatch(entry.text) for entry in entries]
        found = list(filter(None, matches))
        if _could_be_odds(found, len(entries)):
            _take(draft, matches, f'{subject} "{found[0][0][:40]}"')
            return
    if (
        all(cells)
        and meaning_of(cells, draft, f'{subject} "{entries[0].text[:40]}"', False) == ODDS
    ):
        draft.entries = list(map(_with_share, entries, cells))


def _with_share(entry: Entry, share: str) -> Entry:
    """The row with a percentage as its odds, which leaves its text if it stands at either end."""
    for pattern in (_LAST, _FIRST):
        found = pattern.fullmatch(entry.text)
        if found and found["number"] == share:
            return entry._replace(text=found["text"], on="", weight=share)
    return entry._replace(on="", weight=share)


def _is_marked_as_odds(found: re.Match[str]) -> bool:
    return bool(found["named"]) or found["mark"].strip() in (",", ";", "|", "^")


def _could_be_odds(found: Sequence[re.Match[str]], rows: int) -> bool:
    """Not if few rows have one, or if they alone tell rows apart, as in "Room 1" and "Room 2"."""
    if any(match["named"] or "^" in match["mark"] for match in found):
        return True
    if any(match["mark"].strip() == "(" and "%" in match["number"] for match in found):
        return True
    if len(found) > 1 and len({match["text"] for match in found}) == 1:
        return False
    are_set_apart = any(match["mark"].strip() or "%" in match["number"] for match in found)
    return len(found) * 2 >= rows if are_set_apart else len(found) * 2 > rows


def _take(draft: Draft, matches: Sequence[re.Match[str] | None], subject: str) -> None:
    """A row without a number counts once, unless the others are percentages."""
    given = [found["number"] for found in matches if found]
    missing = "" if are_shares(given) else "1"
    cells = [found["number"] if found else missing for found in matches]
    are_marked = all(found and _is_marked_as_odds(found) for found in matches)
    meaning = meaning_of(cells, draft, subject, are_marked)
    if meaning == WORDS:
        return
    for index, (found, cell) in enumerate(zip(matches, cells, strict=True)):
        entry = draft.entries[index]
        if found:
            entry = entry._replace(text=found["text"])
        if meaning == ODDS:
            draft.entries[index] = entry._replace(weight=cell)
        else:
            draft.entries[index] = entry._replace(on=cell if found else "")
