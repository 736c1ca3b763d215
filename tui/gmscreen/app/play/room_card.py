"""With Reveal only, all that a GM needs of a room or a tile, at the side of the map."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from gmscreen.app.widgets.spans import Par, Span, aloud, fact, par, wrapped
from gmscreen.base.words import Fact

LONG_WIDTH = 61
"""What a card has once the map has given up most of its width. A longer one takes the rest."""
USUAL_WIDTH = 47
"""The least that the stylesheet gives a card. One that is too long for it takes more."""
_SECRETS = "Only you know"


class MonsterKind(NamedTuple):
    """Monsters that are alike, such as "3 Orcs". One that is in no pack has no `stats`."""

    name: str
    stats: Sequence[str]
    rules: Sequence[Fact] = ()


class Secret(NamedTuple):
    """Something that only the GM knows, and the ink of its label."""

    label: str
    text: str
    ink: str = "note"

    @property
    def paragraph(self) -> Par:
        """Its line."""
        label = f"{self.label}: " if self.text else self.label
        return Par([(label, self.ink), (self.text, "")], hang=2)


class RoomCard(NamedTuple):
    """`news` is what the last key settled and what lies on the way on, and goes below the map.

    `above` is whatever the tab has to add, such as the news for which there is no room there.
    """

    title: str
    news: Sequence[Par]
    to_read: Sequence[str]
    to_put: Sequence[Fact]
    stat_names: Sequence[str]
    monsters: Sequence[MonsterKind]
    traps: Sequence[Secret]
    secrets: Sequence[Secret]
    above: Sequence[Par] = ()

    def fits(self, width: int, height: int) -> bool:
        """Whether all of it can be shown."""
        return _height(self.paragraphs(width, height), width) <= height

    def paragraphs(self, width: int, height: int) -> list[Par]:
        """With gaps if there is room. If it must be cut short, the traps come first."""
        heading = [*self.above, par(self.title, "title")]
        words = [line for text in self.to_read for line in aloud(text)]
        things = [fact(*line) for line in self.to_put]
        stats = self._stat_table(width)
        traps = [trap.paragraph for trap in self.traps]
        others = [secret.paragraph for secret in self.secrets]
        rule = [par(f"── {_SECRETS} ".ljust(width, "─"), "muted")]
        secrets = [*rule, *traps, *others] if traps or others else []
        parts = [part for part in (heading + words, things, stats, secrets) if part]
        spare = height - sum(_height(part, width) for part in parts)
        if spare < 0:
            return [*traps, *heading, *words, *things, *stats, *(rule + others if others else ())]
        gap = [par()] if spare >= len(parts) - 1 else []
        first, *rest = parts
        return [*first, *(line for part in rest for line in (*gap, *part))]

    def _stat_table(self, width: int) -> list[Par]:
        """A line a kind, and its rules below it. A name that does not fit has a line of its own."""
        rows = [kind.stats for kind in self.monsters if kind.stats]
        columns = zip(self.stat_names, *rows, strict=True)
        widths = [max(map(cell_len, column)) + 1 for column in columns]
        longest = max((cell_len(kind.name) for kind in self.monsters), default=0)
        if longest + sum(widths) + len(widths) < width:
            widths = [cells + 1 for cells in widths]
        name_width = max(0, min(longest + 1, width - sum(widths)))

        def row(name: str, stats: Sequence[str], ink: str) -> Par:
            cells = "".join(map(str.rjust, stats, widths))
            return Par([(set_cell_size(name, name_width), "monster"), (cells, ink)], wrap=False)

        lines = [row("", self.stat_names, "muted")] if rows else []
        for kind in self.monsters:
            has_room = cell_len(kind.name) <= name_width
            if not has_room:
                lines.append(par(kind.name, "monster"))
            if has_room or kind.stats:
                lines.append(row(kind.name if has_room else "", kind.stats, "strong"))
            if kind.rules:
                lines.append(_run_together(kind.rules))
        return lines


def _height(paragraphs: Sequence[Par], width: int) -> int:
    return sum(len(wrapped(paragraph, width)) for paragraph in paragraphs)


def _run_together(rules: Sequence[Fact]) -> Par:
    spans: list[Span] = [(" ", "")]
    for name, meaning in rules:
        spans.append((f" {name}{':' if meaning else '.'}", "flag"))
        if meaning:
            spans.append((f" {meaning.removesuffix('.')}.", ""))
    return Par(spans, hang=2)


def trap_warning(way: str, traps: Sequence[str]) -> list[Par]:
    """The line that tells of the unfound traps on a way, if there are any."""
    return (
        [Secret(f"^^ Unfound on the way {way}", "; ".join(traps), "trap").paragraph]
        if traps
        else []
    )
