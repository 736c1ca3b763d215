"""The shape that the Quest and Dungeon tabs share: map, roll tree and detail, with one selection."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.app import overriding
from gmscreen.app.flow import Flow
from gmscreen.app.keys import key
from gmscreen.app.tab import Tab
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.map_view import MapView, Spot, legend_par
from gmscreen.app.widgets.outline import Outline, section_of
from gmscreen.app.widgets.roll_detail import roll_detail
from gmscreen.app.widgets.spans import Par, Spans
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, Square
from gmscreen.rolling.tree import Roll, RollTree
from gmscreen.session.actions import entries


class Selection(NamedTuple):
    """An address in the roll tree and, if one was pointed at on the map, the id of a door or a piece."""

    address: str = ""
    thing: str = ""


class Presenter:
    """One state of a quest or a dungeon, in the terms of the panes."""

    tree: RollTree
    chart: Chart
    mode: str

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


ENTRY_KEYS = [
    key("r", "reroll", "Reroll", "Reroll the selected entry, or a whole room", show=True),
    key("p", "pick", "Pick", "Pick the selected entry's row yourself"),
    key("d", "real_dice", "Real dice", "Type real dice for the selected entry"),
    key("e", "edit", "Edit", "Edit the selected entry, or a room's monsters"),
    key("L", "lock", "Lock", "Lock or unlock the selected entry"),
    key("z", "zoom", "Zoom", "Give the map the whole screen, or give it back"),
]


class AdventureTab(Tab):
    """Subclasses supply the presenter and their game's own keys."""

    WELCOME: Sequence[Par] = ()

    def __init__(self, flow: Flow, id: str) -> None:
        super().__init__(flow, id)
        self.view: Presenter | None = None
        self.selection = Selection()
        self.map = MapView()
        self.outline = Outline(lambda section: self.view.heading(section) if self.view else (), self.order)
        self.tale, self.detail = Page(classes="tale"), Page(classes="detail")
        self.tale.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal():
            yield Vertical(self.map, self.tale, classes="left")
            yield Vertical(self.outline, self.detail, classes="right")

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
        self.map.show(self.view.chart)
        self.outline.show(self.view.tree.rolls, self.view.sections())
        self.tale.show([*self.view.tale(), self.legend()])
        self.select(self.view.selection_for(focus or self.selection.thing or self.selection.address), bool(focus))

    def select(self, selection: Selection, unfold: bool = True) -> None:
        """Move the tree, the map and the detail pane to a selection."""
        if self.view:
            self.outline.select(selection.address, unfold)
            self.selection = selection._replace(address=self.outline.address)
            self.map.select(*self.view.highlight(self.selection))
            self.detail.show(self.view.detail(self.selection) or self._roll_detail(self.view))

    def _roll_detail(self, view: Presenter) -> list[Par]:
        if (roll := view.tree.rolls.get(self.selection.address)) is None:
            return []
        return roll_detail(roll, self.flow.library(), self.detail.size.height or 10)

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

    def with_roll(self, then: Callable[[Flow, Roll], None]) -> None:
        """Go on with the selected roll."""
        with self.flow.reporting():
            then(self.flow, entries.roll_at(self.flow.state, self.address()))

    def action_reroll(self) -> None:
        with self.flow.reporting():
            overriding.reroll(self.flow, self.address())

    def action_pick(self) -> None:
        self.with_roll(overriding.pick)

    def action_real_dice(self) -> None:
        self.with_roll(overriding.real_dice)

    def action_edit(self) -> None:
        self.with_roll(overriding.edit)

    def action_lock(self) -> None:
        with self.flow.reporting():
            self.flow.do(partial(entries.lock, address=self.address()))

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        self.take_focus()

    def section(self) -> str:
        """The section that the selection is in."""
        return section_of(self.outline.address)
