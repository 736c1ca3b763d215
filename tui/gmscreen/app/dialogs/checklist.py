"""A menu that stays open while its lines are ticked."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.strip import Strip
from textual.widgets import SelectionList

from gmscreen.app.dialogs.choices import Choice, Choices
from gmscreen.app.dialogs.menu import Menu
from gmscreen.app.theme import inks
from gmscreen.base.errors import GmError

Toggle = Callable[[], object]

TICKED = "[✓] "
UNTICKED = "[ ] "


class Ticks(SelectionList[int], Choices):
    """Choices with a box before each."""

    def add_prompts(self, prompts: Sequence[Content]) -> None:
        self.add_options(
            (prompt, index, self.shown[index].ticked) for index, prompt in enumerate(prompts)
        )

    def key_label(self, choice: Choice[Any]) -> str:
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

    def __init__(self, title: str, choices: Callable[[], Sequence[Choice[Toggle]]]) -> None:
        super().__init__(title, choices(), search=True)
        self._fresh = choices

    def chosen(self, choice: Choice[Toggle]) -> None:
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
