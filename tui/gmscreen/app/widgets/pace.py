"""Playing something back at a speed that the GM chooses."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

SPEEDS = (0.5, 1, 2, 4, 8, 16)


class Pace:
    """Calls `tick` so many times a second while it plays."""

    def __init__(self, owner: Widget, tick: Callable[[], None]) -> None:
        self._owner = owner
        self._tick = tick
        self._speed = SPEEDS.index(2)
        self._timer: Timer | None = None

    @property
    def playing(self) -> bool:
        """Whether it is ticking."""
        return self._timer is not None

    def toggle(self) -> None:
        """Play, or pause."""
        if self._timer:
            self.stop()
        else:
            self._timer = self._owner.set_interval(1 / SPEEDS[self._speed], self._tick)

    def stop(self) -> None:
        """Pause."""
        if self._timer:
            self._timer.stop()
        self._timer = None

    def change(self, steps: int) -> None:
        """Go faster or slower."""
        self._speed = max(0, min(self._speed + steps, len(SPEEDS) - 1))
        if self._timer:
            self.stop()
            self.toggle()

    def __str__(self) -> str:
        state = "▶ playing" if self.playing else "paused"
        return f"{state} at {SPEEDS[self._speed]:g} a second"
