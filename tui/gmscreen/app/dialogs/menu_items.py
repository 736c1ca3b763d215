"""The lines of a menu, and the list that shows them."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.widgets import OptionList

from gmscreen.app.dialogs.dialog import T
from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.rolling.questions import LINE_KEYS

MAX_COLUMN = 28


class MenuItem(NamedTuple, Generic[T]):
    """A line of a menu. `about` is shown below the list while the line is under the cursor."""

    value: T
    text: str
    aside: str = ""
    key: str = ""
    about: str = ""
    ticked: bool = False


def hotkeys(wanted: Sequence[str]) -> list[str]:
    """The keys, with one that is free in place of each blank for as long as they last."""
    free = (key for key in LINE_KEYS if key not in wanted)
    return [key or next(free, "") for key in wanted]


def with_hotkeys(choices: Sequence[MenuItem[T]]) -> list[MenuItem[T]]:
    """The choices, each with a key of its own."""
    keys = hotkeys([choice.key for choice in choices])
    return [choice._replace(key=key) for choice, key in zip(choices, keys, strict=True)]


class _OneLine(Content):
    """Spares OptionList from wrapping every option to learn its height."""

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class MenuList(OptionList):
    """Items, one a line, with their keys before them and their asides in a column."""

    BINDINGS = [
        motion("up,k", "move(-1)"),
        motion("down,j", "move(1)"),
        # OptionList's own paging raises KeyError in a terminal that leaves the list no room.
        motion("pageup", "move(-10)"),
        motion("pagedown", "move(10)"),
        motion("g", "first"),
        motion("G", "last"),
    ]
    shown: Sequence[MenuItem[Any]] = ()

    @property
    def choice(self) -> MenuItem[Any] | None:
        """The line under the cursor."""
        return None if self.highlighted is None else self.shown[self.highlighted]

    @property
    def cursor_ground(self) -> str:
        """The cursor is faint while another list has the keys."""
        is_idle = isinstance(self.screen.focused, MenuList) and not self.has_focus
        return "idle" if is_idle else "cursor"

    def show(self, choices: Sequence[MenuItem[Any]], cursor: int = 0) -> None:
        """Replace the lines."""
        self.shown = choices
        widest = max((cell_len(choice.text) for choice in choices if choice.aside), default=0)
        column = min(MAX_COLUMN, widest)
        self.clear_options()
        self.add_prompts([self._prompt(choice, column) for choice in choices])
        self.highlighted = cursor

    def add_prompts(self, prompts: Sequence[Content]) -> None:
        """Add an option for each of the choices shown."""
        self.add_options(prompts)

    def key_label(self, choice: MenuItem[Any]) -> str:
        """What stands before a choice's text."""
        return f" {choice.key:1} "

    def _prompt(self, choice: MenuItem[Any], column: int) -> Content:
        text = choice.text.replace("\n", " ")
        aside = choice.aside.replace("\n", " ")
        if aside:
            text += " " * max(0, column - cell_len(text)) + "  "
        key = self.key_label(choice)
        return _OneLine.assemble((key, "bold $text-primary"), text, (aside, "$foreground 65%"))

    def render_line(self, y: int) -> Strip:
        """The cursor looks as it does in every other list, whatever colours its line has."""
        line = super().render_line(y)
        if y + self.scroll_offset.y != self.highlighted:
            return line
        cursor = inks(self.app).on("", self.cursor_ground)
        return Strip(Segment.apply_style(line, post_style=cursor), line.cell_length)

    def action_move(self, lines: int) -> None:
        """Move the cursor, which stops at the ends."""
        if self.highlighted is not None:
            self.highlighted += lines
