"""A row as fields that the GM can type in, and back."""

import re
from collections.abc import Mapping

from gmscreen.base.errors import GmError
from gmscreen.base.words import sentence, typed
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.tables import MAX_PHRASES, Row

TEXT, SAY = "Text", "Read aloud"
# These steer other rolls; the way to change them is to pick another row.
_NOT_TYPED = ("suits", "packs", "goal", "figure", "form", "bottled", "archenemy", "shape", "doors", "lock", "effect")


def _mirrors(row: Row, kind: str) -> bool:
    return row.gives[kind] == (f"1 {row.text}",)


def fields_of(row: Row) -> dict[str, str]:
    """The row's text, its line to read aloud, and a list for each kind of thing that it gives."""
    fields = {TEXT: row.text} | ({SAY: row.say} if row.say else {})
    kinds = [kind for kind in row.gives if kind not in _NOT_TYPED and not _mirrors(row, kind)]
    return fields | {sentence(kind): ", ".join(row.gives[kind]) for kind in kinds}


def edited(row: Row, fields: Mapping[str, str]) -> Row:
    """The row with the GM's typing. If only what it gives was changed, its text follows."""
    before, fields = fields_of(row), {name: typed(value) for name, value in fields.items()}
    if not (text := fields[TEXT]):
        raise GmError("The entry needs some text.")
    gives = dict(row.gives)
    for kind in row.gives:
        if _mirrors(row, kind):
            gives[kind] = (f"1 {text}",)
        elif (listing := fields.get(sentence(kind))) is not None and listing != before[sentence(kind)]:
            gives[kind] = tuple(filter(None, map(str.strip, re.split(r",| \+ ", listing))))
            if len(gives[kind]) > MAX_PHRASES:
                raise GmError(f"{sentence(kind)} can list at most {MAX_PHRASES} things.")
            for phrase in gives[kind]:
                parse_call(phrase)
            if text == row.text and not row.say:
                text = listing or "Nothing"
    return Row(text=text, say=fields.get(SAY, ""), gives=gives, roll=row.roll, returns=row.returns)
