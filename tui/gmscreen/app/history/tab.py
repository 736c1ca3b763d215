"""The History tab."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.sessions import session_menu
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.widgets.dice_faces import small_faces
from gmscreen.app.widgets.lines import CursorLines, Page
from gmscreen.app.widgets.map_view import MapView
from gmscreen.app.widgets.pace import Pace
from gmscreen.app.widgets.spans import Par, Spans, flush_if_room, keyed, par
from gmscreen.base.errors import Damaged
from gmscreen.maps.chart import Chart
from gmscreen.rolling.tree import Roll
from gmscreen.session.files import copying, locating
from gmscreen.session.history.browsing import (
    EVERYTHING,
    FILTERS,
    History,
    chart_at,
    clock_time,
    is_note,
    narrowed,
    rolls_of,
    squares_of,
)
from gmscreen.session.session import Session
from gmscreen.session.storage.database import JournalEntry

KEPT = 500


MAX_ROLLS_SHOWN = 60

NO_MAP = Chart((), {}, {})


class Listing(CursorLines):
    """Number, time, mark, label and dice."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.history = History(session.timeline)
        self.entries: Sequence[JournalEntry] = ()
        self._rolls: dict[int, list[Roll]] = {}

    @property
    def entry(self) -> JournalEntry | None:
        """The entry under the cursor."""
        return self.entries[self.cursor] if self.entries else None

    def show(self, session: Session, entries: Sequence[JournalEntry]) -> None:
        """List some of a session's entries."""
        if session is not self.session:
            self._rolls = {}
        self.session = session
        self.history = History(session.timeline)
        self.entries = entries
        self.set_count(len(entries))

    def rolls(self, entry: JournalEntry) -> list[Roll]:
        """An entry's rolls."""
        if entry.number not in self._rolls:
            if len(self._rolls) > KEPT:
                self._rolls = {}
            self._rolls |= rolls_of(self.session, [entry])
        return self._rolls[entry.number]

    def _readable_rolls(self, entry: JournalEntry) -> list[Roll]:
        """A line is drawn even if its entry is damaged. Selecting it reports that."""
        try:
            return self.rolls(entry)
        except Damaged:
            return []

    def line(self, index: int) -> Content:
        entry = self.entries[index]
        digits = len(str(self.entries[-1].number))
        words = [
            (f" {entry.number:>{digits}} {clock_time(entry)} ", "floor"),
            (f"{self._mark(entry)} ", "bad"),
            (entry.label, self._ink(entry)),
        ]
        width = self.scrollable_content_region.width
        return Content.assemble(*flush_if_room(words, self._dice(entry), width))

    def _mark(self, entry: JournalEntry) -> str:
        if self.history.undone(entry):
            return "✗"
        rolls = self._readable_rolls(entry)
        if any(self.history.rerolled(entry, roll.address) for roll in rolls):
            return "↻"
        return " "

    def _ink(self, entry: JournalEntry) -> str:
        if self.history.undone(entry) or entry.verb in ("undo", "redo"):
            return "muted"
        return "flag" if is_note(entry) else ""

    def _dice(self, entry: JournalEntry) -> Spans:
        """The dice of the roll that an entry is about."""
        for roll in self._readable_rolls(entry):
            if roll.address == entry.focus:
                return small_faces(roll, "chip")
        return ()


def entry_detail(entry: JournalEntry, rolls: Sequence[Roll], history: History) -> list[Par]:
    """What was done and when, and what it rolled."""
    mark = history.mark(entry, rolls)
    time = entry.at[:19].replace("T", " ")
    lines = [Par([(entry.label, "strong"), (f"  {mark}", "bad")]), par(time, "floor")]
    if entry.verb == "aside":
        lines.append(keyed(("enter", "open this run")))
    for roll in rolls[:MAX_ROLLS_SHOWN]:
        lines.append(_roll_line(roll, history.rerolled(entry, roll.address)))
    left_out = len(rolls) - MAX_ROLLS_SHOWN
    if left_out > 0:
        lines.append(par(f"… and {left_out} more rolls", "muted"))
    return lines


def _roll_line(roll: Roll, rerolled_since: bool) -> Par:
    source = roll.table or roll.notation
    if roll.how != "rolled":
        source = f"{source} {roll.how}".lstrip()
    spans = [
        (f"{roll.label}: ", "muted"),
        (f"{roll.text} ", ""),
        *small_faces(roll, "chip"),
        (source, "floor"),
    ]
    if rerolled_since:
        spans.append(("  rerolled since", "bad"))
    return Par(spans, hang=2)


