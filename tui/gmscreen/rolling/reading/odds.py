"""Numbers that could be a table's odds. They are taken as odds or asked about, never ignored."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile
from math import gcd, lcm

from gmscreen.rolling.dice import MAX_SIDES
from gmscreen.rolling.reading.drafts import ODDS, ROLLS, WORDS, Draft, Entry
from gmscreen.rolling.reading.numbers import (
    RANGE,
    as_range,
    first_number,
    follows,
    likely_dice,
    only_count,
    rise,
    totals_of,
)
from gmscreen.rolling.tables import MAX_WEIGHT

ADVICE = (
    'For odds, write percentages that add up to 100, or head a column "odds". '
    'For even odds, number the rows "1." "2." and so on, and name the dice above them'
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
    r"(?P<mark>(?!(?<=[0-9]),[0-9]{3}$) ?[,;|^] ?| ?(?:[:=]|\.{2,}) ?| [-–—] | ?[(\[]| )"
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
_WITHIN = re.compile(rf"(?=.*?(?P<mark>)(?P<named>)(?P<number>{_SHARE.pattern}))(?P<text>.+)")
_PLACES = (_LAST, _FIRST, _BRACKETED)
"""Where in a row a number may stand. Only at an end does it leave the row's text."""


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
    total = Fraction(0)
    for share in map(as_odds, cells):
        if share is None or share > 1:
            return False
        total += share
    return len(cells) > 1 and abs(total - 1) <= min(Fraction(len(cells), 200), Fraction(2, 100))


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


def take_odds(draft: Draft) -> None:
    """Account for the numbers before the rows and in their texts: "Gold (25%)" or "Orc,3"."""
    entries = draft.entries
    ons = [entry.on for entry in entries]
    are_bare = not draft.numbers_are_rolls and not draft.dice and all(map(str.isdigit, ons))
    if are_bare and not only_count(ons):
        _settle_first_numbers(draft, ons)
    if not draft.may_hide_odds or (any(ons) and (draft.dice or not only_count(ons))):
        return
    texts = [entry.text for entry in entries]
    have_shares = all(map(_SHARE.search, texts))
    shares = [_SHARE.findall(text)[0] for text in texts] if have_shares else []
    if make_a_whole(shares):
        draft.entries = list(map(_with_share, entries, shares))
    elif any(ons):
        ends = list(takewhile(_is_called_odds, map(_LAST.fullmatch, texts)))
        if len(ends) == len(texts) and _could_be_odds(list(filter(None, ends)), len(texts)):
            _take(draft, ends)
    elif not draft.dice and _DIGIT.search("".join(texts)):
        for place in (*_PLACES, _WITHIN) if have_shares else _PLACES:
            matches = list(map(place.fullmatch, texts))
            if _could_be_odds(list(filter(None, matches)), len(texts)):
                _take(draft, matches)
                return


def _settle_first_numbers(draft: Draft, ons: Sequence[str]) -> None:
    """Bare numbers before the rows are rolls only if they run in order through some dice."""
    entries = draft.entries
    likely = likely_dice(ons)[0] if max(map(int, ons)) <= MAX_SIDES else []
    are_all_totals = bool(likely) and len(totals_of(likely[0])) == len({*ons}) == len(ons)
    if are_all_totals and rise(ons):
        return
    astray = next((b for a, b in pairwise(entries) if not follows(a.on, b.on)), entries[0])
    meaning = draft.ask(
        f"{astray.place}: {astray.on} is out of order for a roll. What are the first numbers?",
        f"For rolls, leave none out and name the dice. {ADVICE}",
        ODDS,
        WORDS,
        *([ROLLS] if are_all_totals else []),
    )
    draft.may_hide_odds = False
    if meaning == WORDS:
        draft.entries = [Entry(entry.place, f"{entry.on} {entry.text}") for entry in entries]
    else:
        draft.entries = [entry.numbered(entry.on, meaning) for entry in entries]


def _with_share(entry: Entry, share: str) -> Entry:
    """The row with a percentage as its odds, which leaves its text if it stands at either end."""
    for place in (_LAST, _FIRST):
        found = place.fullmatch(entry.text)
        if found and found["number"] == share:
            return Entry(entry.place, found["text"], weight=share)
    return entry.numbered(share, ODDS)


def _is_called_odds(found: re.Match[str] | None) -> bool:
    return bool(found and (found["named"] or "%" in found["number"]))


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


def _take(draft: Draft, matches: Sequence[re.Match[str] | None]) -> None:
    """A row without a number counts once, unless the others are percentages."""
    found = list(filter(None, matches))
    missing = "" if are_shares([match["number"] for match in found]) else "1"
    cells = [match["number"] if match else missing for match in matches]
    are_marked = all(match and _is_marked_as_odds(match) for match in matches)
    subject = f'{draft.entries[0].place}: what are the numbers in rows such as "{found[0][0][:40]}"'
    meaning = meaning_of(cells, draft, subject, are_marked)
    for index, (entry, match) in enumerate(zip(draft.entries, matches, strict=True)):
        if match and meaning != WORDS:
            entry = Entry(entry.place, match["text"]).numbered(match["number"], meaning)
        elif meaning == ODDS:
            entry = entry.numbered(missing, ODDS)
        draft.entries[index] = entry
