"""The shape that the Quest and Dungeon tabs share: map, roll tree and detail, with one selection."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.app.adventure import overriding
from gmscreen.app.adventure.openings import WayPicker
from gmscreen.app.dialogs.tracker import Tracked, Tracker
from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner
from gmscreen.app.tab import Tab
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.map_view import MapView, Spot, legend_par
from gmscreen.app.widgets.outline import Outline
from gmscreen.app.widgets.roll_detail import roll_detail
from gmscreen.app.widgets.spans import Par, Spans, flush, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, Square
from gmscreen.rolling.tree import Roll, RollTree
from gmscreen.session.actions import entries
from gmscreen.session.actions.context import Action


class Selection(NamedTuple):
    """An address in the roll tree and, if one was pointed at on the map, the id of a door or a piece."""

    address: str = ""
    thing: str = ""


class Opening(NamedTuple):
    """A closed door or a corner that the party could go through next."""

    id: str
    spot: Spot
    text: str


class Presenter:
    """One state of a quest or a dungeon, in the terms of the panes."""

    tree: RollTree
    chart: Chart
    mode: str
    number: int
    openings: Sequence[Opening] = ()

    def status(self) -> Spans:
        """The line above the panes."""
        raise NotImplementedError

    def tale(self) -> list[Par]:
        """What goes under the map: what has just happened, or what to press."""
        raise NotImplementedError

    def sections(self) -> list[str]:
        """Sections of the tree to list even while they have no rolls."""
        return []

    def heading(self, section: str) -> Spans:
        """The tree's line for a section."""
        raise NotImplementedError

    def worded(self, text: str) -> str:
        """A roll's text as it is shown."""
        return text

    def badge(self, section: str) -> Spans:
        """What goes at the end of that line, however little room there is."""
        return ()

    def selection_for(self, focus: str) -> Selection:
        """What to select after an action about an address or an id."""
        raise NotImplementedError

    def selection_at(self, spot: Spot) -> Selection | None:
        """What to select for a spot on the map."""
        raise NotImplementedError

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        """The spots to light and the area to outline."""
        raise NotImplementedError

    def detail(self, selection: Selection) -> list[Par]:
        """The detail pane, unless the selection is just a roll."""
        raise NotImplementedError


TAGS = "123456789"
ENTRY_KEYS = [
    key("r", "reroll", "Reroll", "Reroll the selected entry, or a whole room", show=True),
    key("p", "pick", "Pick", "Pick the selected entry's row yourself"),
    key("d", "real_dice", "Real dice", "Type real dice for the selected entry"),
    key("e", "edit", "Edit", "Edit the selected entry, or a room's monsters"),
    key("L", "lock", "Lock", "Lock or unlock the selected entry"),
    key("z", "zoom", "Zoom", "Give the map the whole screen, or give it back"),
]


PLAY_KEYS = [
    key(
        "o", "choose_way", "Open", "Choose a door by its number on the map, and open it", show=True
    ),
    key("right_square_bracket", "next_way(1)", "Next door", "Select the next closed door"),
    key("left_square_bracket", "next_way(-1)", "Previous door", "Select the previous closed door"),
    key("minus", "wound(-1)", "Wound", "Wound the selected monster"),
    key("plus,equals_sign", "wound(1)", "Heal", "Heal the selected monster"),
    key("S", "summary", "Summary", "Sum up how the party has done"),
]


