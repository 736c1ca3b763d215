"""One team as a list of cards, of which one can be open."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Par, Span, Spans, flush, keyed, par, unbroken
from gmscreen.base.shares import percent
from gmscreen.base.words import counted
from gmscreen.battle.setup import Team
from gmscreen.catalog.card_words import card_words, conflict_words
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import conflicts, loadout_of
from gmscreen.catalog.outfitting import FIELDS, fields_of, quantity

LISTS = {"equipment": "Equipment", "skills": "Skills", "items": "Items"}
_INITIALS = {"attack": "A", "defense": "D", "body": "B", "mind": "M"}
_NOT_NUMBERS = ("name", "template", "side")
_MEANINGS = {
    "name": "Figures that share a name are numbered in the log.",
    "template": "Another template replaces the whole card.",
    "side": "A hero blocks with white shields, a minion with black ones.",
    "attack": "Combat dice in an attack. A weapon that sets the dice takes its place.",
    "defense": "Combat dice against an attack. Armour adds to them.",
    "body": "A figure is defeated at 0.",
    "wounds": "Body that it has lost before the fight begins.",
    "mind": "Red dice that it rolls against sleep.",
    "movement_dice": "Red dice that it rolls to move. With 0, it uses Move.",
    "move": "Squares a turn, when it has no Move dice.",
}

WIDEST = 56
STATS_WIDTH = 26
NONE_OPEN = -1


class RosterLine(NamedTuple):
    """A line of a roster: a card's head, one of its fields or lists, or an entry of a list."""

    place: int
    part: str = ""
    entry: Ability | Equipment | None = None


def entries_of(fighter: Fighter, part: str) -> Sequence[Ability | Equipment]:
    """What one of a card's lists holds."""
    if part == "items":
        return [item for item, _ in fighter.items]
    return fighter.skills if part == "skills" else fighter.equipment


def rows_of(place: int, fighter: Fighter) -> list[RosterLine]:
    """The lines of an open card, below its head."""
    rows = [RosterLine(place, part) for part in ("template", *FIELDS)]
    for part in LISTS:
        rows.append(RosterLine(place, part))
        rows += [RosterLine(place, part, entry) for entry in entries_of(fighter, part)]
    return rows


def _final(fighter: Fighter) -> dict[str, int]:
    """The stats that equipment or wounds have changed, as they will be in the fight."""
    loadout = loadout_of(fighter)
    final = {
        "attack": loadout.weapons[0].dice,
        "defense": loadout.defense,
        "movement_dice": loadout.movement_dice,
        "body": fighter.body,
    }
    return {stat: value for stat, value in final.items() if value != getattr(fighter.stats, stat)}


def stat_line(fighter: Fighter, in_full: bool = False) -> list[Span]:
    """The final stats, the changed ones starred."""
    changed = _final(fighter)
    final = fighter.stats.model_dump() | changed
    moves = str(final["move"] or 0)
    if final["movement_dice"]:
        moves = f"{final['movement_dice']}D6"
    if in_full:
        words = {stat: " " + unbroken(f"{FIELDS[stat]} {final[stat]}") for stat in _INITIALS}
        words["movement_dice"] = " " + unbroken(f"Move {moves}")
        reach = loadout_of(fighter).reach
        if reach != 1:
            words["reach"] = " " + unbroken(f"Range {reach}")
    else:
        words = {stat: f"{initial}{final[stat]}" for stat, initial in _INITIALS.items()}
        words["movement_dice"] = f"→{moves:<3}"
    spans = []
    for stat, text in words.items():
        if stat in changed:
            spans.append((f"{text}* ", "flag"))
        else:
            spans.append((f"{text} ", "" if in_full else "muted"))
    return spans


