"""The figures in play, as lines that fit the room there is."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from gmscreen.app.widgets.spans import Span, width_of

MAX_PIPS = 8
MIN_NAME = 6
ROOMY = 40
"""The width from which a line has a bar, and says its spells in words."""


class FigureRow(NamedTuple):
    """A figure as the list shows it. `dice` is such as "A3 D2"."""

    id: str
    key: str
    name: str
    friendly: bool
    left: int
    full: int
    dice: str = ""
    conditions: tuple[str, ...] = ()
    spells: int = 0
    acted: bool = False


class Columns:
    """The widths that some figures share, so that their lines are aligned."""

    def __init__(self, figures: Sequence[FigureRow], width: int) -> None:
        self._width = width
        self._body = max((len(_body(figure)) for figure in figures), default=0)
        self._dice = max((len(figure.dice) for figure in figures), default=0)
        longest = max((cell_len(figure.name) for figure in figures), default=0)
        room = width - (3 + 1 + self._body + 1 + self._dice)
        if any(figure.spells for figure in figures):
            room -= 3
        self._name = max(MIN_NAME, min(longest, room))
        self._pips = min(MAX_PIPS, max((figure.full for figure in figures), default=0))
        if width < ROOMY or self._name + self._pips + 1 > room:
            self._pips = 0
        self._long_kinds = {_kind(one.name) for one in figures if cell_len(one.name) > self._name}
        self._first_of_kind = {_kind(figure.name): figure.id for figure in reversed(figures)}

    def lines(self, figure: FigureRow) -> list[list[Span]]:
        """The figure's line, and another for its conditions if they do not fit on that."""
        lines = [*self._heading(figure), self._line(figure)]
        if figure.conditions:
            conditions: Span = (" " + ", ".join(figure.conditions), "flag")
            if width_of([*lines[-1], conditions]) > self._width:
                lines.append([("  ", "")])
            lines[-1].append(conditions)
        return lines

    def _heading(self, figure: FigureRow) -> list[list[Span]]:
        """A name that is too long for its column is written in full above the first of its kind."""
        kind = _kind(figure.name)
        if kind not in self._long_kinds or self._first_of_kind[kind] != figure.id:
            return []
        rows = wrap(kind, max(1, self._width - 3), break_on_hyphens=False)
        return [[(f"   {words}", "muted")] for words in rows]

    def _last_words(self, name: str) -> str:
        """As many of a name's last words as fit its column."""
        while cell_len(name) > self._name:
            _, _, name = name.partition(" ")
        return set_cell_size(name, self._name)

    def _line(self, figure: FigureRow) -> list[Span]:
        ink = "bad" if 3 * figure.left <= figure.full else "good"
        line: list[Span] = [
            (f"{figure.key:1}", "ally" if figure.friendly else "monster"),
            ("✓ " if figure.acted else "  ", "muted"),
            (self._last_words(figure.name) + " ", "" if figure.left else "floor"),
        ]
        if self._pips:
            size = min(figure.full, self._pips)
            filled = -(-figure.left * size // max(1, figure.full))
            empty = ("□" * (size - filled)).ljust(self._pips - filled + 1)
            line += [("■" * filled, ink), (empty, "floor")]
        line.append((f"{_body(figure):>{self._body}} ", "bad" if ink == "bad" else "strong"))
        if not figure.left:
            return line
        line.append((f"{figure.dice:<{self._dice}}", "muted"))
        if figure.spells:
            line.append(self._spells(figure.spells, self._width - width_of(line)))
        return line

    def _spells(self, count: int, room: int) -> Span:
        words = f" {count} spell" if count == 1 else f" {count} spells"
        return (words if len(words) <= room else f" {count}✦", "team1")


def _kind(name: str) -> str:
    """A name without the number that tells a figure from its likes."""
    stem, _, number = name.rpartition(" ")
    return stem if number.isdigit() else name


def _body(figure: FigureRow) -> str:
    return f"{figure.left}/{figure.full}"


def key_range(figures: Sequence[FigureRow]) -> str:
    """Such as "1-4 a-f"."""
    ranges = []
    for friendly in (True, False):
        keys = [one.key for one in figures if one.key and one.friendly == friendly]
        keys.sort(key=str.swapcase)
        if len(keys) > 1:
            ranges.append(f"{keys[0]}-{keys[-1]}")
        else:
            ranges += keys
    return " ".join(ranges)
