"""A screen that is drawn once for a key, and not at each step of the way."""

import asyncio
from time import monotonic
from typing import Any, TypeVar

from textual.screen import Screen

T = TypeVar("T")

POLL_SECONDS = 0.001
LONGEST_WAIT_SECONDS = 0.05
"""A screen that is never still must be drawn all the same."""


def messages_waiting(screen: Screen[Any]) -> bool:
    """Whether a screen, any of its widgets, or the app has a message to handle."""
    nodes = [screen.app, *screen.walk_children(with_self=True)]
    return any(node.message_queue_size for node in nodes)


class SteadyScreen(Screen[T]):
    """Puts off a frame while its widgets have messages to handle.

    Textual draws after each layout, resize and change of focus: four frames for a menu, of which
    only the last is seen. Its `batch_update` holds back the layouts too, so cannot do this.
    """

    waits = True
    _owed_since: float | None = None
    _was_still = False

    def _compositor_refresh(self) -> None:
        is_owed = self._owed_since is not None
        if not (self.waits and self.is_active and (is_owed or self._is_changing())):
            self._draw()
            return
        self._dirty_widgets.clear()  # The compositor has their regions by now.
        self._was_still = False
        if not is_owed:
            self._owed_since = monotonic()
            self._look_again_soon()

    def _is_changing(self) -> bool:
        return self._layout_required or self._repaint_required or messages_waiting(self)

    def _look_again_soon(self) -> None:
        """By way of the loop, or the screen would handle its own messages and starve the others."""
        asyncio.get_running_loop().call_later(POLL_SECONDS, self.call_later, self._look_again)

    def _look_again(self) -> None:
        """It must be still twice running, for a dialog is removed in steps that post nothing."""
        if self._owed_since is None:
            return
        was_still, self._was_still = self._was_still, not self._is_changing()
        has_settled = was_still and self._was_still
        if not has_settled and monotonic() - self._owed_since < LONGEST_WAIT_SECONDS:
            self._look_again_soon()
        else:
            self._compositor.update_widgets(self._dirty_widgets)
            self._draw()

    def _draw(self) -> None:
        self._owed_since = None
        super()._compositor_refresh()
