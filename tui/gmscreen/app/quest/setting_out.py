"""The moment before play: the way to play, how deadly the quest is, and tuning it."""

from textual.app import ComposeResult

from gmscreen.app.dialogs.menu import Menu, MenuItem
from gmscreen.app.keys import motion
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.playtest.wording import BAND_INKS, band_odds
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.shares import percent
from gmscreen.base.ways import WAYS, WayToPlay
from gmscreen.base.words import listed
from gmscreen.heroes.party import Party
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import difficulty_of

_MAKE_FAIR = MenuItem("make_fair", "Make it fair first", band_odds("fair"), "f")
_TOO_HARD = ("hard", "deadly")
_WAY_KEYS = {"reveal": "r", "score": "k"}
_PLAY = {
    way: MenuItem(f"start_in({way!r})", f"Play: {words.name}", words.about, _WAY_KEYS[way])
    for way, words in WAYS.items()
}
_CHOICES = [
    *_PLAY.values(),
    _MAKE_FAIR,
    MenuItem("tune", "Tune it to another difficulty…", key="Z"),
    MenuItem("playtest", "Show the odds", "who dies, and where", "W"),
]


class SettingOut(Menu[str]):
    """Dismissed with one of the tab's actions. The verdict may arrive while it is open.

    Until the GM moves it, the cursor is on tuning for a rolled quest that seems hard or deadly.
    One that was drawn or imported is someone's design, so there it is on playing,
    in the way that was chosen last.
    """

    BINDINGS = [motion("P", "play")]
    HINT = "enter choose · P play at once · esc cancel"
    DEFAULT_CSS = """
    SettingOut .verdict { height: auto; min-height: 3; max-height: 7; border-bottom: solid $panel; }
    """

    def __init__(self, quest: Quest, forecast: Forecast, party: Party, way: WayToPlay) -> None:
        seated = listed(hero.name for hero in party.heroes)
        heroes = MenuItem("party", "Choose the heroes", seated, "H")
        super().__init__(f"Before you play {quest.title}", [*_CHOICES, heroes])
        self._play = _PLAY[way]
        self._forecast = forecast
        self._is_rolled = bool(quest.tree.rolls)
        self._verdict = Page(classes="verdict")
        self._verdict.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.box(self.heading, self.HINT, self._verdict, self.list)

    def begin(self) -> None:
        super().begin()
        self._forecast.listeners.append(self._advise)
        self._advise()

    def on_unmount(self) -> None:
        self._forecast.listeners.remove(self._advise)

    def action_play(self) -> None:
        self.close("start")

    def _advise(self) -> None:
        verdict, needs_tuning = self._judged()
        self._verdict.show(verdict)
        if self.list.highlighted == self.start:
            advised = _MAKE_FAIR if needs_tuning and self._is_rolled else self._play
            self.start = _CHOICES.index(advised)
            self.list.highlighted = self.start

    def _judged(self) -> tuple[list[Par], bool]:
        """What to say, and whether the quest may be too hard."""
        forecast = self._forecast
        if forecast.problem:
            return [par(f"No playtest: {forecast.problem}", "flag")], False
        if forecast.outcome is None or forecast.is_stale:
            waiting = par("The playtest has not finished yet…", "muted")
            if forecast.estimate is None:
                return [waiting], False
            guess = difficulty_of(forecast.estimate)
            said = par(f"By an estimate, this quest is {guess} for this party.", BAND_INKS[guess])
            return [said, waiting], guess in _TOO_HARD
        careful = forecast.outcome.results["careful"]
        band = careful.verdict
        if band is None:
            return [par(f"No verdict. {careful.gaps.why}", "flag")], False
        death = careful.death.value
        return [
            par(f"This quest is {band} for this party.", BAND_INKS[band]),
            par(f"A hero dies in {percent(death, digits=0)} of careful plays of the whole quest."),
        ], band in _TOO_HARD
