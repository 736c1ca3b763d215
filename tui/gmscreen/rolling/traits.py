"""A monster's special rules as data, and the words that the book prints for them."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from gmscreen.base.frozen import Frozen
from gmscreen.rolling.tables import Words

ALWAYS = 1
"""A roll that cannot fail, which the book prints as "A"."""

Amount = Annotated[int, Field(ge=0, le=99)]
Needed = Annotated[int, Field(ge=0, le=6)]
"""The least that 1D6 must show."""

_NEEDED = "(A|[1-6]\\+)"
_AMOUNT = "([0-9]{1,2})"
_PRINTED = {
    "bow": ("Bow (Str {})", rf"(?:cross)?bows? \(Str ?{_AMOUNT}\)"),
    "ambush": ("Ambush {}", f"Ambush {_NEEDED}"),
    "magic_ambush": ("Ambush, Magic {}", f"Ambush,? Magic {_NEEDED}"),
    "breaks": ("Break", "Break"),
    "daemonic": ("Daemonic -{}", f"Daemonic -{_AMOUNT}"),
    "deathleap": ("Deathleap", "Deathleap"),
    "dodge": ("Dodge {}", f"Dodge {_NEEDED}"),
    "fear": ("Fear {}", f"Fear {_AMOUNT}"),
    "terror": ("Terror {}", f"Terror {_AMOUNT}"),
    "gang_up": ("Gang Up", "Gang Up"),
    "ignore_blows": ("Ignore Blows {}", f"Ignore Blows? {_NEEDED}"),
    "ignore_pain": ("Ignore Pain {}", f"Ignore Pain {_AMOUNT}"),
    "regenerate": ("Regenerate {}", f"Regenerate {_AMOUNT}"),
    "tattoos": ("Tattoos {}", f"Tattoos {_NEEDED}"),
    "web": ("Web (1D{})", r"Web \(1?D([1-9][0-9]?)\)"),
}
"""Each field as it is printed, and the pattern that reads it back."""


class Traits(Frozen):
    """The rules that the console applies, each absent at 0, and `other`s, left to the GM.

    `bow` is the bow's Strength, `regenerate` a number of D6, and `web` the sides of the bite's die.
    """

    bow: Amount = 0
    ambush: Needed = 0
    magic_ambush: Needed = 0
    breaks: bool = False
    daemonic: Amount = 0
    deathleap: bool = False
    dodge: Needed = 0
    fear: Amount = 0
    terror: Amount = 0
    gang_up: bool = False
    ignore_blows: Needed = 0
    ignore_pain: Amount = 0
    regenerate: Amount = 0
    tattoos: Needed = 0
    web: Amount = 0
    other: tuple[Words, ...] = ()

    def applied(self) -> dict[str, str]:
        """Each rule that the console applies, by its field, as the book prints it."""
        return {field: self._printed(field) for field in _PRINTED if getattr(self, field)}

    def __str__(self) -> str:
        return "; ".join((*self.applied().values(), *self.other))

    def _printed(self, field: str) -> str:
        wording, pattern = _PRINTED[field]
        value = getattr(self, field)
        if _NEEDED in pattern:
            value = "A" if value == ALWAYS else f"{value}+"
        return wording.format(value)


def read_traits(text: str) -> Traits:
    """Traits typed as the book prints them, such as "Fear 5; Vomit"."""
    fields: dict[str, Any] = {}
    other = []
    for phrase in filter(None, map(str.strip, text.split(";"))):
        known = _read_phrase(phrase)
        fields |= known
        if not known:
            other.append(phrase)
    return Traits(**fields, other=tuple(other))


def _read_phrase(phrase: str) -> dict[str, int | bool]:
    for field, (_, pattern) in _PRINTED.items():
        found = re.fullmatch(pattern, phrase, re.IGNORECASE)
        if not found:
            continue
        if not found.groups():
            return {field: True}
        number = found[1].rstrip("+")
        return {field: int(number) if number.isdigit() else ALWAYS}
    return {}


def _read_if_words(traits: Any) -> Any:
    return read_traits(traits) if isinstance(traits, str) else traits


WrittenTraits = Annotated[Traits, BeforeValidator(_read_if_words)]
"""Traits as a table file gives them: as fields, or in the book's words, which are read once."""
