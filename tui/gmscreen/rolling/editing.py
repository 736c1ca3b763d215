"""A row as fields that the GM can type in, and back."""

import re
from collections.abc import Mapping

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_TYPED, counted, sentence, typed, typed_lines
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.tables import MAX_PHRASES, Row

TEXT, SAY = "Text", "Read aloud"
NAME = "name"
"""What a row gives once the GM has named its archenemy or ally."""
LINE_BREAK = "{break}"
"""A phrase is one line, so this blank stands for a briefing's line breaks until the story is told."""
# These steer other rolls; the way to change them is to pick another row.
_NOT_TYPED = (
    "suits",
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
)
_NAMED_BY_TEXT = ("trap", "treasure")


def _phrase(text: str) -> tuple[str]:
    return ("1 " + text.replace("\n", LINE_BREAK),)


def _mirrors(row: Row, kind: str) -> bool:
    """Whether the row gives just what its text says."""
    if kind in _NAMED_BY_TEXT and row.gives[kind] == (row.text,):
        return True
    return row.gives[kind] == _phrase(row.text)


def is_briefing(row: Row) -> bool:
    """Whether the row is a briefing and no more. Only such a row's text can have several lines."""
    return list(row.gives) == ["briefing"] and not row.say and _mirrors(row, "briefing")


def fields_of(row: Row) -> dict[str, str]:
    """The row's text, its line to read aloud, and a list for each kind of thing that it gives."""
    fields = {TEXT: row.text} | ({SAY: row.say} if row.say else {})
    kinds = [
        kind for kind in row.gives if kind not in (*_NOT_TYPED, NAME) and not _mirrors(row, kind)
    ]
    return fields | {sentence(kind): ", ".join(row.gives[kind]) for kind in kinds}


def edited(row: Row, fields: Mapping[str, str]) -> Row:
    """The row with the GM's typing. If only what it gives was changed, its text follows.

    New text for an archenemy or an ally is that figure's name.
    """
    clean = typed_lines if is_briefing(row) else typed
    before, fields = fields_of(row), {name: clean(value) for name, value in fields.items()}
    if not (text := fields[TEXT]):
        raise GmError("The entry needs some text.")
    gives = dict(row.gives)
    for kind in row.gives:
        if _mirrors(row, kind):
            gives[kind] = _phrase(text)
        elif (listing := fields.get(sentence(kind))) is not None and listing != before[
            sentence(kind)
        ]:
            gives[kind] = tuple(filter(None, map(str.strip, re.split(r",| \+ ", listing))))
            if len(gives[kind]) > MAX_PHRASES:
                raise GmError(f"{sentence(kind)} can list at most {MAX_PHRASES} things.")
            for phrase in gives[kind]:
                parse_call(phrase)
            if text == row.text and not row.say and NAME not in gives:
                text = listing or "Nothing"
    if fields[TEXT] != row.text and ("archenemy" in gives or "ally" in gives):
        # The text goes on to list any monsters that stand with the figure.
        name = text.partition(" + ")[0] if "monster" in gives else text
        gives[NAME] = _phrase(name)
    _check_lengths(gives)
    return Row(
        text=text,
        say=fields.get(SAY, ""),
        gives=gives,
        roll=row.roll,
        returns=row.returns,
        unremarkable=row.unremarkable and text == row.text,
    )


def _check_lengths(gives: Mapping[str, tuple[str, ...]]) -> None:
    longest = max((len(phrase) for phrases in gives.values() for phrase in phrases), default=0)
    if longest > MAX_TYPED:
        raise GmError(f"That is too long by {counted(longest - MAX_TYPED, 'character')}.")


def given_name(row: Row) -> str:
    """The name that the GM gave the row's figure, if any."""
    phrases = row.gives.get(NAME)
    return phrases[0].removeprefix("1 ") if phrases else ""
