"""A choice from a list: by one key when the list is short, by typing part of a name when it is long."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, Generic, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from gmscreen.app.dialogs.dialog import Dialog, T
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import CursorLines, Page
from gmscreen.app.widgets.spans import Spans, par

HOTKEYS = "123456789" + "".join(letter for letter in ascii_lowercase if letter not in "jkg")
MAX_HEIGHT = 16


class Choice(NamedTuple, Generic[T]):
    """A line of a menu. `about` is shown below the list while the line is under the cursor."""

    value: T
    text: str
    aside: str = ""
    key: str = ""
    about: str = ""


class Choices(CursorLines):
    """The lines of a menu."""

    shown: Sequence[Choice[Any]] = ()

    def spans(self, index: int) -> Spans:
        choice = self.shown[index]
        return [(f" {choice.key:1} ", "key"), (choice.text, ""), (f"  {choice.aside}", "muted")]

    def clicked(self, index: int) -> None:
        self.go_to(index)
        self.action_choose()


class Menu(Dialog[T]):
    """Dismissed with the value of the chosen line."""

    BINDINGS = [
        motion("up", "move(-1)"),
        motion("down", "move(1)"),
        motion("pageup", "move(-10)"),
        motion("pagedown", "move(10)"),
    ]

    def __init__(self, title: str, choices: Sequence[Choice[T]], start: int = 0, search: bool = False) -> None:
        super().__init__()
        self._title, self._start = title, start
        self._search = search or len(choices) > len(HOTKEYS)
        free = iter("" if self._search else [key for key in HOTKEYS if all(key != choice.key for choice in choices)])
        self._choices = [choice if choice.key else choice._replace(key=next(free, "")) for choice in choices]
        self._list, self._about = Choices(), Page(classes="about")
        self._list.shown, self._list.cursor = self._choices, start
        self._list.styles.height = min(MAX_HEIGHT, len(choices))
        self._about.can_focus = False

    def compose(self) -> ComposeResult:
        field = [Input(placeholder="Type to search", compact=True)] if self._search else []
        about = [self._about] if any(choice.about for choice in self._choices) else []
        yield self.box(self._title, "enter choose · esc cancel", *field, self._list, *about)

    def on_mount(self) -> None:
        self._list.set_count(len(self._choices))
        self.on_cursor_lines_moved()

    def on_input_changed(self, event: Input.Changed) -> None:
        words = event.value.casefold().split()
        found = [c for c in self._choices if all(word in f"{c.text} {c.aside}".casefold() for word in words)]
        self._list.shown = sorted(found, key=lambda choice: not choice.text.casefold().startswith(" ".join(words)))
        self._list.set_count(len(found))
        self._list.go_to(0 if words else self._start)
        self.on_cursor_lines_moved()

    def on_cursor_lines_moved(self) -> None:
        if self._about.is_attached:
            self._about.show([par(self._list.shown[self._list.cursor].about, "muted")] if self._list.count else [])

    def action_move(self, lines: int) -> None:
        self._list.action_move(lines)

    def on_input_submitted(self) -> None:
        self._list.action_choose()

    def on_cursor_lines_chosen(self) -> None:
        self.close(self._list.shown[self._list.cursor].value)

    def on_key(self, event: events.Key) -> None:
        for choice in self._choices:
            if choice.key == event.character:
                event.stop()
                self.close(choice.value)
