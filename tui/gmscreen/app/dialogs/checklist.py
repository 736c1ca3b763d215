"""A menu that stays open while its lines are ticked."""

from collections.abc import Callable, Sequence

from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.base.errors import GmError

Toggle = Callable[[], object]


class Checklist(Menu[Toggle]):
    """Each line's value ticks or unticks it; `choices` then gives the lines afresh, or ends it with an error."""

    HINT = "enter tick or untick · esc done"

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
