"""One play of a playtest, move by move on the map."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from gmscreen.app.keys import key
from gmscreen.app.widgets.bars import KeyBar
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.map_view import MapView
from gmscreen.app.widgets.pace import Pace
from gmscreen.app.widgets.spans import Par, Span, flush_if_room, shortened
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.errors import GmError
from gmscreen.base.words import number
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.state import full_body
from gmscreen.quest.playtest.frames import Frame, Playback
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.narration import LogLine
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.results import Results

LOG_LINES = 60
NAME_WIDTH = 10
WIDE_NAME_WIDTH = 18
_BLOWS = (Event.ATTACKED, Event.USED, Event.SPRANG)

WATCH_KEYS = [
    key("space", "toggle_playing", "Play", "Play or pause", show=True),
    key("right,l", "step(1)", "Step", "One move on", show=True),
    key("left,h", "step(-1)", "Step back", "One move back"),
    key("down,j", "round(1)", "Round", "To the next round", show=True),
    key("up,k", "round(-1)", "Round back", "To the start of this round, or of the one before"),
    key("b", "blow(1)", "Blow", "To the next attack, spell or trap", show=True),
    key("B", "blow(-1)", "Blow back", "To the last attack, spell or trap"),
    key("x", "fall", "Death", "To the next death in the party"),
    key("home,g", "start", "Start", "To the start of this play"),
    key("end,G", "end", "End", "To the end of this play"),
    key("plus,equals_sign", "speed(1)", "Faster", "Play faster"),
    key("minus", "speed(-1)", "Slower", "Play slower"),
    key("n", "other(1)", "Next play", "Watch the next play", show=True),
    key("N", "other(-1)", "Last play", "Watch the play before this one"),
    key("d", "first_death", "First death", "Watch the first play in which a hero dies"),
    key("s", "first_success", "First success", "Watch the first play that is won"),
    key("p", "ask_number", "Play by number", "Watch the play with a number that you type"),
    key("question_mark,f1", "app.help", "Help", "Show the keys that work now", show=True),
    key("escape,q", "close", "Close", "Stop watching", show=True),
]


class WatchScreen(ModalScreen[None]):
    """Opens on the first play in which a hero dies, or else on play 0. `place` is a log line's."""

    BINDINGS = [*WATCH_KEYS]
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    WatchScreen {
        background: $background;
        Horizontal { height: 1fr; }
        MapView { width: 1fr; min-width: 52; }
        Vertical { width: 28; border-left: solid $panel; }
        Page { scrollbar-size-vertical: 0; }
        .figures { height: 9; }
        .log { height: 1fr; border-top: solid $panel; }
        Input { display: none; background: $panel; }
        &.-wide Vertical { width: 30%; padding-left: 1; }
        &.-tall .figures { height: 14; }
    }
    """

    def __init__(self, packed: Packed, results: Results, seed: int) -> None:
        super().__init__()
        self._packed = packed
        self._results = results
        self._seed = seed
        self.map = MapView()
        self._status = Bar()
        self._figures = Page(classes="figures")
        self._log_page = Page(classes="log")
        for pane in (self.map, self._figures, self._log_page):
            pane.can_focus = False
        prompt = f"Which play? 0 to {results.runs - 1:,}"
        self._field = Input(placeholder=prompt, compact=True)
        self._pace = Pace(self, self._tick)
        self.number = results.first_death or 0
        self.film = self._filmed()
        self.place = 0

    def _filmed(self) -> Playback:
        # Importing this loads the kernel, which importing the screen must not wait for.
        from gmscreen.quest.playtest.replay import record_play

        recording = record_play(self._packed, self._results.tactics, self._seed, self.number)
        return Playback(self._packed.setup.quest, recording)

    def compose(self) -> ComposeResult:
        yield self._status
        yield Horizontal(self.map, Vertical(self._figures, self._log_page))
        yield self._field
        yield KeyBar()

    # What is on screen

    def on_mount(self) -> None:
        self._redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def _redraw(self) -> None:
        frame = self.film.frames[self.place]
        self.map.show(self.film.chart(frame))
        self.map.select(frame.busy)
        is_wide = self._figures.size.width >= 2 * WIDE_NAME_WIDTH
        name_width = WIDE_NAME_WIDTH if is_wide else NAME_WIDTH
        self._figures.show(_figure_pars(self.film, frame, name_width), stay=True)
        told = self.film.lines[max(0, self.place - LOG_LINES) : self.place + 1]
        self._log_page.show([Par(line.spans, hang=1) for line in told], stay=True)
        self._log_page.scroll_to(y=self._log_page.count, animate=False, immediate=True, force=True)
        self._show_status(frame)

    def _show_status(self, frame: Frame) -> None:
        rounds = self.film.frames[-1].play.round
        about = f" · {self._results.tactics.style} · round {frame.play.round} of {rounds}"
        left = [(f" Play {self.number:,}", "title"), (about, "")]
        if self.number == self._results.first_death:
            left.append((" · first death", "muted"))
        self._status.show(flush_if_room(left, [(f"{self._pace} ", "muted")], self.size.width))

    # Within a play

    def _go_to(self, place: int) -> None:
        last = len(self.film.lines) - 1
        self.place = max(0, min(place, last))
        if self.place == last:
            self._pace.stop()
        self._status.flash("")
        self._redraw()

    def _tick(self) -> None:
        self._go_to(self.place + 1)

    def _seek(self, direction: int, is_wanted: Callable[[int], bool]) -> int | None:
        end = len(self.film.lines) if direction > 0 else -1
        return next(filter(is_wanted, range(self.place + direction, end, direction)), None)

    def _skip(self, direction: int, is_wanted: Callable[[LogLine], bool]) -> None:
        """Go to the nearest such line, or else as far as there is to go."""
        lines = self.film.lines
        place = self._seek(direction, lambda place: is_wanted(lines[place]))
        self._pace.stop()
        self._go_to(direction * len(lines) if place is None else place)

    def action_toggle_playing(self) -> None:
        is_over = self.place == len(self.film.lines) - 1
        self._pace.toggle()
        self._go_to(0 if is_over else self.place)

    def action_speed(self, steps: int) -> None:
        self._pace.change(steps)
        self._go_to(self.place)

    def action_step(self, direction: int) -> None:
        self._skip(direction, lambda line: True)

    def action_round(self, direction: int) -> None:
        self._skip(direction, lambda line: line.event == Event.ROUND)

    def action_blow(self, direction: int) -> None:
        self._skip(direction, lambda line: line.event in _BLOWS)

    def action_start(self) -> None:
        self._skip(-1, lambda line: False)

    def action_end(self) -> None:
        self._skip(1, lambda line: False)

    def action_fall(self) -> None:
        frames = self.film.frames
        party = [hero.id for hero in self._packed.party]

        def is_a_fall(place: int) -> bool:
            before, after = frames[place - 1], frames[place]
            left = (id for id in party if id in before.squares and id not in after.squares)
            return any(not after.bodies[id] for id in left)

        place = self._seek(1, is_a_fall)
        if place is None:
            self._status.flash("Nobody in the party dies in the rest of this play.")
        else:
            self._pace.stop()
            self._go_to(place)

    # Another play

    def _watch(self, play: int | None, otherwise: str = "") -> None:
        if play is None:
            self._status.flash(otherwise)
            return
        self.number = play
        self.film = self._filmed()
        self._go_to(0)

    def action_other(self, direction: int) -> None:
        self._watch((self.number + direction) % self._results.runs)

    def action_first_death(self) -> None:
        self._watch(self._results.first_death, "No hero dies in any of these plays.")

    def action_first_success(self) -> None:
        self._watch(self._results.first_success, "None of these plays is won.")

    def action_ask_number(self) -> None:
        self._field.value = ""
        self._field.display = True
        self.set_focus(self._field)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            play = number(event.value, "The play", 0, self._results.runs - 1)
        except GmError as error:
            self._status.flash(str(error))
            self._field.select_all()
            return
        self._put_field_away()
        self._watch(play)

    def _put_field_away(self) -> None:
        self._field.display = False
        self.set_focus(None)

    def action_close(self) -> None:
        if self._field.display:
            self._put_field_away()
        elif self.is_active:
            self.dismiss()


def _figure_pars(film: Playback, frame: Frame, name_width: int) -> list[Par]:
    """The party, then the monsters on the board, those in the thick of it first."""
    party = [id for id, one in film.figures.items() if isinstance(one, Hero) and id in frame.met]
    monsters = [id for id in frame.squares if id not in party]
    monsters.sort(key=lambda id: frame.squares[id] not in frame.busy)
    pars = []
    for id in (*party, *monsters):
        mark, body = film.marks[id], frame.bodies[id]
        state: list[Span] = body_bar(body, max(1, body, full_body(film.figures[id])))
        if id not in frame.squares:
            state = [(" home", "good")] if body else [(" dead", "bad")]
        name = f" {shortened(mark.name, name_width)}"
        pars.append(Par([(mark.glyph, mark.role), (name, ""), *state], wrap=False))
    return pars
