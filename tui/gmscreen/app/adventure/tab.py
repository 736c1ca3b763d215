"""What the Quest and Dungeon tabs share: map, roll tree and detail, with one selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from gmscreen.app.adventure.presenter import Opening, Presenter, Selection
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.tab import Tab
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.map_view import MapView
from gmscreen.app.widgets.outline import Outline
from gmscreen.app.widgets.roll_detail import roll_detail
from gmscreen.app.widgets.spans import Par, Spans, flush, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart
from gmscreen.rolling.tree import Roll
from gmscreen.session.decisions import Action

if TYPE_CHECKING:
    from gmscreen.app.dialogs.tracker import Tracked


class AdventureTab(Tab):
    """Subclasses supply the presenter and their game's own keys."""

    WELCOME: Sequence[Par] = ()

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.view: Presenter | None = None
        self.selection = Selection()
        self.map = MapView()
        self.outline = Outline(self._heading, self.order, self._worded)
        self.detail = Page(classes="detail")
        self.tale = Page(classes="tale")
        self.tale.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(*self.panes())

    def panes(self) -> list[Widget]:
        """What stands side by side."""
        return [
            Vertical(self.map, self.tale, classes="left"),
            Vertical(self.outline, self.detail, classes="right"),
        ]

    def _heading(self, section: str) -> Spans:
        if self.view is None:
            return ()
        width = self.outline.scrollable_content_region.width - 2
        return flush(self.view.heading(section), self.view.badge(section), width)

    def _worded(self, text: str) -> str:
        return self.view.worded(text) if self.view else text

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
        pane = self.map if self.has_class("zoomed") else self.outline
        pane.focus()

    def legend(self) -> Par:
        return self.map.legend(with_keys=True)

    def show(self, focus: str = "") -> None:
        mode_before = self._mode()
        self.view = self.present()
        if self._mode() != mode_before:
            self.refresh_bindings()
            self.set_class(self._mode() == "playing", "playing")
        self.choose_panes()
        if self.view is None:
            self._show_welcome()
        else:
            self._show_view(self.view, focus)

    def choose_panes(self) -> None:
        """Choose the panes for the present state, before they are filled."""

    def _mode(self) -> str | None:
        return self.view.mode if self.view else None

    def _show_welcome(self) -> None:
        self.selection = Selection()
        self.status.show(())
        self.map.show(self.blank_chart())
        self.map.select()
        self.outline.show({}, [])
        self.tale.show(self.WELCOME[:1])
        self.detail.show(self.WELCOME[1:])

    def _show_view(self, view: Presenter, focus: str) -> None:
        self.status.show(view.status())
        self._show_map(view)
        self.outline.show(view.listed_rolls(), view.sections())
        self.show_tale(view)
        selection = view.selection_for(focus or self.selection.thing or self.selection.address)
        is_roll = selection.address in view.tree.rolls
        self.select(selection, unfold=bool(focus) and is_roll)

    def _show_map(self, view: Presenter) -> None:
        numbers = {opening.spot: opening.key for opening in view.openings}
        self.map.show(view.chart, numbers, follows_party=not self.has_class("zoomed"))

    def show_tale(self, view: Presenter) -> None:
        """Bring the pane under the map up to date."""
        self.tale.show([*view.tale(), self.legend()])

    def select(self, selection: Selection, unfold: bool = True) -> None:
        """Move the tree, the map and the detail pane to a selection."""
        if self.view is None:
            return
        self.outline.select(selection.address, unfold)
        self.selection = selection._replace(address=self.outline.address)
        self.light(self.selection)
        self.show_detail()

    def light(self, selection: Selection) -> None:
        """Mark something on the map."""
        spots = [opening.spot for opening in self.openings if opening.id == selection.thing]
        if spots:
            self.map.select(spots)
        elif self.view:
            self.map.select(*self.view.highlight(selection))

    def show_detail(self, stay: bool = False) -> None:
        """Bring the detail pane up to date."""
        if self.view is None:
            return
        detail = self.view.detail(self.selection) or self._roll_detail(self.view)
        self.detail.show([*self.notes(self.view), *detail], stay)

    def notes(self, view: Presenter) -> list[Par]:
        """The GM's notes about the selection."""
        return [
            par(f"✎ {note.text}", "flag")
            for note in self.runner.state.tray.notes
            if note.adventure == view.number and note.address == self.selection.address
        ]

    def _roll_detail(self, view: Presenter) -> list[Par]:
        roll = view.tree.rolls.get(self.selection.address)
        if roll is None:
            return []
        return roll_detail(roll, self.runner.library(), self.detail.size.height or 10)

    def note_address(self) -> str:
        return self.outline.address

    @property
    def openings(self) -> Sequence[Opening]:
        """The ways onward that the party knows of."""
        return self.view.openings if self.view else ()

    def selected_opening(self) -> Opening | None:
        """The selection, if it is a way onward."""
        for opening in self.openings:
            if opening.id == self.selection.thing:
                return opening
        return None

    def go_through(self, id: str) -> None:
        """Open a door or turn a corner."""
        raise NotImplementedError

    def action_next_way(self, step: int) -> None:
        ids = [opening.id for opening in self.openings]
        if self.view is None or not ids:
            return
        if self.selection.thing in ids:
            index = (ids.index(self.selection.thing) + step) % len(ids)
        else:
            index = 0 if step > 0 else -1
        self.select(self.view.selection_for(ids[index]), unfold=False)

    def track(
        self,
        title: str,
        rows: "Callable[[], Sequence[Tracked]]",
        action_for: Callable[[str, int], Action],
        points: int = 0,
    ) -> None:
        """Change the selected figure's Body or Wounds by some points, or else list all figures."""
        from gmscreen.app.dialogs.tracker import Tracker

        def change(id: str, points: int) -> None:
            self.runner.do_now(action_for(id, points))

        selected = self.selection.thing
        ids = [row.id for row in rows()]
        if not ids:
            raise GmError("The party has met no monsters yet.")
        if points and selected in ids:
            change(selected, points)
        else:
            self.runner.open(Tracker(title, rows, change, selected))

    def on_outline_selected(self) -> None:
        self.select(Selection(self.outline.address), unfold=False)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        selection = self.view.selection_at(event.spot) if self.view else None
        if selection:
            self.pointed(selection, event.clicked)

    def on_map_view_reframed(self) -> None:
        if self.view:
            self.show_tale(self.view)

    def pointed(self, selection: Selection, clicked: bool) -> None:
        """The GM has moved the cursor to something, or clicked it."""
        self.select(selection)

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.select(self.selection, unfold=False))

    def address(self) -> str:
        """The address under the tree's cursor."""
        if not self.outline.address:
            raise GmError("Nothing has been rolled yet. Press space.")
        return self.outline.address

    def selected_roll(self) -> Roll:
        """The roll under the tree's cursor."""
        from gmscreen.session.actions.overriding import roll_at

        return roll_at(self.runner.state, self.address())

    def action_reroll(self) -> None:
        from gmscreen.app.adventure import overriding

        overriding.reroll(self.runner, self.address())

    @interview
    async def action_pick(self) -> None:
        from gmscreen.app.adventure import overriding

        await overriding.pick(self.runner, self.selected_roll())

    @interview
    async def action_real_dice(self) -> None:
        from gmscreen.app.adventure import overriding

        await overriding.real_dice(self.runner, self.selected_roll())

    def action_lock(self) -> None:
        from gmscreen.session.actions.overriding import lock

        self.runner.do_now(partial(lock, address=self.address()))

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        if self.view:
            self._show_map(self.view)
        self.take_focus()
