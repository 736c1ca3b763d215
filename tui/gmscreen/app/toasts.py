"""Short messages over the screen, one at a time."""

from typing import Any

from textual.app import App

from gmscreen.base.words import plain

MAX_LINES = 8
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
            "\n".join(map(plain, lines)),
            markup=False,
            severity="warning" if bad else "information",
            timeout=WARNING_SECONDS if bad else NEWS_SECONDS,
        )

    def clear(self) -> None:
        """Take down any toast."""
        if self._showing:
            self._showing = False
            self._app.clear_notifications()
