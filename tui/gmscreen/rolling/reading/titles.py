"""Telling the title of a plain list from its first result."""

import re
from collections.abc import Callable, Sequence

from gmscreen.rolling.reading.numbers import dice_and_title, leading_dice, totals_of
from gmscreen.rolling.reading.odds import has_a_number_beside, has_odds_beside

_TITLE_WORDS = re.compile(
    r"^(?:random|wandering|things|roll for|(?:list|table) of)\b"
    r"|\b(?:names?|encounters?|events|results?|rumou?rs|hooks|omens|traits|quirks|npcs|types?"
    r"|table|list|chart|generator|weather|loot|monsters|treasures|items"
    r"|dressing|contents|features|effects|complications|finds)$",
    re.IGNORECASE,
)
_KIND_OF_THING = re.compile(
    r"(?:treasure|reward|monster|enem(?:y|ie)|foe|villain|trap|hazard|event|omen|item|weapon|armou?r"
    r"|gear|equipment|potion|spell|furniture|room|location|terrain|smell|sound|mood|colou?r)s?",
    re.IGNORECASE,
)
_LIKE_A_RESULT = re.compile(r"(?:an?|one|two|three|some|no|nothing|none|empty|[0-9]\w*)\b", re.I)
_ARTICLE = re.compile(r"(?:an?|the|[0-9]\w*) ", re.IGNORECASE)
_PLURAL = re.compile(r"[^su]s$")
_STOPS = (".", "!", "。")


def bare(title: str) -> str:
    """A title without the marks around it."""
    return " ".join(title.split()).strip("#*_= ")


def is_marked_as_title(text: str) -> bool:
    """Whether a line is a heading, is bold or ends in a colon."""
    return bool(re.fullmatch(r"#{1,6} .*|.*:\**|\*\*[^*]+\*\*|=+ .* =+|\[[^][]+\]", text.strip()))


def is_like_a_result(text: str) -> bool:
    """Whether a line begins as no title does: "A rope", "Nothing" or "2 orcs"."""
    return bool(_LIKE_A_RESULT.match(text)) and not _TITLE_WORDS.search(text)


def is_title(first: str, others: Sequence[str]) -> bool | None:
    """Whether the first of some lines is their title, or None if it may well be either."""
    if is_marked_as_title(first) and not all(map(is_marked_as_title, others)):
        return True
    if dice_and_title(bare(first))[0]:
        return _is_dice_title(bare(first), others)
    if len(others) < 2 or is_like_a_result(first):
        return False
    if not has_a_number_beside(first) and all(map(has_a_number_beside, others)):
        return all(map(has_odds_beside, others)) or None
    return None if _stands_out(first, others) else False


def _is_dice_title(first: str, others: Sequence[str]) -> bool | None:
    """Tell "d6 Weather" from "2d6 rats"."""
    dice, title = dice_and_title(first)
    fits = len(totals_of(dice)) == len(others)
    if any(leading_dice(bare(text))[0] for text in others):
        return fits and (None if first[0].isdigit() else True)
    if fits or not title or (first[0] in "dD" and leading_dice(first)[0]):
        return True
    if title[0].islower() or any(dice_and_title(bare(text))[0] for text in others):
        return False
    return None


def _stands_out(first: str, others: Sequence[str]) -> bool:
    """Whether a line has a title's words, or a form that none of the others has."""
    if first.endswith(_STOPS):
        return False
    are_names = all(" " in text and text.istitle() for text in others)
    forms: tuple[Callable[[str], object], ...] = (
        _TITLE_WORDS.search,
        _KIND_OF_THING.fullmatch,
        lambda text: text.isupper(),
        lambda text: text[0].islower(),
        lambda text: text.endswith("?"),
        lambda text: not text.endswith((*_STOPS, "?", '"', "”", ")")),
        lambda text: not _ARTICLE.match(text),
        lambda text: len(others) > 2 and _PLURAL.search(text),
        lambda text: len(others) > 2 and text[:2] != others[0][:2],
        lambda text: are_names and not text.istitle(),
        lambda text: max(len(text), 10) * 3 < min(map(len, others)),
    )
    return any(form(first) and not any(map(form, others)) for form in forms)