class AdventureTab(Tab):
    """Subclasses supply the presenter and their game's own keys."""

    WELCOME: Sequence[Par] = ()

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.view: Presenter | None = None
        self.selection = Selection()
        self.map = MapView()
        self.outline = Outline(
            self._heading, self.order, lambda text: self.view.worded(text) if self.view else text
        )
        self.tale, self.detail = Page(classes="tale"), Page(classes="detail")
        self.tale.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal():
            yield Vertical(self.map, self.tale, classes="left")
            yield Vertical(self.outline, self.detail, classes="right")

    def _heading(self, section: str) -> Spans:
        if self.view is None:
            return ()
        return flush(
            self.view.heading(section),
            self.view.badge(section),
            self.outline.scrollable_content_region.width - 2,
        )

    def present(self) -> Presenter | None:
        """The presenter for the session's state, or None before the first roll."""
        raise NotImplementedError

    def blank_chart(self) -> Chart:
        """The map before the first roll."""
        return Chart((), {}, {})

    def order(self, section: str) -> tuple[int, str]:
        """Where a section goes in the tree."""
        raise NotImplementedError

    def take_focus(self) -> None:
        (self.map if self.has_class("zoomed") else self.outline).focus()

    def legend(self) -> Par:
        return legend_par(self.map.raster.chart)

    def show(self, focus: str = "") -> None:
        before, self.view = self.view, self.present()
        if (before and before.mode) != (self.view and self.view.mode):
            self.refresh_bindings()
            self.set_class(self.view is not None and self.view.mode == "playing", "playing")
        if self.view is None:
            self.selection = Selection()
            self.status.show(())
            self.map.show(self.blank_chart())
            self.map.select()
            self.outline.show({}, [])
            self.tale.show(self.WELCOME[:1])
            self.detail.show(self.WELCOME[1:])
            return
        self.status.show(self.view.status())
        self.map.show(
            self.view.chart,
            {opening.spot: tag for opening, tag in zip(self.view.openings, TAGS, strict=False)},
        )
        self.outline.show(self.view.tree.rolls, self.view.sections())
        self.tale.show([*self.view.tale(), self.legend()])
        selection = self.view.selection_for(focus or self.selection.thing or self.selection.address)
        self.select(selection, unfold=bool(focus) and selection.address in self.view.tree.rolls)

    def select(self, selection: Selection, unfold: bool = True) -> None:
        """Move the tree, the map and the detail pane to a selection."""
        if self.view:
            self.outline.select(selection.address, unfold)
            self.selection = selection._replace(address=self.outline.address)
            if opening := self.selected_opening():
                self.map.select([opening.spot])
            else:
                self.map.select(*self.view.highlight(self.selection))
            self.show_detail()

    def show_detail(self, stay: bool = False) -> None:
        """Bring the detail pane up to date."""
        if view := self.view:
            self.detail.show(
                [*self._notes(view), *(view.detail(self.selection) or self._roll_detail(view))],
                stay,
            )

    def _notes(self, view: Presenter) -> list[Par]:
        notes = (note for note in self.runner.state.tray.notes if note.adventure == view.number)
        return [
            par(f"✎ {note.text}", "flag")
            for note in notes
            if note.address == self.selection.address
        ]

    def note_address(self) -> str:
        return self.outline.address

    def selected_opening(self) -> Opening | None:
        """The selection, if it is a way onward."""
        return (
            next((way for way in self.view.openings if way.id == self.selection.thing), None)
            if self.view
            else None
        )

    def go_through(self, id: str) -> None:
        """Open a door or turn a corner."""
        raise NotImplementedError

    def action_choose_way(self) -> None:
        if not self.view or not self.view.openings:
            self.runner.say("There is no way onward that the party knows of.", bad=True)
            return
        picker = WayPicker(self.view.chart, [(way.spot, way.text) for way in self.view.openings])
        self.runner.open(picker, partial(self._go_by_index, self.view.openings))

    def _go_by_index(self, openings: Sequence[Opening], index: int) -> None:
        self.go_through(openings[index].id)

    def action_next_way(self, step: int) -> None:
        if self.view and (ids := [way.id for way in self.view.openings]):
            at = (
                ids.index(self.selection.thing) + step
                if self.selection.thing in ids
                else min(step, 0)
            )
            self.select(self.view.selection_for(ids[at % len(ids)]), unfold=False)

    def track(
        self,
        title: str,
        rows: Callable[[], Sequence[Tracked]],
        action_for: Callable[[str, int], Action],
        points: int = 0,
    ) -> None:
        """Change the selected figure's Body or Wounds by some points, or else open the list of all figures."""
        if points and any(row.id == self.selection.thing for row in rows()):
            self.runner.do(action_for(self.selection.thing, points))
        elif rows():
            tracker = Tracker(
                title,
                rows,
                lambda id, change: self.runner.do(action_for(id, change)),
                self.selection.thing,
            )
            self.runner.open(tracker)
        else:
            self.runner.say("The party has met no monsters yet.", bad=True)

    def _roll_detail(self, view: Presenter) -> list[Par]:
        if (roll := view.tree.rolls.get(self.selection.address)) is None:
            return []
        return roll_detail(roll, self.runner.library(), self.detail.size.height or 10)

    def on_outline_selected(self) -> None:
        self.select(Selection(self.outline.address), unfold=False)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        if self.view and (selection := self.view.selection_at(event.spot)):
            again = event.clicked and selection.thing and selection.thing == self.selection.thing
            self.select(selection)
            if again:
                self.clicked_again(selection.thing)

    def clicked_again(self, thing: str) -> None:
        """The GM has clicked the door or piece that was selected."""

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.select(self.selection, unfold=False))

    def address(self) -> str:
        """The address under the tree's cursor."""
        if not self.outline.address:
            raise GmError("Nothing has been rolled yet. Press space.")
        return self.outline.address

    def selected_roll(self) -> Roll:
        """The roll under the tree's cursor."""
        return entries.roll_at(self.runner.state, self.address())

    def action_reroll(self) -> None:
        overriding.reroll(self.runner, self.address())

    def action_pick(self) -> None:
        overriding.pick(self.runner, self.selected_roll())

    def action_real_dice(self) -> None:
        overriding.real_dice(self.runner, self.selected_roll())

    def action_edit(self) -> None:
        overriding.edit(self.runner, self.selected_roll())

    def action_lock(self) -> None:
        self.runner.do(partial(entries.lock, address=self.address()))

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        self.take_focus()
