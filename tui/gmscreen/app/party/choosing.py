"""Choosing the party: a row of three fields for each seat."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label, Static

from gmscreen.app.dialogs.dialog import Dialog, Problem
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.field import Field
from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import listed, sentence, typed
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Combatant
from gmscreen.catalog.fighter import fighter_of
from gmscreen.heroes.seating import MAX_SEATS, Seat, heroes_groups, playable, seat_of, usual_seat
from gmscreen.heroes.sheet import Hero, hero_of
from gmscreen.heroes.viewing import sheet_view
from gmscreen.session.actions import party
from gmscreen.session.actions.camp import stored_party

HINT = "enter OK · tab next field · ↑↓ row · esc cancel"
CUSTOM = "(custom)"


async def choose_party(runner: ActionRunner, dead: Hero | None = None) -> None:
    """Ask who is in the party, and make it so in one step. A `dead` hero's seat is filled anew."""
    context = runner.session.context()
    is_chosen = bool(stored_party(context.state).heroes)
    before = party.present_seats(context)
    offered = before
    if dead:
        offered = [*(before if is_chosen else ()), _successor(dead, context.catalog)]

    def check(seats: list[Seat]) -> None:
        runner.tried(partial(party.choose, seats=seats))

    start = len(offered) - 1 if dead else 0
    seats = await runner.ask(PartyDialog(offered, context.catalog, check, start))
    if seats != before or not is_chosen:
        await runner.do(partial(party.choose, seats=seats))


def _successor(dead: Hero, catalog: Catalog) -> Seat:
    """Another of the same class, with the same spell groups."""
    template = catalog.combatants.get(dead.template) or playable(catalog)[0]
    return seat_of(dead)._replace(template=template.id, name=template.name)


def _label(figure: Combatant) -> str:
    return figure.label or figure.name


def _meant(text: str, names: Sequence[str], what: str) -> str:
    """The name that is typed, or the only one that begins so."""
    wanted = text.casefold()
    fitting = [name for name in names if name.casefold() == wanted]
    fitting = fitting or [name for name in names if name.casefold().startswith(wanted)]
    if not fitting:
        raise GmError(f'There is no {what} called "{text}".{suggest(text, names)}')
    if len(fitting) > 1:
        raise GmError(f'"{text}" fits {listed(fitting)}. Type more of the name.')
    return fitting[0]


class SeatRow(Horizontal):
    """One seat. Typing another hero into it brings that hero's usual spell groups."""

    def __init__(self, seat: Seat | None, catalog: Catalog) -> None:
        super().__init__(classes="seat")
        self._catalog = catalog
        self._figures = {_label(figure): figure for figure in playable(catalog)}
        self._first = seat
        self._template = catalog.combatants.get(seat.template) if seat else None
        self._first_kind = CUSTOM if seat else ""
        if self._template:
            self._first_kind = _label(self._template)
        suggester = SuggestFromList(self._figures, case_sensitive=False)
        self._kind = Field(self._first_kind, suggester=suggester, classes="kind")
        self._kind.placeholder = "empty seat"
        self._hero_name = Field(classes="name")
        self._groups = Field(classes="groups")
        self._stats = Label(classes="stats")
        self.fields = (self._kind, self._hero_name, self._groups)

    def compose(self) -> ComposeResult:
        yield from self.fields
        yield self._stats

    def on_mount(self) -> None:
        self._describe()
        if self._first:
            self._show_groups(self._first.groups)
            if self._first.name != self._hero_name.placeholder:
                self._hero_name.value = self._first.name

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is not self._kind:
            return
        template = None
        with suppress(GmError):
            template = self._typed_template()
        if template == self._template:
            return
        self._template = template
        self._describe()
        if self._first and self._is_unchanged(template):
            self._show_groups(self._first.groups)
        else:
            self._show_groups(usual_seat(template, self._catalog).groups if template else ())

    def _is_unchanged(self, template: Combatant | None) -> bool:
        if template and self._first:
            return template.id == self._first.template
        return self._kind.value == self._first_kind

    def _typed_template(self) -> Combatant | None:
        """None for an empty seat, and for a hero who is in no pack."""
        text = typed(self._kind.value)
        if self._first and text == self._first_kind:
            return self._catalog.combatants.get(self._first.template)
        if not text:
            return None
        return self._figures[_meant(text, list(self._figures), "hero")]

    def _describe(self) -> None:
        self._hero_name.placeholder = self._template.name if self._template else ""
        stats = ""
        if self._template:
            sheet = sheet_view(hero_of(fighter_of(self._template, self._catalog), id=""))
            stats = f"A{sheet.attack} D{sheet.defend} B{sheet.full} M{sheet.mind}"
        self._stats.update(Content(stats))

    def _show_groups(self, groups: Sequence[str]) -> None:
        self._groups.value = " ".join(map(sentence, groups))

    def _typed_groups(self) -> tuple[str, ...]:
        had = self._first.groups if self._first else ()
        known = list(dict.fromkeys([*heroes_groups(self._catalog), *had]))
        words = typed(self._groups.value).replace(",", " ").split()
        return tuple(dict.fromkeys(_meant(word, known, "spell group") for word in words))

    def seat(self) -> Seat | None:
        """What is typed, or None if the seat is empty."""
        if not self._kind.value.strip():
            return None
        template = self._typed_template()
        seat = self._first or Seat("", "")
        if template:
            seat = seat._replace(template=template.id, name=template.name)
        name = typed(self._hero_name.value) or seat.name
        return seat._replace(name=name, groups=self._typed_groups())


