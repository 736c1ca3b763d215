"""The dice that a row's text mentions, as in "2d6 rats and 1D6x10 gold"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.dice import Dice, parse_dice

# A W needs a count before it, because "W40" is a monster's Wounds.
_DICE = r"(?:[0-9]*d|[0-9]+w)(?:[0-9]+|%)(?:k[hl]?[0-9]+)?"
_NUMBER = r"[0-9]+(?:,[0-9]{3}(?![0-9]))*"
_MORE = rf"(?: ?(?:[-–−+] ?[-+]?|[x×*/] ?)(?:{_DICE}|{_NUMBER})){{0,20}}"
_BRACKETED = rf"\({_DICE}{_MORE}\)"
_FIRST = rf"[0-9]+ ?[x×*] ?(?:{_DICE}|{_BRACKETED})|{_BRACKETED}(?= ?[x×*/] ?[0-9])|{_DICE}"
# Dice may touch a unit or Chinese words, as in "2d6gp", but not notation that we lack: "4d6dl1".
_MENTION = re.compile(
    rf"(?<![0-9a-zà-ɏ_])(?>(?:{_FIRST}){_MORE})(?![a-z]*[0-9_]|[.,][0-9])(?=(?P<noun> [^\W\d]+)?)",
    re.IGNORECASE,
)
_NOT_A_THROW = re.compile(r"\b(?:room|area|square|hex|cell|tile|door|rolls? an?) d$", re.IGNORECASE)
_SHOWN = rf"(?:{_FIRST}){_MORE} \((-?[0-9]+)\)"
_AMOUNT = re.compile(rf"^{_SHOWN}|{_SHOWN}(?= ?(?:gold|gp|gc|coins)\b)", re.IGNORECASE)


class Mention(NamedTuple):
    """Dice, where they stand in a text, and a label made of them and the next word."""

    dice: Dice
    start: int
    stop: int
    label: str


def not_thrown_by(phrases: Iterable[str], text: str) -> list[Mention]:
    """The dice in a text, except those that the phrases of a `gives` or a `roll` throw already."""
    calls = map(parse_call, phrases)
    thrown = [parse_dice(call.dice).formula for call in calls if call.dice]
    left = []
    for mention in mentions_in(text):
        if mention.dice.formula in thrown:
            thrown.remove(mention.dice.formula)
        else:
            left.append(mention)
    return left


def with_amounts(filled: str) -> str:
    """A rolled text as a thing's name: "1D3 (2) Orcs" is "2 Orcs", and so for any sum of gold."""
    return _AMOUNT.sub(lambda found: found[1] or found[2], filled)


@lru_cache(maxsize=4096)
def mentions_in(text: str) -> tuple[Mention, ...]:
    """All the dice in a text."""
    mentions = []
    for found in _MENTION.finditer(text):
        if _NOT_A_THROW.search(text, max(0, found.start() - 10), found.start() + 1):
            continue
        try:
            dice = parse_dice(found[0].replace(",", ""))
        except GmError:
            continue  # Such as "D2000", which is more likely a name than a die.
        label = dice.notation + (found["noun"] or "")
        mentions.append(Mention(dice, found.start(), found.end(), label))
    return tuple(mentions)
