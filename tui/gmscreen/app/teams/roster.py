"""One team as a list of cards, of which one can be open."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from gmscreen.app.teams.cards import Row, row_spans, rows_of, stat_line
from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Spans, flush
from gmscreen.base.shares import percent
from gmscreen.battle.setup import Team
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.loadout import conflicts

WIDEST = 56
STATS_WIDTH = 26
NONE_OPEN = -1


class Roster(CursorLines):
    """`deaths` holds each figure's chance of dying, or nothing while that is being worked out."""

    def __init__(self, team: int) -> None:
        super().__init__()
        self.team = team
        self.open = 0
        self.fighters: Team = ()
        self.names: Sequence[str] = ()
        self.deaths: Sequence[float] = ()
        self._rows: list[Row] = []
        self._catalog = Catalog()
        self._longest_name = 0

    @property
    def row(self) -> Row | None:
        """The line under the cursor."""
        return self._rows[self.cursor] if self._rows else None

    def show(self, fighters: Team, names: Sequence[str], catalog: Catalog) -> None:
        """Show other cards. When cards come or go, the open one closes, unless it is alone."""
        if self.fighters and len(fighters) != len(self.fighters):
            self.open = 0 if len(fighters) == 1 else NONE_OPEN
        self.fighters = fighters
        self.names = names
        self._catalog = catalog
        self._longest_name = max(map(cell_len, names), default=0)
        self._relist()

    def select(self, place: int) -> None:
        """Move to a card, unless the cursor is on it already."""
        place = min(place, len(self.fighters) - 1)
        if self.row and self.row.place != place:
            self.go_to(self._rows.index(Row(place)))

    def fold(self, place: int) -> None:
        """Open a card and close the other, or close it."""
        self.open = NONE_OPEN if place == self.open else place
        self._relist()
        head = self._rows.index(Row(place))
        self.go_to(head, sum(row.place == place for row in self._rows) - 1)

    def _relist(self) -> None:
        before = self.row
        self._rows = []
        for place, fighter in enumerate(self.fighters):
            self._rows.append(Row(place))
            if place == self.open:
                self._rows += rows_of(place, fighter)
        self.set_count(len(self._rows))
        self.go_to(self._nearest(before) if before else self.cursor)

    def _nearest(self, row: Row) -> int:
        """Where a row is now, or else its list, or else its card."""
        for candidate in (row, Row(row.place, row.part), Row(row.place)):
            if candidate in self._rows:
                return self._rows.index(candidate)
        return self.cursor

    def ground(self, index: int) -> str:
        return super().ground(index) if self.has_class("active") else ""

    def line(self, index: int) -> Content:
        row = self._rows[index]
        if not row.part:
            return Content.assemble(*self._head(row.place))
        fighter = self.fighters[row.place]
        return Content.assemble(*row_spans(row, fighter, self._template_name(fighter.template)))

    def _template_name(self, id: str) -> str:
        template = self._catalog.combatants.get(id)
        if template is None:
            return "custom"
        return template.label or template.name

    def _head(self, place: int) -> Spans:
        """A card's first line: its name, its stats and its chance of dying."""
        fighter = self.fighters[place]
        left = [("▾ " if place == self.open else "▸ ", "muted")]
        if conflicts(fighter):
            left.append(("! ", "bad"))
        left.append((self.names[place], "strong"))
        width = min(self.scrollable_content_region.width, WIDEST)
        stats = stat_line(fighter)
        if self._longest_name + STATS_WIDTH > width:
            del stats[-1]  # A name tells more than movement does.
        odds_known = len(self.deaths) == len(self.fighters)
        death = percent(self.deaths[place], 0) if odds_known else "…"
        odds = f"☠{death}".rjust(5)
        return flush(left, [(" ", ""), *stats, (odds, "")], width)
