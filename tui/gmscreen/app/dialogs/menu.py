"""A choice from a list: by one key if the list is short, by typing part of a name if it is long."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from gmscreen.app.dialogs.choices import Choice, Choices, with_hotkeys
from gmscreen.app.dialogs.dialog import Dialog, T
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import par
from gmscreen.rolling.questions import LINE_KEYS

__all__ = ["Choice", "Menu"]

MAX_HEIGHT = 15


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
    JOINT: str | None = " "
    LIST: type[Choices] = Choices

    def __init__(
        self, title: str, choices: Sequence[Choice[T]], start: int = 0, search: bool = False
    ) -> None:
        super().__init__()
        self.heading = title
        self.start = start
        self._search = search or len(choices) > len(LINE_KEYS)
        self.choices = list(choices) if self._search else with_hotkeys(choices)
        self.list = self.LIST()
        self.list.styles.height = min(MAX_HEIGHT, len(choices))
        self.list.can_focus = not self._search
        self._about = Page(classes="about")
        self._about.can_focus = False
        self.below: Widget | None = None
        if any(choice.about for choice in choices):
            self.below = self._about

    def compose(self) -> ComposeResult:
        children: list[Widget] = [self.list]
        if self._search:
            children.insert(0, Field(joint=self.JOINT, placeholder=self.PLACEHOLDER))
        if self.below:
            children.append(self.below)
        yield self.box(self.heading, self.HINT, *children)

    def on_mount(self) -> None:
        self.begin()

    def begin(self) -> None:
        """Show the first lines."""
        self._relist("")

    def matching(self, text: str) -> list[Choice[T]]:
        """The lines for what has been typed, the best first."""
        words = text.casefold().split()
        wanted = " ".join(words)

        def matches(choice: Choice[T]) -> bool:
            line = f"{choice.text} {choice.aside}".casefold()
            return all(word in line for word in words)

        def rank(choice: Choice[T]) -> tuple[bool, bool]:
            name = choice.text.casefold()
            return name != wanted, not name.startswith(wanted)

        return sorted(filter(matches, self.choices), key=rank)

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
        cursor = 0 if text.strip() else self.start
        self.list.show(self.matching(text), cursor)
        self.describe()

    def describe(self) -> None:
        """Show what there is to say about the line under the cursor."""
        if self._about.is_attached:
            choice = self.list.choice
            self._about.show([par(choice.about, "muted")] if choice else [])

    def choose(self) -> None:
        """Choose the line under the cursor."""
        if self.list.choice and self.is_active:
            self.chosen(self.list.choice)

    def action_move(self, lines: int) -> None:
        self.list.action_move(lines)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._relist(event.input.value)

    def on_input_submitted(self) -> None:
        self.choose()

    def on_option_list_option_highlighted(self) -> None:
        self.describe()

    def on_option_list_option_selected(self) -> None:
        self.choose()

    def on_key(self, event: events.Key) -> None:
        for choice in self.choices:
            if choice.key == event.character:
                event.stop()
                self.chosen(choice)
