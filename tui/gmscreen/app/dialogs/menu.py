"""A choice from a list: by one key when the list is short, by typing part of a name when it is long."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, Generic, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from gmscreen.app.dialogs.dialog import Dialog, T
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import CursorLines, Page
from gmscreen.app.widgets.spans import Spans, par

HOTKEYS = "123456789" + "".join(letter for letter in ascii_lowercase if letter not in "jkg")
MAX_HEIGHT = 15
MAX_COLUMN = 28


class Choice(NamedTuple, Generic[T]):
    """A line of a menu. `about` is shown below the list while the line is under the cursor."""

    value: T
    text: str
    aside: str = ""
    key: str = ""
    about: str = ""
    ticked: bool = False


class Choices(CursorLines):
    """The lines of a menu."""

    shown: Sequence[Choice[Any]] = ()
    column = 0

    def spans(self, index: int) -> Spans:
        choice = self.shown[index]
        gap = " " * (self.column - cell_len(choice.text))
        return [
            (f" {'✓' if choice.ticked else choice.key:1} ", "key"),
            (choice.text, ""),
            (f"{gap}  {choice.aside}", "muted"),
        ]

    def ground(self, index: int) -> str:
        return "cursor" if index == self.cursor else ""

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
    HINT = "enter choose · esc cancel"
    PLACEHOLDER = "Type to search"

    def __init__(
        self, title: str, choices: Sequence[Choice[T]], start: int = 0, search: bool = False
    ) -> None:
        super().__init__()
        self.heading, self.start = title, start
        self._search = search or len(choices) > len(HOTKEYS)
        free = iter(
            ""
            if self._search
            else [key for key in HOTKEYS if all(key != choice.key for choice in choices)]
        )
        self.choices = [
            choice if choice.key else choice._replace(key=next(free, "")) for choice in choices
        ]
        self.list, self._about = Choices(), Page(classes="about")
        self.list.styles.height = min(MAX_HEIGHT, len(choices))
        self.list.can_focus, self._about.can_focus = not self._search, False
        self.below: Widget | None = self._about if any(choice.about for choice in choices) else None

    def compose(self) -> ComposeResult:
        field = [Field(placeholder=self.PLACEHOLDER)] if self._search else []
        yield self.box(
            self.heading, self.HINT, *field, self.list, *([self.below] if self.below else [])
        )

    def on_mount(self) -> None:
        self.begin()

    def begin(self) -> None:
        """Show the first lines."""
        self._relist("")

    def matching(self, text: str) -> list[Choice[T]]:
        """The lines for what has been typed, the best first."""
        words = text.casefold().split()
        found = [
            c
            for c in self.choices
            if all(word in f"{c.text} {c.aside}".casefold() for word in words)
        ]
        wanted = " ".join(words)
        return sorted(
            found,
            key=lambda c: (c.text.casefold() != wanted, not c.text.casefold().startswith(wanted)),
        )

    def chosen(self, choice: Choice[T]) -> None:
        """What choosing a line does."""
        self.close(choice.value)

    def retitle(self, title: str) -> None:
        """Change the box's title."""
        self.query_one(".box").border_title = Content(title)

    def retype(self, text: str) -> None:
        """Replace what has been typed, selected so that typing replaces it in turn."""
        field = self.query_one(Input)
        with field.prevent(Input.Changed):
            field.value = text
        field.select_all()
        self._relist(text)

    def _relist(self, text: str) -> None:
        self.list.shown = self.matching(text)
        self.list.column = min(
            MAX_COLUMN, max((cell_len(c.text) for c in self.list.shown if c.aside), default=0)
        )
        self.list.set_count(len(self.list.shown))
        self.list.go_to(0 if text.strip() else self.start)
        self.on_cursor_lines_moved()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._relist(event.input.value)

    def on_cursor_lines_moved(self) -> None:
        if self._about.is_attached:
            self._about.show(
                [par(self.list.shown[self.list.cursor].about, "muted")] if self.list.count else []
            )

    def action_move(self, lines: int) -> None:
        self.list.action_move(lines)

    def on_input_submitted(self) -> None:
        self.on_cursor_lines_chosen()

    def on_cursor_lines_chosen(self) -> None:
        if self.list.count and self.is_active:
            self.chosen(self.list.shown[self.list.cursor])

    def on_key(self, event: events.Key) -> None:
        for choice in self.choices:
            if choice.key == event.character:
                event.stop()
                self.chosen(choice)
