"""One hero's sheet on screen. It is given a plain value, and knows of no quest."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message

from gmscreen.app.widgets.lines import Bar, CursorLines, Page
from gmscreen.app.widgets.spans import Span, Spans, flush, keyed, label_at, par, width_of
from gmscreen.app.widgets.standings import body_bar
from gmscreen.heroes.sheet import Holder
from gmscreen.maps.scene import Carried, HeroSheet, KnownSpell

NAMES_WIDTH = 74


class _Column(CursorLines):
    """Lines with an aside at the right of each. Only the focused column shows its cursor."""

    rows: list[tuple[Spans, Spans]]

    def __init__(self) -> None:
        super().__init__()
        self.rows = []

    def show(self, rows: list[tuple[Spans, Spans]]) -> None:
        self.rows = rows
        self.set_count(len(rows))
        self.go_to(self.cursor)

    def line(self, index: int) -> Content:
        text, aside = self.rows[index]
        return Content.assemble(*flush(text, aside, self.scrollable_content_region.width))

    def ground(self, index: int) -> str:
        return super().ground(index) if self.has_focus else ""

    def on_focus(self) -> None:
        self.moved()


class SheetView(Vertical):
    """The figures above, things and spells side by side, and what the selected one does."""

    DEFAULT_CSS = """
    SheetView {
        height: auto;
        .columns { height: 11; border-top: solid $panel; }
        .things { width: 3fr; }
        .spells { width: 2fr; padding-left: 1; }
        _Column { height: 1fr; }
        Page { height: 3; border-top: solid $panel; }
    }
    """

    def __init__(self, with_figures: bool = True) -> None:
        super().__init__()
        self._with_figures = with_figures
        self.sheet = HeroSheet("")
        self._figures = Bar()
        self._effects = Bar()
        self._things_heading = Bar()
        self._spells_heading = Bar()
        self._things = _Column()
        self._spells = _Column()
        self._about = Page()
        self._about.can_focus = False

    def compose(self) -> ComposeResult:
        if self._with_figures:
            yield self._figures
            yield self._effects
        with Horizontal(classes="columns"):
            yield Vertical(self._things_heading, self._things, classes="things")
            yield Vertical(self._spells_heading, self._spells, classes="spells")
        yield self._about

    @property
    def selected(self) -> int | None:
        """The place among the sheet's `items` of the one under the cursor."""
        if self.sheet.items and self.screen.focused is not self._spells:
            return self._things.cursor
        return None

    def show(self, sheet: HeroSheet) -> None:
        """Draw a sheet. The cursor stays where it is for as long as the hero does."""
        if sheet.name != self.sheet.name:
            self._things.cursor = 0
            self._spells.cursor = 0
            if self.has_focus_within:
                self.focus_things()
        self.sheet = sheet
        self._figures.show(_figures(sheet))
        self._effects.show(_effects(sheet))
        self._things_heading.show(self._heading(sheet))
        left = f" Spells: {len(sheet.spells_left)} of {len(sheet.spells)} left"
        self._spells_heading.show([(left, "label")] if sheet.spells else [])
        self._things.show([_thing_row(item) for item in sheet.items])
        self._spells.show([_spell_row(spell) for spell in sheet.spells])
        self._spells.can_focus = bool(sheet.spells)
        self._describe()

    def _heading(self, sheet: HeroSheet) -> Spans:
        if self._with_figures:
            return [(" Items" if sheet.items else " No items", "label")]
        if sheet.items:
            return [(f" {sheet.name} carries", "label")]
        return [(" No items  ", "label"), *keyed(("b", "buys"), ("a", "adds")).spans]

    def focus_things(self) -> None:
        """Put the cursor among the things."""
        self._things.focus()

    def on_cursor_lines_moved(self) -> None:
        self._describe()

    def _describe(self) -> None:
        about = ""
        if self.selected is not None:
            about = self.sheet.items[self.selected].about
        elif self.sheet.spells and self.screen.focused is self._spells:
            about = self.sheet.spells[self._spells.cursor].about
        self._about.show([par(about, "muted")])


class NameStrip(Bar):
    """The names at the top of a dialog that turns from one holder to another."""

    _ids: Sequence[str] = ()

    class Picked(Message):
        """A name was clicked."""

        def __init__(self, holder_id: str) -> None:
            super().__init__()
            self.holder_id = holder_id

    def show_names(self, holders: Sequence[Holder], selected: Holder) -> None:
        """Replace the names."""
        self._ids = [holder.id for holder in holders]
        self.show(_name_spans(holders, selected))

    def on_click(self, event: events.Click) -> None:
        widths = (width_of([span]) for span in self.spans)
        id = label_at(event.x, zip(self._ids, widths, strict=True))
        if id is not None:
            self.post_message(self.Picked(id))


def _name_spans(holders: Sequence[Holder], selected: Holder) -> Spans:
    """All the names on one line of a dialog, the others cut short if they do not fit."""
    others = max(1, len(holders) - 1)
    room = max(1, (NAMES_WIDTH - len(selected.name) - 2) // others - 2)
    fits = sum(len(holder.name) + 2 for holder in holders) <= NAMES_WIDTH
    spans: list[Span] = []
    for holder in holders:
        if holder is selected:
            spans.append((f" {holder.name} ", "lit"))
        else:
            spans.append((f" {holder.name if fits else holder.name[:room]} ", "muted"))
    return spans


def _figures(sheet: HeroSheet) -> Spans:
    gold = (f"{sheet.gold} gold", "treasure")
    if not sheet.full:
        return [(" Held in common: ", "muted"), gold]
    spans: list[Span] = [(" Body ", "muted"), *body_bar(sheet.body, sheet.full)]
    figures = {"Mind": sheet.mind, "Attack": sheet.attack, "Defend": sheet.defend}
    for name, value in (*figures.items(), ("Move", sheet.move)):
        spans += [(f"  {name} ", "muted"), (str(value), "strong")]
    return [*spans, ("  ", ""), gold]


def _effects(sheet: HeroSheet) -> Spans:
    if sheet.full and not sheet.body:
        return [(" Fallen", "bad")]
    if sheet.effects:
        return [(" In force: ", "muted"), (", ".join(sheet.effects), "flag")]
    return []


def _thing_row(item: Carried) -> tuple[Spans, Spans]:
    name = [(f" {item.label}", "strong" if item.readied else "")]
    if item.spent:
        name.append((" (power spent)", "floor"))
    if item.readied:
        return name, [("equipped ", "good")]
    if item.barred:
        return name, [(f"{item.barred} ", "flag")]
    return name, [("put away " if item.gear else "", "muted")]


def _spell_row(spell: KnownSpell) -> tuple[Spans, Spans]:
    if spell.spent:
        return [(f" {spell.name}", "floor")], [("spent ", "floor")]
    return [(f" {spell.name}", "")], [(f"{spell.group} ", "muted")]
