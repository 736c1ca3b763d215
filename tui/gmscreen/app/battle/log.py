"""The log: a window over fight numbers. Only the fights in view are ever put into words."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.app.widgets.spans import Par, strip, wrapped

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
    """Follows its end until it is scrolled up.

    `top` counts wrapped lines; `found` counts lines as they are told.
    A RichLog would need every line written first, at 200 ms a thousand.
    """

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
        self.fights = 0
        self.following = True
        self.top = Place(0)
        self.found: Place | None = None
        self._tell: Callable[[int], Fight] | None = None
        self._rows = lru_cache(maxsize=32)(self._wrapped)
        self._width = 80
        self._in_view: list[tuple[Place, Content]] = []

    def begin(self, tell: "Callable[[int], Fight] | None") -> None:
        """Start on another battle, with no fights yet."""
        self._tell = tell
        self.following = True
        self.top = Place(0)
        self.found = None
        self._rows.cache_clear()
        self.grow(0)

    def grow(self, fights: int) -> None:
        """Say how many fights there are now."""
        self.fights = fights if self._tell else 0
        self._look(self._end() if self.following else self.top)

    def _wrapped(self, fight: int) -> list[tuple[Place, Content]]:
        """A fight's rows on screen and a blank one, each with the line that it is part of."""
        lines = self._tell(fight).lines if self._tell else ()
        rows = []
        for number, line in enumerate(lines):
            place = Place(fight, number)
            rows += [(place, row) for row in wrapped(Par(line.spans, HANG), self._width)]
        rows.append((Place(fight, len(lines)), Content()))
        return rows

    def _moved(self, place: Place, rows: int) -> Place:
        fight = place.fight
        row = place.line + rows
        while row < 0 and fight > 0:
            fight -= 1
            row += len(self._rows(fight))
        while fight < self.fights - 1 and row >= len(self._rows(fight)):
            row -= len(self._rows(fight))
            fight += 1
        return Place(fight, max(0, row))

    def _end(self) -> Place:
        """The top of the view when the last line is at the bottom."""
        if not self.fights:
            return Place(0)
        last = self.fights - 1
        bottom = Place(last, len(self._rows(last)) - 1)
        return self._moved(bottom, -max(1, self.size.height))

    def _look(self, top: Place) -> None:
        self.top = top
        self._in_view = []
        height = self.size.height
        for fight in range(top.fight, self.fights):
            first = top.line if fight == top.fight else 0
            self._in_view += self._rows(fight)[first : first + height]
            if len(self._in_view) >= height:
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
        """Show the next line with some text, going round once and giving way to keys."""
        tell = self._tell
        if tell is None:
            return False
        wanted = text.casefold()
        start = self._search_start()
        onwards = range(start.fight, self.fights)
        round_again = range(min(start.fight + 1, self.fights))
        rested = time.perf_counter()
        for turn, fight in enumerate(chain(onwards, round_again)):
            for number, line in enumerate(tell(fight).lines):
                is_ahead = turn > 0 or number > start.line
                if is_ahead and wanted in line.text.casefold():
                    self._show_found(Place(fight, number))
                    return True
            if time.perf_counter() > rested + SLICE_SECONDS:
                progress(fight)
                await asyncio.sleep(SLICE_SECONDS / 2)
                rested = time.perf_counter()
        return False

    def _search_start(self) -> Place:
        """The line after which a search begins."""
        if self.found and any(place == self.found for place, _ in self._in_view):
            return self.found
        return Place(0 if self.following else self.top.fight, -1)

    def _show_found(self, found: Place) -> None:
        self.found = found
        self.following = False
        places = [place for place, _ in self._rows(found.fight)]
        top_row = places.index(found) - self.size.height // 2
        self._look(Place(found.fight, max(0, top_row)))

    def render_line(self, y: int) -> Strip:
        if y >= len(self._in_view):
            return strip(Content(), self.size.width, inks(self.app))
        place, line = self._in_view[y]
        ground = "cursor" if place == self.found else ""
        return strip(line, self.size.width, inks(self.app), ground)

    def on_resize(self) -> None:
        if self.size.width and self.size.width != self._width:
            self._width = self.size.width
            self._rows.cache_clear()
        self.grow(self.fights)

    def action_scroll(self, rows: int) -> None:
        if self.fights:
            top = self._moved(self.top, rows)
            end = self._end()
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
