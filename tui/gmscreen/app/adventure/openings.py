"""Choosing the door to open, by its number on the map."""

from collections.abc import Sequence
from string import ascii_uppercase

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList

from gmscreen.app.adventure.presenter import Opening
from gmscreen.app.dialogs.choices import Choice, Choices
from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.map_view import MapView, squares_of
from gmscreen.app.widgets.spans import keyed
from gmscreen.maps.chart import Chart


class WayPicker(Dialog[str]):
    """Dismissed with the id of an opening. The map follows the list's cursor."""

    AUTO_FOCUS = "Choices"

    def __init__(self, chart: Chart, openings: Sequence[Opening]) -> None:
        super().__init__()
        self._openings = _with_single_keys(openings)
        self._nearest = openings[0].id
        self._list = Choices()
        self._map = MapView()
        self._map.can_focus = False
        self._map.show(chart, {opening.spot: opening.key for opening in self._openings})
        keys = keyed(("1-9", "open"), ("↑↓", "look"), ("enter", "open"), ("esc", "cancel"))
        self._bar = Bar()
        self._bar.show([(" Open which?  ", "title"), *keys.spans])

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Horizontal(self._map, self._list)

    def on_mount(self) -> None:
        choices = [Choice(way.id, way.text, key=way.key) for way in self._openings]
        ids = [choice.value for choice in choices]
        self._list.show(choices, ids.index(self._nearest))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._map.select([self._openings[event.option_index].spot])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self._openings[event.option_index].id)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        for opening in self._openings:
            if set(squares_of(event.spot)) <= set(squares_of(opening.spot)):
                self.close(opening.id)
                return

    def on_key(self, event: events.Key) -> None:
        for opening in self._openings:
            if opening.key == event.character:
                event.stop()
                self.close(opening.id)


def _with_single_keys(openings: Sequence[Opening]) -> list[Opening]:
    """The openings in the order of their numbers. Those past 9 get a capital to press."""
    in_order = sorted(openings, key=lambda opening: (len(opening.key), opening.key))
    spare = (letter for letter in ascii_uppercase if letter != "G")
    return [
        opening if len(opening.key) == 1 else opening._replace(key=next(spare, ""))
        for opening in in_order
    ]