class HistoryTab(Tab):
    """Every action, beside the map as it stood then. Looking and replaying change nothing."""

    DEFAULT_CSS = stylesheet_beside(__file__)
    BINDINGS = [
        key(
            "space",
            "step",
            "Step",
            "Replay one step, from the start if you are at the end",
            show=True,
        ),
        key("P", "play", "Play", "Play the evening back, or pause", show=True),
        key("plus,equals_sign", "speed(1)", "Faster", "Replay faster"),
        key("minus", "speed(-1)", "Slower", "Replay slower"),
        key("slash", "search", "Search", "Search the actions and their rolls", show=True),
        key("f", "filter", "Filter", "Show only one kind of action"),
        key("escape", "clear", "Show all", "Clear the search and the filter"),
        key(
            "R",
            "return_here",
            "Return here",
            "Go back to how things stood after this action; u undoes that",
            show=True,
        ),
        key("B", "branch", "Branch", "Start a new session from this point"),
    ]

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.listing = Listing(runner.session)
        self.map = MapView()
        self.detail = Page(classes="detail")
        self._filter = EVERYTHING
        self._search = ""
        self._length = -1
        self._pace = Pace(self, self._tick)

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(self.listing, Vertical(self.map, self.detail))

    def take_focus(self) -> None:
        self.listing.focus()

    def legend(self) -> Par:
        return self.map.legend(with_keys=True)

    def show(self, focus: str = "") -> None:
        session = self.runner.session
        selected = self.listing.entry
        length = len(session.timeline.entries)
        grown = session is not self.listing.session or length != self._length
        self._length = length
        entries = narrowed(session, self._filter, self._search)
        self.listing.show(session, entries)
        if grown or selected is None:
            self.listing.go_to(len(entries))
        else:
            index = bisect_left(entries, selected.number, key=lambda entry: entry.number)
            self.listing.go_to(index)
        self.on_cursor_lines_moved()

    def on_cursor_lines_moved(self) -> None:
        entry = self.listing.entry
        self._show_status(entry)
        with self.runner.reporting():
            if entry:
                self._show_entry(entry)
            else:
                self.map.show(NO_MAP)
                self.map.select(outlined=())
                self.detail.show(self._nothing())

    def _show_status(self, entry: JournalEntry | None) -> None:
        total = len(self.runner.session.timeline.entries)
        where = f"{entry.number:,} of {total:,}" if entry else "nothing"
        narrowing = []
        if self._filter is not EVERYTHING:
            narrowing.append(self._filter.name)
        if self._search:
            narrowing.append(f"“{self._search}”")
        spans = [(f" History  {where}  ", "title")]
        if narrowing:
            spans.append((f"{', '.join(narrowing)}  ", "flag"))
        spans.append((f"{self._pace}  ✗ undone  ↻ rerolled", "muted"))
        self.status.show(spans)

    def _show_entry(self, entry: JournalEntry) -> None:
        timeline = self.runner.session.timeline
        self.map.show(chart_at(timeline, entry) or NO_MAP)
        self.map.select(outlined=squares_of(timeline, entry))
        self.detail.show(entry_detail(entry, self.listing.rolls(entry), self.listing.history))

    def _nothing(self) -> list[Par]:
        if self.runner.session.timeline.entries:
            return [par("Nothing matches.", "muted"), keyed(("esc", "show everything"))]
        return [
            par("Everything you do will be listed here.", "muted"),
            keyed(("1", "go and roll a quest")),
        ]

    def _at_end(self) -> bool:
        return self.listing.cursor >= self.listing.count - 1

    def action_step(self) -> None:
        self.listing.go_to(0 if self._at_end() else self.listing.cursor + 1)
        self.on_cursor_lines_moved()

    def action_play(self) -> None:
        if self._at_end() and not self._pace.playing:
            self.listing.go_to(0)
        self._pace.toggle()
        self.on_cursor_lines_moved()

    def _tick(self) -> None:
        self.listing.go_to(self.listing.cursor + 1)
        if self._at_end() or not self.display:
            self._pace.stop()
        self.on_cursor_lines_moved()

    def action_speed(self, change: int) -> None:
        self._pace.change(change)
        self.on_cursor_lines_moved()

    def on_cursor_lines_chosen(self) -> None:
        entry = self.listing.entry
        if entry and entry.verb == "aside":
            self.runner.go_to("battle", f"open({entry.number})")

    @interview
    async def action_search(self) -> None:
        self._search = await self.runner.form("Search the history", {"Find": self._search}, str)
        self.show()

    @interview
    async def action_filter(self) -> None:
        choices = [MenuItem(kind, kind.name.capitalize()) for kind in FILTERS]
        self._filter = await self.runner.choose("Show", choices)
        self.show()

    def action_clear(self) -> None:
        self._pace.stop()
        self._filter = EVERYTHING
        self._search = ""
        self.show()

    def action_return_here(self) -> None:
        entry = self.listing.entry
        if entry:
            self._pace.stop()
            self.runner.commit(partial(self.runner.session.return_to, entry.number))

    @interview
    async def action_branch(self) -> None:
        entry = self.listing.entry
        if entry is None:
            return
        self._pace.stop()
        session = self.runner.session

        def branch(name: str) -> Path:
            path = locating.vacant(name)
            copying.branch(session, entry.number, path)
            return path

        about = f"A new session with actions 1 to {entry.number}. This one stays as it is."
        fields = {"Name": locating.unused(session.name).stem}
        path = await self.runner.form("Branch", fields, branch, about=about)
        session_menu.open_at(self.runner, path)
