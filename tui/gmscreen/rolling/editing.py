"""A row as fields that the GM can type in, and back."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_TYPED, counted, sentence, typed, typed_lines
from gmscreen.rolling.calls import parse_call, with_plain_count
from gmscreen.rolling.mentions import with_amounts
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import MAX_PHRASES
from gmscreen.rolling.tree import Roll

TEXT = "Text"
SAY = "Read aloud"
NAME = "name"
"""What a row gives once the GM has named its archenemy or ally."""
LINE_BREAK = "{break}"
"""A phrase is one line, so this stands for a briefing's line breaks until the story is told."""
# These steer other rolls; the way to change them is to pick another row.
_NOT_TYPED = (
    "suits",
    "looks",
    "kin",
    "called",
    "gains",
    "packs",
    "goal",
    "figure",
    "form",
    "bottled",
    "archenemy",
    "shape",
    "doors",
    "lock",
    "effect",
    "hazard",
    "gold_each",
    "gold_shared",
    "item_each",
    "gear_worth",
)
_ONE = "1 "
"""Begins a phrase, so that a number at the start of its name is not read as its count."""
_NAMED_BY_TEXT = ("trap", "treasure")
_SENTENCES = ("omen", "motive", "ending", "won", "lost")
"""The kinds that are prose, whose commas make no list."""
LIST_COMMA = r"(?:(?<![0-9]),|,(?![0-9]{3}(?![0-9])))"
"""The pattern of a comma that does not group thousands."""


def phrase_for(text: str) -> tuple[str]:
    """The list that gives one thing, called by this text."""
    return (_ONE + text.replace("\n", LINE_BREAK),)


def own_text_given(roll: Roll) -> str:
    """The name of the thing that a roll gives, where that is its own text."""
    return " ".join(with_amounts(roll.text).replace("\n", LINE_BREAK).split())


def _mirrors(row: Row, kind: str) -> bool:
    """Whether the row gives just what its text says."""
    if kind in _NAMED_BY_TEXT and row.gives[kind] == (row.text,):
        return True
    return row.gives[kind] == phrase_for(row.text)


def is_briefing(row: Row) -> bool:
    """Whether the row is a briefing and no more. Only then can its text have several lines."""
    return list(row.gives) == ["briefing"] and not row.say and _mirrors(row, "briefing")


def fields_of(row: Row) -> dict[str, str]:
    """The row's text, its line to read aloud, and a list for each kind of thing that it gives."""
    fields = {TEXT: row.text}
    if row.say:
        fields[SAY] = row.say
    for kind, phrases in row.gives.items():
        if kind not in _NOT_TYPED and kind != NAME and not _mirrors(row, kind):
            fields[sentence(kind)] = ", ".join(phrases)
    return fields


def edited(row: Row, fields: Mapping[str, str]) -> Row:
    """The row with the GM's typing. If only what it gives was changed, its text follows.

    New text for an archenemy or an ally is that figure's name.
    """
    clean = typed_lines if is_briefing(row) else typed
    before = fields_of(row)
    fields = {name: clean(value) for name, value in fields.items()}
    text = fields[TEXT]
    if not text:
        raise GmError("The entry needs some text.")
    gives = dict(row.gives)
    for kind in row.gives:
        if _mirrors(row, kind):
            gives[kind] = phrase_for(text)
            continue
        field = sentence(kind)
        listing = fields.get(field)
        if listing is None or listing == before[field]:
            continue
        if kind in _SENTENCES:
            gives[kind] = (listing,) if listing else ()
            continue
        gives[kind] = _phrases_in(listing, field)
        if text == row.text and not row.say and NAME not in gives:
            text = listing or "Nothing"
    if fields[TEXT] != row.text and ("archenemy" in gives or "ally" in gives):
        # The text goes on to list any monsters that stand with the figure.
        name = text.partition(" + ")[0] if "monster" in gives else text
        gives[NAME] = phrase_for(name)
    _check_lengths(gives)
    return Row(
        text=text,
        say=fields.get(SAY, ""),
        gives=gives,
        roll=row.roll,
        returns=row.returns,
        unremarkable=row.unremarkable and text == row.text,
    )


def _phrases_in(listing: str, field: str) -> tuple[str, ...]:
    """The phrases of a typed list, each of them checked."""
    parts = map(str.strip, re.split(rf"{LIST_COMMA}| \+ ", listing))
    return checked_phrases([with_plain_count(part) for part in parts if part], field)


def checked_phrases(phrases: Sequence[str], field: str) -> tuple[str, ...]:
    """The phrases, unless there are too many or one cannot be read."""
    if len(phrases) > MAX_PHRASES:
        raise GmError(f"{field} can list at most {MAX_PHRASES} things.")
    for phrase in phrases:
        parse_call(phrase)
    return tuple(phrases)


def _check_lengths(gives: Mapping[str, tuple[str, ...]]) -> None:
    longest = max(map(len, chain(*gives.values())), default=0)
    if longest > MAX_TYPED:
        raise GmError(f"That is too long by {counted(longest - MAX_TYPED, 'character')}.")


def given_name(row: Row) -> str:
    """The name that the GM gave the row's figure, if any."""
    phrases = row.gives.get(NAME)
    return phrases[0].removeprefix(_ONE) if phrases else ""
