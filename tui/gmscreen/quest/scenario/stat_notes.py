"""The stats that a note gives in words, as quest books print them."""

import re

from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Combatant
from gmscreen.quest.scenario.parts import Note

StatLine = dict[str, int]
"""Those of Attack, Defend and Body that are given, by their fields in `Stats`."""

_LABELS = {
    "move": "move(?:ment)?|bewegung",
    "attack": "attack|att|atk|angriff",
    "defense": "defend|defen[sc]e|def|verteidigung",
    "body": "body|bp|körperkraft",
    "mind": "mind|mp|intelligenz",
}
_FIGHTING = ("attack", "defense", "body")
_LABEL = "|".join(f"(?P<{stat}>{words})" for stat, words in _LABELS.items())
_UNIT = r"(?: (?:dice|die|points?|squares?))?"
_LABEL_FIRST = re.compile(
    rf"\b(?:{_LABEL}){_UNIT}[ :=.]{{0,3}}(?P<number>\d{{1,3}})\b", re.IGNORECASE
)
_NUMBER_FIRST = re.compile(rf"\b(?P<number>\d{{1,3}}) (?:{_LABEL})\b", re.IGNORECASE)
_HEADINGS = re.compile(
    r"\battack\W+defen\w+\W+body\b\D{0,30}\d+\D{1,12}(\d+)\D{1,12}(\d+)\D{1,12}(\d+)", re.IGNORECASE
)
"""A chart: the headings, and then the numbers, of which the first is the move."""
_LIKENED = re.compile(
    r"\b(?:same stats as|stats (?:are )?(?:the same as|of))(?: an?| the)? (\w+(?: \w+){0,2})",
    re.IGNORECASE,
)
_MOST_IN_A_LONE_STAT = 24
_LEAST_IN_PROSE = 3
"""Fewer are more often a trap's harm or a weapon's dice."""


def note_name(note: Note) -> str:
    """Such as "note A". One with no mark goes by its first words."""
    opening = " ".join(note.text[:24].split())
    return f"note {note.mark}" if note.mark else f'the note "{opening}…"'


def stat_lines(text: str) -> list[StatLine]:
    """Such as "ATTACK 4 DEFEND 5", a chart, "4 Attack, 5 Defend, 2 Body", or a note of one stat."""
    charts = _HEADINGS.findall(text)
    if charts:
        return [dict(zip(_FIGHTING, map(int, numbers), strict=True)) for numbers in charts]
    least = 1 if len(text) <= _MOST_IN_A_LONE_STAT else 2
    labelled = [line for line in _lines(_LABEL_FIRST, text) if len(line) >= least]
    prose = [line for line in _lines(_NUMBER_FIRST, text) if len(line) >= _LEAST_IN_PROSE]
    lines = max(labelled, prose, key=lambda lines: sum(map(len, lines)))
    fighting = ({stat: line[stat] for stat in _FIGHTING if stat in line} for line in lines)
    return list(filter(None, fighting))


def _lines(shape: re.Pattern[str], text: str) -> list[StatLine]:
    """A stat that comes again begins another figure's line."""
    lines: list[StatLine] = []
    for found in shape.finditer(text):
        stat = next(stat for stat in _LABELS if found[stat])
        if not lines or stat in lines[-1]:
            lines.append({})
        lines[-1][stat] = int(found["number"])
    return lines


def monster_likened(text: str, catalog: Catalog) -> Combatant | None:
    """The monster in words such as "the same stats as a Mummy"."""
    found = _LIKENED.search(text)
    words = found[1].replace("Chaos", "Dread").split() if found else []
    names = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next(filter(None, map(catalog.find_figure, names)), None)
