"""Short messages over the screen, one at a time."""

from typing import Any

from textual.app import App
from textual.content import Content

from gmscreen.base.words import plain

MAX_LINES = 8
SHARE_OF_WIDTH = 0.7
FRAME_WIDTH = 5
NEWS_SECONDS = 3
WARNING_SECONDS = 8


class Toasts:
    """Shows a toast in place of any earlier one. Its text is never markup."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._showing = False

    def show(self, message: str, bad: bool) -> None:
        """Show some news, or a warning."""
        self.clear()
        self._showing = True
        lines = message.splitlines()[:MAX_LINES]
        self._app.notify(
            "\n".join(row for line in lines for row in self._rows(line)),
            markup=False,
            severity="warning" if bad else "information",
            timeout=WARNING_SECONDS if bad else NEWS_SECONDS,
        )

    def _rows(self, line: str) -> list[str]:
        """Textual takes a toast's height before it limits its width, which can cut off the end."""
        width = max(1, int(self._app.size.width * SHARE_OF_WIDTH) - FRAME_WIDTH)
        return [row.plain for row in Content(plain(line)).wrap(width)] or [""]

    def clear(self) -> None:
        """Take down any toast."""
        if self._showing:
            self._showing = False
            self._app.clear_notifications()
            # Textual leaves a cleared toast's holder, and each pushes later toasts down a row.
            for screen in self._app.screen_stack:
                screen.query("ToastHolder").remove()
