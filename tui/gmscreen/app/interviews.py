"""Interviews: tasks that put questions to the GM one after another, and end if one is cancelled."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from textual.app import App
from textual.events import Event, Key
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from gmscreen.app.prompt import Prompt

T = TypeVar("T")
Work = Callable[[], Awaitable[object]]


class Cancelled(Exception):
    """The GM closed a dialog without answering it."""


class Interviews:
    """The interviews under way, each in a worker of its own."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last_asked: dict[Worker[Any], Screen[Any] | Prompt[Any] | None] = {}
        self._prompt: Prompt[Any] | None = None

    @property
    def busy(self) -> bool:
        """Whether one of them is on its way to its next question, or to its end."""
        return not all(map(self._is_open, self._last_asked.values()))

    @property
    def any_under_way(self) -> bool:
        """Whether there is one at all, be it busy or waiting for an answer."""
        return bool(self._last_asked)

    def _is_open(self, question: Screen[Any] | Prompt[Any] | None) -> bool:
        if isinstance(question, Prompt):
            return question.waiting
        return question in self._app.screen_stack

    def takes(self, event: Event) -> bool:
        """Give a key to the prompt that waits for it, if one does. Quitting always works."""
        prompt = self._prompt
        if prompt is None or not prompt.waiting or len(self._app.screen_stack) > 1:
            return False
        if isinstance(event, Key) and event.key == "ctrl+q":
            return False
        if isinstance(event, Key) and prompt.press(event):
            return True
        if isinstance(event, Key) and prompt.gives_way_to(event):
            prompt.close()
            return False
        self._app.bell()
        return True

    def start(self, work: Work) -> None:
        """Begin an interview."""

        async def run() -> None:
            try:
                with suppress(Cancelled):
                    await work()
            finally:
                del self._last_asked[worker]

        worker: Worker[None] = self._app.run_worker(run, group="interviews")
        self._last_asked[worker] = None

    async def ask(self, dialog: Screen[T | None]) -> T:
        """The GM's answer to a dialog. Raises Cancelled if there is none."""
        self._asking(dialog)
        answer = await self._app.push_screen_wait(dialog)
        if answer is None:
            raise Cancelled
        return answer

    async def ask_in_place(self, prompt: Prompt[T]) -> T:
        """The same for a prompt, which cancels any earlier one."""
        self._asking(prompt)
        self.drop_prompt()
        self._prompt = prompt
        answer = await prompt.outcome
        if answer is None:
            raise Cancelled
        return answer.value

    def drop_prompt(self) -> None:
        """Cancel the prompt that is open, if there is one."""
        if self._prompt:
            self._prompt.close()

    def _asking(self, question: Screen[Any] | Prompt[Any]) -> None:
        worker = get_current_worker()
        if worker not in self._last_asked:
            raise RuntimeError("Only an interview can ask.")
        self._last_asked[worker] = question
