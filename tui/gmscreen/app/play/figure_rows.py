"""The figures in play, as lines that fit the room there is."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from gmscreen.app.widgets.spans import Span, shortened, width_of

MAX_PIPS = 8
MAX_NAME = 18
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
        self._roomy = width >= ROOMY
        self._body = max((len(_body(figure)) for figure in figures), default=0)
        self._dice = max((len(figure.dice) for figure in figures), default=0)
        self._pips = 0
        if self._roomy:
            self._pips = min(MAX_PIPS, max((figure.full for figure in figures), default=0))
        others = 3 + 1 + self._body + 1 + self._dice
        if self._pips:
            others += self._pips + 1
        if any(figure.spells for figure in figures):
            others += 3
        longest = max((cell_len(figure.name) for figure in figures), default=0)
        self._name = max(MIN_NAME, min(longest, MAX_NAME, width - others))

    def lines(self, figure: FigureRow) -> list[list[Span]]:
        """The figure's line, and another for its conditions if they do not fit on that."""
        line = self._line(figure)
        if not figure.conditions:
            return [line]
        conditions: Span = (" " + ", ".join(figure.conditions), "flag")
        if width_of([*line, conditions]) <= self._width:
            return [[*line, conditions]]
        return [line, [("  ", ""), conditions]]

    def _line(self, figure: FigureRow) -> list[Span]:
        ink = "bad" if 3 * figure.left <= figure.full else "good"
        line: list[Span] = [
            (f"{figure.key:1}", "ally" if figure.friendly else "monster"),
            ("✓ " if figure.acted else "  ", "muted"),
            (shortened(figure.name, self._name) + " ", "" if figure.left else "floor"),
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
