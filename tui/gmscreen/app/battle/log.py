"""The log: a window over fight numbers. Only the fights in view are ever put into words."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.app.widgets.spans import Par, Spans, strip, wrapped

if TYPE_CHECKING:
    from gmscreen.battle.narration import Fight

HANG = 6
SLICE_SECONDS = 0.004
WHEEL_LINES = 3


class Place(NamedTuple):
    """A fight, and one of its lines."""

    fight: int
    line: int = 0


class FightLog(Widget, can_focus=True):
    """Follows its end until it is scrolled up. `top` counts wrapped lines; `found` counts lines as they are told."""

    BINDINGS = [
        motion("up,k", "scroll(-1)"),
        motion("down,j", "scroll(1)"),
        motion("pageup", "page(-1)"),
        motion("pagedown", "page(1)"),
        motion("home,g", "start"),
        motion("end,G", "follow"),
    ]
    ALLOW_SELECT = False

    class Moved(Message):
        """Other fights are in view."""

    def __init__(self) -> None:
        super().__init__()
        self.fights, self.following, self.top = 0, True, Place(0)
        self.found: Place | None = None
        self._tell: Callable[[int], Fight] | None = None
        self._rows = lru_cache(maxsize=32)(self._wrapped)
        self._width = 80
        self._in_view: list[tuple[Place, Spans]] = []

    def begin(self, tell: "Callable[[int], Fight] | None") -> None:
        """Start on another battle, with no fights yet."""
        self._tell, self.following, self.top, self.found = tell, True, Place(0), None
        self._rows.cache_clear()
        self.grow(0)

    def grow(self, fights: int) -> None:
        """Say how many fights there are now."""
        self.fights = fights if self._tell else 0
        self._look(self._end() if self.following else self.top)

    def _wrapped(self, fight: int) -> list[tuple[Place, Spans]]:
        lines = [line.spans for line in self._tell(fight).lines] if self._tell else []
        return [
            (Place(fight, number), row)
            for number, spans in enumerate([*lines, ()])
            for row in wrapped(Par(spans, HANG), self._width)
        ]

    def _moved(self, place: Place, rows: int) -> Place:
        fight, row = place.fight, place.line + rows
        while row < 0 < fight:
            row += len(self._rows(fight := fight - 1))
        while fight < self.fights - 1 and row >= len(self._rows(fight)):
            row, fight = row - len(self._rows(fight)), fight + 1
        return Place(fight, max(0, row))

    def _end(self) -> Place:
        last = max(0, self.fights - 1)
        return (
            self._moved(Place(last, len(self._rows(last)) - 1), -max(1, self.size.height))
            if self.fights
            else Place(0)
        )

    def _look(self, top: Place) -> None:
        self.top, self._in_view = top, []
        for fight in range(top.fight, self.fights):
            self._in_view += self._rows(fight)[top.line if fight == top.fight else 0 :][
                : self.size.height
            ]
            if len(self._in_view) >= self.size.height:
                break
        self.refresh()
        self.post_message(self.Moved())

    def go_to(self, fight: int) -> None:
        """Put a fight's first line at the top, and stop following."""
        self.following = False
        self._look(Place(max(0, min(fight, self.fights - 1))))

    @property
    def fight_in_view(self) -> int:
        """The last fight while following, else the one at the top."""
        return max(0, self.fights - 1) if self.following else self.top.fight

    async def find(self, text: str, progress: Callable[[int], None]) -> bool:
        """Show the next line with some text, going round once. It gives way to keys every few milliseconds."""
        first = Place(0, -1) if self.following else Place(self.top.fight, -1)
        start = (
            self.found if self.found and any(at == self.found for at, _ in self._in_view) else first
        )
        wanted, rested, tell = text.casefold(), time.perf_counter(), self._tell
        for turn, fight in enumerate(
            chain(range(start.fight, self.fights), range(min(start.fight + 1, self.fights)))
        ):
            for number, line in enumerate(tell(fight).lines if tell else ()):
                if (turn or number > start.line) and wanted in line.text.casefold():
                    self.found, self.following = Place(fight, number), False
                    row = next(
                        row for row, (at, _) in enumerate(self._rows(fight)) if at == self.found
                    )
                    self._look(Place(fight, max(0, row - self.size.height // 2)))
                    return True
            if time.perf_counter() > rested + SLICE_SECONDS:
                progress(fight)
                await asyncio.sleep(SLICE_SECONDS / 2)
                rested = time.perf_counter()
        return False

    def render_line(self, y: int) -> Strip:
        place, spans = self._in_view[y] if y < len(self._in_view) else (Place(-1), ())
        return strip(
            spans, self.size.width, inks(self.app), "cursor" if place == self.found else ""
        )

    def on_resize(self) -> None:
        if self.size.width and self.size.width != self._width:
            self._width = self.size.width
            self._rows.cache_clear()
        self.grow(self.fights)

    def action_scroll(self, rows: int) -> None:
        if self.fights:
            top, end = self._moved(self.top, rows), self._end()
            self.following = rows > 0 and top >= end
            self._look(end if self.following else top)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * max(1, self.size.height - 1))

    def action_start(self) -> None:
        self.go_to(0)

    def action_follow(self) -> None:
        self.following = True
        self.grow(self.fights)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll(-WHEEL_LINES)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll(WHEEL_LINES)
