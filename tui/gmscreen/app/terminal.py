"""Running an app for as long as its terminal is there, and no longer."""

import asyncio
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from gmscreen.app.shell import Shell
from gmscreen.base.errors import GmError

_ENDINGS = ("SIGHUP", "SIGTERM", "SIGBREAK")
_WATCH_SECONDS = 0.5


class _Output(io.FileIO):
    """An error would kill Textual's writing thread, and the app would wait for it for ever."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def need_terminal() -> None:
    """Refuse to go on without one."""
    if sys.stdin is None or not sys.stdin.isatty():
        raise GmError("This needs a terminal to read keys from. For scripts, see gmscreen --help.")


def run_in_terminal(app: Shell, before_ending: Callable[[], None] = lambda: None) -> None:
    """Run an app. Closing its terminal or shutting down ends it as quitting does."""

    def end() -> None:
        before_ending()
        app.exit()

    def end_soon(*_: object) -> None:
        loop.call_soon_threadsafe(app.call_later, end)

    def watch() -> None:
        """Not every shell passes the signal on."""
        if not os.isatty(0):
            end_soon()
        loop.call_later(_WATCH_SECONDS, watch)

    with ExitStack() as afterwards:
        # Windows' usual loop stops listening when a phone aborts as it connects (CPython 93821).
        loop = asyncio.SelectorEventLoop()
        afterwards.callback(loop.close)
        for ending in (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)):
            afterwards.callback(signal.signal, ending, signal.signal(ending, end_soon))
        if sys.platform != "win32":  # There, closing a console ends its programs.
            afterwards.callback(setattr, sys, "__stderr__", sys.__stderr__)
            output = io.BufferedWriter(_Output(2, "w", closefd=False))
            sys.__stderr__ = io.TextIOWrapper(output, "utf-8", "replace")  # type: ignore[misc]
        loop.call_later(_WATCH_SECONDS, watch)
        app.run(loop=loop)
