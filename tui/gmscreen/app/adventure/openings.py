"""Choosing the door to open, by its number on the map."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList

from gmscreen.app.dialogs.choices import HOTKEYS, Choice, Choices, with_hotkeys
from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.map_view import MapView, Spot, squares_of
from gmscreen.app.widgets.spans import keyed
from gmscreen.maps.chart import Chart


class WayPicker(Dialog[int]):
    """Dismissed with the index of a way. The map follows the list's cursor."""

    AUTO_FOCUS = "Choices"

    def __init__(self, chart: Chart, ways: Sequence[tuple[Spot, str]]) -> None:
        super().__init__()
        self._spots = [spot for spot, _ in ways]
        self._choices = with_hotkeys([Choice(index, text) for index, (_, text) in enumerate(ways)])
        self._list = Choices()
        self._map = MapView()
        self._map.can_focus = False
        self._map.show(chart, dict(zip(self._spots, HOTKEYS, strict=False)))
        keys = keyed(("1-9", "open"), ("↑↓", "look"), ("enter", "open"), ("esc", "cancel"))
        self._bar = Bar()
        self._bar.show([(" Open which?  ", "title"), *keys.spans])

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Horizontal(self._map, self._list)

    def on_mount(self) -> None:
        self._list.show(self._choices)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._map.select([self._spots[event.option_index]])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        for index, spot in enumerate(self._spots):
            if set(squares_of(event.spot)) <= set(squares_of(spot)):
                self.close(index)

    def on_key(self, event: events.Key) -> None:
        for choice in self._choices:
            if choice.key == event.character:
                event.stop()
                self.close(choice.value)
