"""Choosing the door to open, by its number on the map."""

from collections.abc import Sequence
from itertools import chain, repeat

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import HOTKEYS, Choice, Choices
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
        self._bar, self._map, self._list = Bar(), MapView(), Choices()
        keys = chain(HOTKEYS, repeat(""))
        self._list.shown = [
            Choice(index, text, key=next(keys)) for index, (_, text) in enumerate(ways)
        ]
        self._map.can_focus = False
        self._map.show(chart, dict(zip(self._spots, HOTKEYS, strict=False)))
        self._bar.show(
            [
                (" Open which?  ", "title"),
                *keyed(("1-9", "open"), ("↑↓", "look"), ("enter", "open"), ("esc", "cancel")).spans,
            ]
        )

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Horizontal(self._map, self._list)

    def on_mount(self) -> None:
        self._list.set_count(len(self._spots))
        self.on_cursor_lines_moved()

    def on_cursor_lines_moved(self) -> None:
        self._map.select([self._spots[self._list.cursor]])

    def on_cursor_lines_chosen(self) -> None:
        self.close(self._list.cursor)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        for index, spot in enumerate(self._spots):
            if set(squares_of(event.spot)) <= set(squares_of(spot)):
                self.close(index)

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in HOTKEYS[: len(self._spots)]:
            event.stop()
            self.close(HOTKEYS.index(event.character))
