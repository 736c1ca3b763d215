"""One team as a list of cards, of which one can be open."""

from collections.abc import Sequence

from rich.cells import cell_len

from gmscreen.app.teams.cards import Row, row_spans, rows_of, stat_line
from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Spans, flush
from gmscreen.battle.results import percent
from gmscreen.battle.setup import Team
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.loadout import conflicts

WIDEST = 56
STATS_WIDTH = 26


class Roster(CursorLines):
    """`deaths` holds each figure's chance of dying, or nothing while that is being worked out."""

    def __init__(self, team: int) -> None:
        super().__init__()
        self.team, self.open = team, 0
        self.fighters: Team = ()
        self.names: Sequence[str] = ()
        self.deaths: Sequence[float] = ()
        self._rows: list[Row] = []
        self._catalog, self._longest_name = Catalog(), 0

    @property
    def row(self) -> Row | None:
        """The line under the cursor."""
        return self._rows[self.cursor] if self._rows else None

    def show(self, fighters: Team, names: Sequence[str], catalog: Catalog) -> None:
        """Show other cards. When cards come or go, the open one closes to make the team visible, unless it is alone."""
        if self.fighters and len(fighters) != len(self.fighters):
            self.open = 0 if len(fighters) == 1 else -1
        self.fighters, self.names, self._catalog = fighters, names, catalog
        self._longest_name = max(map(cell_len, names), default=0)
        self._relist()

    def select(self, place: int) -> None:
        """Move to a card, unless the cursor is on it already."""
        if self.row and self.row.place != (place := min(place, len(self.fighters) - 1)):
            self.go_to(self._rows.index(Row(place)))

    def fold(self, place: int) -> None:
        """Open a card and close the other, or close it."""
        self.open = -1 if place == self.open else place
        self._relist()
        head = self._rows.index(Row(place))
        self.go_to(head, sum(row.place == place for row in self._rows) - 1)

    def _relist(self) -> None:
        before, self._rows = self.row, []
        for place, fighter in enumerate(self.fighters):
            self._rows += [Row(place), *(rows_of(place, fighter) if place == self.open else ())]
        self.set_count(len(self._rows))
        nearest = (before, before._replace(entry=None), Row(before.place)) if before else ()
        self.go_to(
            next((self._rows.index(row) for row in nearest if row in self._rows), self.cursor)
        )

    def ground(self, index: int) -> str:
        return super().ground(index) if self.has_class("active") else ""

    def spans(self, index: int) -> Spans:
        fighter = self.fighters[(row := self._rows[index]).place]
        if row.part:
            template = self._catalog.combatants.get(fighter.template)
            return row_spans(
                row, fighter, (template.label or template.name) if template else "custom"
            )
        death = percent(self.deaths[row.place], 0) if self.deaths else "…"
        left = [
            ("▾ " if row.place == self.open else "▸ ", "muted"),
            ("! " * bool(conflicts(fighter)), "bad"),
        ]
        left.append((self.names[row.place], "strong"))
        width, stats, odds = (
            min(self.scrollable_content_region.width, WIDEST),
            stat_line(fighter),
            f"{'☠' + death:>5}",
        )
        if self._longest_name + STATS_WIDTH > width:
            del stats[-1]  # A name tells more than movement does.
        return flush(left, [(" ", ""), *stats, (odds, "")], width)
