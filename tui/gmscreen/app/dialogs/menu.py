"""A choice from a list: by one key if the list is short, by typing part of a name if it is long."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button, Input, SelectionList, Static

from gmscreen.app.dialogs.dialog import Dialog, T
from gmscreen.app.dialogs.menu_items import MenuItem, MenuList, with_hotkeys
from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import par
from gmscreen.base.errors import GmError
from gmscreen.rolling.questions import LINE_KEYS

__all__ = ["Menu", "MenuItem"]

MAX_HEIGHT = 15

Toggle = Callable[[], object]

TICKED = "[✓] "
UNTICKED = "[ ] "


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
    LIST: type[MenuList] = MenuList

    def __init__(
        self, title: str, choices: Sequence[MenuItem[T]], start: int = 0, search: bool = False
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

    def matching(self, text: str) -> list[MenuItem[T]]:
        """The lines for what has been typed, the best first."""
        words = text.casefold().split()
        wanted = " ".join(words)

        def matches(choice: MenuItem[T]) -> bool:
            line = f"{choice.text} {choice.aside}".casefold()
            return all(word in line for word in words)

        def rank(choice: MenuItem[T]) -> tuple[bool, bool]:
            name = choice.text.casefold()
            return name != wanted, not name.startswith(wanted)

        return sorted(filter(matches, self.choices), key=rank)

    def chosen(self, choice: MenuItem[T]) -> None:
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


class Ticks(SelectionList[int], MenuList):
    """Items with a box before each."""

    def add_prompts(self, prompts: Sequence[Content]) -> None:
        self.add_options(
            (prompt, index, self.shown[index].ticked) for index, prompt in enumerate(prompts)
        )

    def key_label(self, choice: MenuItem[Any]) -> str:
        return ""

    def render_line(self, y: int) -> Strip:
        """SelectionList's own boxes differ by colour alone."""
        line = super().render_line(y)
        index = y + self.scroll_offset.y
        if index >= self.option_count:
            return line
        ticked = index in self.selected
        ground = self.cursor_ground if index == self.highlighted else ""
        style = inks(self.app).on("key" if ticked else "floor", ground)
        box = Segment(TICKED if ticked else UNTICKED, style + Style(meta={"option": index}))
        return Strip([box, *line.crop(len(TICKED))])


class Checklist(Menu[Toggle]):
    """Each line's value ticks or unticks it.

    `choices` then gives the lines afresh, or closes the checklist by raising one of our errors.
    """

    HINT = "enter tick or untick · esc done"
    LIST = Ticks

    def __init__(self, title: str, choices: Callable[[], Sequence[MenuItem[Toggle]]]) -> None:
        super().__init__(title, choices(), search=True)
        self._fresh = choices

    def chosen(self, choice: MenuItem[Toggle]) -> None:
        self.start = self.choices.index(choice)
        choice.value()
        try:
            self.choices = list(self._fresh())
        except GmError:
            self.close()
        else:
            self.retype("")

    def on_selection_list_selection_highlighted(self) -> None:
        self.describe()

    def on_selection_list_selection_toggled(self) -> None:
        self.choose()


class Confirm(Dialog[bool]):
    """Dismissed with True only on `y` or its button; Enter is the safe answer."""

    BINDINGS = [motion("y", "yes"), motion("n", "close"), motion("left,right", "app.focus_next")]
    AUTO_FOCUS = "#no"

    def __init__(self, title: str, message: str, yes: str) -> None:
        super().__init__()
        self._title = title
        self.message = message
        self._yes = yes

    def compose(self) -> ComposeResult:
        yes = Button(Content(f"y  {self._yes}"), "warning", id="yes", compact=True)
        no = Button("n  Cancel", id="no", compact=True)
        buttons = Horizontal(yes, no, classes="buttons")
        yield self.box(self._title, "", Static(Content(self.message)), buttons)

    def action_yes(self) -> None:
        self.close(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "yes":
            self.action_yes()
        else:
            self.close()
