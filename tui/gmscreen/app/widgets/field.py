"""A field of one line that keeps all of a paste."""

from typing import Any

from textual import events
from textual.widgets import Input

from gmscreen.base.words import plain


class Field(Input):
    """Textual's Input keeps only the first line of a paste. This joins the lines with `joint`.

    Without one, it leaves a paste of several lines to its screen.
    """

    def __init__(self, value: str = "", joint: str | None = " ", **options: Any) -> None:
        super().__init__(value, compact=True, **options)
        self._joint = joint

    def on_paste(self, event: events.Paste) -> None:
        """Runs before Input's own handler, which inserts the text."""
        lines = [line.strip() for line in event.text.splitlines() if line.strip()]
        if len(lines) > 1:
            if self._joint is None:
                event.prevent_default()
                return
            leading = [line.removesuffix(self._joint.strip()) for line in lines[:-1]]
            event.text = self._joint.join([*leading, lines[-1]])
        event.text = plain(event.text.strip("\r\n"))
