"""Dialogues: tasks that put questions to the GM one after another, and end if one is cancelled."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from textual.app import App
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

T = TypeVar("T")
Work = Callable[[], Awaitable[object]]


class Cancelled(Exception):
    """The GM closed a dialog without answering it."""


class Dialogues:
    """The dialogues under way, each in a worker of its own."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last_asked: dict[Worker[Any], Screen[Any] | None] = {}

    @property
    def busy(self) -> bool:
        """Whether one of them is on its way to its next question, or to its end."""
        shown = self._app.screen_stack
        return any(dialog not in shown for dialog in self._last_asked.values())

    def start(self, work: Work) -> None:
        """Begin a dialogue."""

        async def run() -> None:
            try:
                with suppress(Cancelled):
                    await work()
            finally:
                del self._last_asked[worker]

        worker: Worker[None] = self._app.run_worker(run, group="dialogues")
        self._last_asked[worker] = None

    async def ask(self, dialog: Screen[T | None]) -> T:
        """The GM's answer to a dialog. Raises Cancelled if there is none."""
        worker = get_current_worker()
        if worker not in self._last_asked:
            raise RuntimeError("Only a dialogue can ask.")
        self._last_asked[worker] = dialog
        answer = await self._app.push_screen_wait(dialog)
        if answer is None:
            raise Cancelled
        return answer