def row_spans(row: RosterLine, fighter: Fighter, template: str) -> Spans:
    """A line of an open card."""
    if row.entry:
        return _entry_spans(row.entry, row.part, fighter)
    if row.part in LISTS:
        spans = [_label(LISTS[row.part])]
        if not entries_of(fighter, row.part):
            spans.append(("none", "floor"))
        return spans
    if row.part == "template":
        return [_label("Template"), (template, "")]
    spans = [_label(FIELDS[row.part]), (fields_of(fighter)[row.part], "")]
    changed = _final(fighter)
    if row.part in changed:
        spans.append((f" → {changed[row.part]}*", "flag"))
    return spans


def _label(text: str) -> Span:
    return f"    {text:<10}", "muted"


def _entry_spans(entry: Ability | Equipment, part: str, fighter: Fighter) -> Spans:
    ink = "" if entry.effects else "floor"
    if isinstance(entry, Ability) and part == "items":
        return [(f"      {quantity(fighter, entry)} × {entry.name}", ink)]
    spans = [(f"      {entry.name}", ink)]
    if any(entry in pair for pair in conflicts(fighter)):
        spans.append(("  ! slot clash", "bad"))
    return spans


def row_detail(row: RosterLine, fighter: Fighter, name: str) -> list[Par]:
    """What the line under the cursor means, and its keys."""
    if row.entry:
        keys = [("x", "take away"), ("M", "modify it")]
        if row.part == "items":
            keys.insert(0, ("+ -", "quantity"))
        heading = Par([(f"{row.entry.name}  ", "title"), *keyed(*keys).spans])
        return [heading, par(card_words(row.entry))]
    lines = [Par([(f"{name} ", "title"), *stat_line(fighter, in_full=True)])]
    for conflict in conflict_words(fighter):
        lines.append(par(f"! {conflict}; it is simulated as given.", "bad"))
    if row.part in _MEANINGS:
        keys = [("enter", "change")]
        if row.part not in _NOT_NUMBERS:
            keys.append(("+ -", "by one"))
        return [*lines, par(_MEANINGS[row.part]), keyed(*keys)]
    keys = [
        ("enter", "choose" if row.part else "open or close"),
        ("e", "stats"),
        ("w", "equipment"),
        ("s", "skills"),
        ("i", "items"),
        ("[ ]", "order"),
    ]
    return [*lines, par(_holdings(fighter), "muted"), keyed(*keys)]


def _holdings(fighter: Fighter) -> str:
    held = [piece.name for piece in fighter.equipment]
    held += [counted(count, item.name) for item, count in fighter.items]
    if fighter.skills:
        held.append(counted(len(fighter.skills), "skill"))
    return ", ".join(held) or "Carries nothing"


class Roster(CursorLines):
    """`deaths` holds each figure's chance of dying, or nothing while that is being worked out."""

    def __init__(self, team: int) -> None:
        super().__init__()
        self.team = team
        self.open = 0
        self.fighters: Team = ()
        self.names: Sequence[str] = ()
        self.deaths: Sequence[float] = ()
        self._rows: list[RosterLine] = []
        self._catalog = Catalog()
        self._longest_name = 0

    @property
    def row(self) -> RosterLine | None:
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
            self.go_to(self._rows.index(RosterLine(place)))

    def fold(self, place: int) -> None:
        """Open a card and close the other, or close it."""
        self.open = NONE_OPEN if place == self.open else place
        self._relist()
        head = self._rows.index(RosterLine(place))
        self.go_to(head, sum(row.place == place for row in self._rows) - 1)

    def _relist(self) -> None:
        before = self.row
        self._rows = []
        for place, fighter in enumerate(self.fighters):
            self._rows.append(RosterLine(place))
            if place == self.open:
                self._rows += rows_of(place, fighter)
        self.set_count(len(self._rows))
        self.go_to(self._nearest(before) if before else self.cursor)

    def _nearest(self, row: RosterLine) -> int:
        """Where a row is now, or else its list, or else its card."""
        for candidate in (row, RosterLine(row.place, row.part), RosterLine(row.place)):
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
