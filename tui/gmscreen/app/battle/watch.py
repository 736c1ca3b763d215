"""One fight, blow by blow, under everyone's Body."""

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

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
        self._battle, self._seed, self._narrator = battle, seed, Narrator(battle, seed)
        self._status, self._sides, self._blows = Bar(), (Page(), Page()), Page(classes="blows")
        self._pace = Pace(self, self._tick)
        self._begin(fight)

    def _begin(self, fight: int) -> None:
        self._fight, self._lines = fight, self._narrator.tell(fight).lines
        self._told, self.bodies = 1, [fighter.body for fighter in self._battle.fighters]

    def compose(self) -> ComposeResult:
        sides, keys = Horizontal(*self._sides), Bar()
        sides.styles.height = min(MAX_BARS, max(map(len, self._battle.teams)))
        pairs = (
            ("space", "step"),
            ("P", "play or pause"),
            ("+ -", "speed"),
            ("f", "finish"),
            ("w", "next fight"),
        )
        keys.show([(" ", ""), *keyed(*pairs, ("esc", "close")).spans])
        yield from (self._status, sides, self._blows, keys)

    def on_mount(self) -> None:
        self.action_play()

    def _tell(self, lines: int) -> None:
        for line in self._lines[self._told : self._told + lines]:
            if line.body:
                self.bodies[line.body[0]] = line.body[1]
        self._told = min(self._told + lines, len(self._lines))
        if over := self._told == len(self._lines):
            self._pace.stop()
        progress = f"seed {self._seed}  {'the fight is over' if over else self._pace}"
        self._status.show([(f" Fight {self._fight + 1:,}  ", "title"), (progress, "muted")])
        for team, side in enumerate(self._sides):
            side.show(self._bars(team), stay=True)
        told = self._lines[: self._told]
        self._blows.show(
            [
                Par(line.spans, hang=6)
                for line in (told[-KEPT_LINES:] if self._pace.playing else told)
            ]
        )
        self._blows.scroll_end(animate=False, immediate=True, force=True)

    def _bars(self, team: int) -> list[Par]:
        """The living come first when there are more than fit."""
        members, names, fighters = (
            list(self._battle.members(team)),
            self._battle.names,
            self._battle.fighters,
        )
        if len(members) > MAX_BARS:
            members.sort(key=lambda number: not self.bodies[number])
        width, lines = min(MAX_NAME, max(cell_len(names[number]) for number in members)), []
        for number in members:
            name = (
                f" {set_cell_size(names[number], width)} ",
                f"team{team + 1}" if self.bodies[number] else "fallen",
            )
            lines.append(
                Par([name, *body_bar(self.bodies[number], fighters[number].stats.body)], wrap=False)
            )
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
