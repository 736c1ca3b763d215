"""One fight, blow by blow, under everyone's Body."""

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from gmscreen.app.battle.log import HANG
from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.pace import Pace
from gmscreen.app.widgets.spans import Par, keyed
from gmscreen.app.widgets.standings import body_bar
from gmscreen.battle.narration import Narrator
from gmscreen.battle.setup import Battle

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
