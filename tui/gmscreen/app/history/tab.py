"""The History tab."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.history.listing import Listing
from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner
from gmscreen.app.sessions import menu as sessions
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.widgets.dice_faces import small_faces
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.map_view import MapView, legend_par
from gmscreen.app.widgets.pace import Pace
from gmscreen.app.widgets.spans import Par, keyed, par
from gmscreen.maps.chart import Chart
from gmscreen.session.files import copying, locating
from gmscreen.session.history.reading import History, chart_at, is_note, search, squares_of
from gmscreen.session.storage.database import Entry

MAX_ROLLS_SHOWN = 60
FILTERS: dict[str, Callable[[Entry, History], bool]] = {
    "everything": lambda entry, history: True,
    "what stands": lambda entry, history: (
        entry.verb not in ("undo", "redo") and not history.undone(entry)
    ),
    "quests": lambda entry, history: entry.topic == "quest",
    "dungeons": lambda entry, history: entry.topic == "dungeon",
    "teams and battles": lambda entry, history: entry.topic in ("teams", "battle"),
    "tray and notes": lambda entry, history: entry.topic == "tray",
    "notes": lambda entry, history: is_note(entry),
    "rerolls and edits": lambda entry, history: bool(entry.overrides),
}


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
        self.listing, self.map, self.detail = (
            Listing(runner.session),
            MapView(),
            Page(classes="detail"),
        )
        self._filter, self._search = "everything", ""
        self._length = -1
        self._pace = Pace(self, self._tick)

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(self.listing, Vertical(self.map, self.detail))

    def take_focus(self) -> None:
        self.listing.focus()

    def legend(self) -> Par:
        return legend_par(self.map.raster.chart)

    def show(self, focus: str = "") -> None:
        session, here = self.runner.session, self.listing.entry
        entries = search(session, self._search) if self._search else list(session.timeline.entries)
        grown = session is not self.listing.session or self._length != len(session.timeline.entries)
        self._length = len(session.timeline.entries)
        if self._filter != "everything":
            history = History(session.timeline)
            entries = [entry for entry in entries if FILTERS[self._filter](entry, history)]
        self.listing.show(session, entries)
        self.listing.go_to(
            len(entries)
            if grown or not here
            else bisect_left(entries, here.number, key=lambda e: e.number)
        )
        self.on_cursor_lines_moved()

    def on_cursor_lines_moved(self) -> None:
        entry, timeline = self.listing.entry, self.runner.session.timeline
        shown = [f"{self._filter}"] * (self._filter != "everything") + [f"“{self._search}”"] * bool(
            self._search
        )
        where = f"{entry.number:,} of {len(timeline.entries):,}" if entry else "nothing"
        self.status.show(
            [
                (f" History  {where}  ", "title"),
                (f"{', '.join(shown)}  " if shown else "", "flag"),
                (f"{self._pace}  ✗ undone  ↻ rerolled", "muted"),
            ]
        )
        with self.runner.reporting():
            self.map.show((chart_at(timeline, entry) if entry else None) or Chart((), {}, {}))
            self.map.select(outlined=squares_of(timeline, entry) if entry else ())
            self.detail.show(self._detail(entry) if entry else self._nothing())

    def _nothing(self) -> list[Par]:
        if self.runner.session.timeline.entries:
            return [par("Nothing matches.", "muted"), keyed(("esc", "show everything"))]
        return [
            par("Everything you do will be listed here.", "muted"),
            keyed(("1", "go and roll a quest")),
        ]

    def _detail(self, entry: Entry) -> list[Par]:
        rolls, history = self.listing.rolls(entry), self.listing.history
        lines = [
            Par([(entry.label, "strong"), (f"  {history.mark(entry, rolls)}", "bad")]),
            par(entry.at[:19].replace("T", " "), "floor"),
            *([keyed(("enter", "open this run"))] if entry.verb == "aside" else []),
        ]
        for roll in rolls[:MAX_ROLLS_SHOWN]:
            since = "  rerolled since" * history.rerolled(entry, roll.address)
            source = " ".join(
                filter(None, (roll.table or roll.notation, roll.how * (roll.how != "rolled")))
            )
            lines.append(
                Par(
                    [
                        (f"{roll.label}: ", "muted"),
                        (f"{roll.text} ", ""),
                        *small_faces(roll, "chip"),
                        (source, "floor"),
                        (since, "bad"),
                    ],
                    hang=2,
                )
            )
        more = len(rolls) - MAX_ROLLS_SHOWN
        return lines + ([par(f"… and {more} more rolls", "muted")] if more > 0 else [])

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
        if (entry := self.listing.entry) and entry.verb == "aside":
            self.runner.go_to("battle", f"open({entry.number})")

    def _narrow(self, filter: str, search: str) -> None:
        self._filter, self._search = filter, search
        self.show()

    def action_search(self) -> None:
        self.runner.form(
            "Search the history", {"Find": self._search}, str, partial(self._narrow, self._filter)
        )

    def action_filter(self) -> None:
        self.runner.offer(
            "Show",
            [
                Choice(partial(self._narrow, name, self._search), name.capitalize())
                for name in FILTERS
            ],
        )

    def action_clear(self) -> None:
        self._pace.stop()
        self._narrow("everything", "")

    def action_return_here(self) -> None:
        if entry := self.listing.entry:
            self._pace.stop()
            self.runner.commit(partial(self.runner.session.return_to, entry.number))

    def action_branch(self) -> None:
        def branch(number: int, name: str) -> Path:
            copying.branch(self.runner.session, number, path := locating.vacant(name))
            return path

        if entry := self.listing.entry:
            self._pace.stop()
            about = f"A new session with actions 1 to {entry.number}. This one stays as it is."
            fields = {"Name": locating.unused(self.runner.session.name).stem}
            self.runner.form(
                "Branch",
                fields,
                partial(branch, entry.number),
                partial(sessions.open_at, self.runner),
                about=about,
            )
