"""The log of fights, of which only those in view are put into words; and watching one of them."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.pace import Pace
from gmscreen.app.widgets.spans import Par, keyed, strip, wrapped
from gmscreen.app.widgets.standings import body_bar
from gmscreen.battle.commentary import Narrator
from gmscreen.battle.setup import Battle

if TYPE_CHECKING:
    from gmscreen.battle.commentary import Fight


HANG = 6
SLICE_SECONDS = 0.004
WHEEL_LINES = 3

MAX_BARS = 8
MAX_NAME = 18
KEPT_LINES = 200
KEYS = keyed(
    ("space", "step"),
    ("P", "play or pause"),
    ("+ -", "speed"),
    ("f", "finish"),
    ("w", "next fight"),
    ("esc", "close"),
)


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


class Watch(Dialog[None]):
    """Plays the fights of a seed, starting from one."""

    BINDINGS = [
        motion("space,right,l", "step"),
        motion("P,p,enter", "play"),
        motion("plus,equals_sign", "speed(1)"),
        motion("minus", "speed(-1)"),
        motion("f,end,G", "finish"),
        motion("w,right_square_bracket", "fight(1)"),
        motion("left_square_bracket", "fight(-1)"),
        motion("q", "close"),
    ]
    AUTO_FOCUS = ".blows"

    def __init__(self, battle: Battle, seed: int, fight: int) -> None:
        super().__init__()
        self._battle = battle
        self._seed = seed
        self._narrator = Narrator(battle, seed)
        self._status = Bar()
        self._sides = (Page(), Page())
        self._blows = Page(classes="blows")
        self._pace = Pace(self, self._tick)
        self._begin(fight)

    def _begin(self, fight: int) -> None:
        self._fight = fight
        self._lines = self._narrator.tell(fight).lines
        self._told = 1
        self.bodies = [fighter.body for fighter in self._battle.fighters]

    def compose(self) -> ComposeResult:
        sides = Horizontal(*self._sides)
        sides.styles.height = min(MAX_BARS, max(map(len, self._battle.teams)))
        keys = Bar()
        keys.show([(" ", ""), *KEYS.spans])
        yield from (self._status, sides, self._blows, keys)

    def on_mount(self) -> None:
        self.action_play()

    def _tell(self, lines: int) -> None:
        """Go on by some lines, and redraw."""
        for line in self._lines[self._told : self._told + lines]:
            if line.body:
                figure, body = line.body
                self.bodies[figure] = body
        self._told = min(self._told + lines, len(self._lines))
        progress = str(self._pace)
        if self._told == len(self._lines):
            self._pace.stop()
            progress = "the fight is over"
        title = f" Fight {self._fight + 1:,}  "
        self._status.show([(title, "title"), (f"seed {self._seed}  {progress}", "muted")])
        for team, side in enumerate(self._sides):
            side.show(self._bars(team), stay=True)
        told = self._lines[: self._told]
        if self._pace.playing:
            told = told[-KEPT_LINES:]
        self._blows.show([Par(line.spans, hang=HANG) for line in told])
        self._blows.scroll_end(animate=False, immediate=True, force=True)

    def _bars(self, team: int) -> list[Par]:
        """The living come first when there are more than fit."""
        members = list(self._battle.members(team))
        if len(members) > MAX_BARS:
            members.sort(key=lambda number: not self.bodies[number])
        names = self._battle.names
        fighters = self._battle.fighters
        width = min(MAX_NAME, max(cell_len(names[number]) for number in members))
        lines = []
        for number in members:
            body = self.bodies[number]
            name = set_cell_size(names[number], width)
            ink = f"team{team + 1}" if body else "fallen"
            bar = body_bar(body, fighters[number].stats.body)
            lines.append(Par([(f" {name} ", ink), *bar], wrap=False))
        return lines

    def _tick(self) -> None:
        self._tell(1)

    def action_step(self) -> None:
        self._pace.stop()
        self._tell(1)

    def action_play(self) -> None:
        self._pace.toggle()
        self._tell(0)

    def action_speed(self, change: int) -> None:
        self._pace.change(change)
        self._tell(0)

    def action_finish(self) -> None:
        self._tell(len(self._lines))

    def action_fight(self, step: int) -> None:
        self._begin(max(0, self._fight + step))
        self._pace.stop()
        self.action_play()

    def on_click(self, event: events.Click) -> None:
        self.action_play()