class PartyDialog(Dialog[list[Seat]]):
    """Dismissed with the filled seats, once `check` does not refuse them."""

    CLOSES_ON_CLICK_OUTSIDE = False
    DEFAULT_CSS = """
    PartyDialog {
        .seats { height: auto; max-height: 8; overflow-y: auto; margin-bottom: 1; }
        .seat { height: 1; }
        .seat > * { margin-right: 1; }
        .seat Input { background: $panel; }
        .seat Input:focus { background: $primary 30%; }
        .kind { width: 16; }
        .name { width: 20; }
        .groups { width: 22; }
        .stats { color: $text-muted; margin: 0; }
        .heading { text-style: bold; }
    }
    """
    BINDINGS = [motion("up", "row(-1)"), motion("down", "row(1)")]
    AUTO_FOCUS = ".start .kind"

    def __init__(
        self,
        seats: Sequence[Seat],
        catalog: Catalog,
        check: Callable[[list[Seat]], None],
        start: int = 0,
    ) -> None:
        super().__init__()
        self._catalog = catalog
        self._check = check
        empty = [None] * (MAX_SEATS - len(seats))
        self._rows = [SeatRow(seat, catalog) for seat in (*seats, *empty)]
        self._rows[start].add_class("start")
        self._problem = Problem()

    def compose(self) -> ComposeResult:
        headings = Horizontal(
            Label("Hero", classes="kind"),
            Label("Name", classes="name"),
            Label("Spell groups", classes="groups"),
            classes="seat heading",
        )
        heroes = ", ".join(map(_label, playable(self._catalog)))
        groups = ", ".join(map(sentence, heroes_groups(self._catalog)))
        about = Content.assemble(
            ("Heroes: ", "bold"),
            f"{heroes}\n",
            ("Spell groups: ", "bold"),
            f"{groups}\n",
            ("The first letters are enough. Erase a hero to empty the seat.", "$foreground 65%"),
        )
        seats = Vertical(*self._rows, classes="seats")
        box = self.box("The party", HINT, headings, seats, Static(about), self._problem)
        yield box.add_class("wide")

    def action_row(self, step: int) -> None:
        """Go up or down in the same column."""
        for place, row in enumerate(self._rows):
            for column, field in enumerate(row.fields):
                if field is self.focused:
                    self._rows[(place + step) % len(self._rows)].fields[column].focus()
                    return

    def on_input_submitted(self) -> None:
        with self._problem.explaining():
            seats = [seat for seat in map(SeatRow.seat, self._rows) if seat]
            self._check(seats)
            self.close(seats)
