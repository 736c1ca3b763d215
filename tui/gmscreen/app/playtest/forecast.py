"""The open quest's playtest, kept up to date in the background."""

import asyncio
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from textual.screen import Screen

from gmscreen.app.playtest.rooms import RoomRatings
from gmscreen.app.playtest.wording import estimated, headline
from gmscreen.app.tab import Tab
from gmscreen.app.widgets.spans import Spans
from gmscreen.base.errors import GmError
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import Difficulty, Results
from gmscreen.quest.playtest.setup import STYLES, Setup, Style, Tactics, estimate_of, setup_of
from gmscreen.session.playtesting import DEFAULT_RUNS, SEED

if TYPE_CHECKING:
    from gmscreen.quest.playtest.packing import Packed

Switch = Literal["loots", "clears", "ruthless", "from_start"]
_PAUSE_SECONDS = 0.12
"""Long enough for an edit to be drawn first, and for a held key to start no playtests."""


@dataclass(frozen=True)
class Switches:
    """What the GM has chosen about the bots."""

    loots: bool = False
    clears: bool = False
    ruthless: bool = False
    from_start: bool = False

    def tactics(self, style: Style) -> Tactics:
        """The same for one style."""
        return Tactics(style, self.loots, self.clears, self.ruthless)


class Prediction(NamedTuple):
    """What was played, each style's results, and what the bots left out."""

    packed: "Packed"
    results: dict[Style, Results]
    left_out: list[str]


class Forecast:
    """`outcome` is the latest, and of an earlier state while `is_stale`. `problem` says why none.

    Until there is one, `estimate` is the chance of a death by a fit that needs no kernel.
    Each of the `listeners` hears of any change to those, and `rooms_rated` of new ratings.
    In play, the whole quest is played only while a screen shows all of it: `studied_on`.
    """

    def __init__(self, tab: Tab, rooms_rated: Callable[[Collection[str]], None]) -> None:
        self.switches = Switches()
        self.rooms = RoomRatings()
        self.outcome: Prediction | None = None
        self.estimate: float | None = None
        self.problem = ""
        self.is_stale = False
        self.studied_on: Screen[None] | None = None
        self.listeners: list[Callable[[], None]] = []
        self._tunings: list[Difficulty] = []
        self.tab = tab
        self._runner = tab.runner
        self._rooms_rated = rooms_rated
        self._quest: Quest | None = None
        self._asked: tuple[Catalog, Switches, bool] | None = None

    def headline(self) -> Spans:
        """For the end of a status line, while a quest is being prepared."""
        if self._tunings:
            return self.tuning_note()
        if self._quest is None or self._quest.play.started:
            return ()
        if self.outcome:
            return headline(self.outcome.results["careful"], self.is_stale)
        if self.problem:
            return [(" No playtest  ", "muted"), ("W", "key"), (" why ", "muted")]
        if self.estimate is not None:
            return estimated(self.estimate)
        doing = "compiling the playtest" if self._runner.playtests.compiling else "playtesting"
        return [(f" {doing}… ", "muted")]

    def tuning_note(self) -> Spans:
        """The same about a tuning, while one is under way."""
        if not self._tunings:
            return ()
        first = "compiling, then " if self._runner.playtests.compiling else ""
        return [(f" {first}tuning to {self._tunings[-1]}… ", "flag")]

    @contextmanager
    def tuning_to(self, band: Difficulty) -> Iterator[None]:
        """Say for so long that the quest is being tuned."""
        self._tunings.append(band)
        self._tell()
        try:
            yield
        finally:
            self._tunings.remove(band)
            self._tell()

    def flip(self, switch: Switch) -> None:
        """Turn a switch on or off."""
        self.switches = replace(self.switches, **{switch: not getattr(self.switches, switch)})
        self.follow()

    def follow(self) -> None:
        """Begin again if the quest, or what is asked about it, has changed."""
        session = self._runner.session
        quest = session.state.quest
        if quest is None or not quest.finished or not session.game_data.loaded:
            self._take(None)
        else:
            try:
                self._follow(quest)
            except GmError as error:
                self._take(None)
                self.problem = str(error)
        self._tell()

    def _follow(self, quest: Quest) -> None:
        from gmscreen.quest.play.rounds import is_fighting

        catalog = self._runner.session.catalog
        library = self._runner.session.game_data.library
        is_whole = self.studied_on is not None or not quest.play.started
        asked = (catalog, self.switches, is_whole)
        if quest is self._quest and asked == self._asked:
            return
        self._take(quest)
        self._asked = asked
        if not is_whole:
            self.outcome = None
        setup = partial(setup_of, quest, catalog, library)
        if is_whole or not is_fighting(quest):
            self.tab.start("playtest", partial(self._play, setup, is_whole))
            return
        # Playing every room again after each blow would slow the next, for odds that nobody sees.
        hidden = [letter for letter in self.rooms.unrated() if not quest.is_revealed(letter)]
        if hidden:
            self.tab.start("playtest", partial(self._play, setup, is_whole, hidden))
        else:
            self.is_stale = False

    def _take(self, quest: Quest | None) -> None:
        self.tab.workers.cancel_group(self.tab, "playtest")
        if quest is None or self._quest is None or quest.begun != self._quest.begun:
            self.outcome = None
        self._quest = quest
        self.estimate = None
        self.problem = ""
        self.is_stale = True
        self.rooms.follow(quest)

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    async def _play(
        self, setup: Callable[..., Setup], is_whole: bool, only: Sequence[str] = ()
    ) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        if is_whole:
            self.estimate = estimate_of(setup())
            self._tell()
        await self._runner.playtests.ready()
        if is_whole:
            await self._play_quest(setup(from_start=self.switches.from_start))
        as_it_stands = setup()
        unrated = self.rooms.unrated()
        others = [letter for letter in self.rooms.rooms() if letter not in unrated]
        for letters in [only] if only else [unrated, others]:
            news = [letter for letter in letters if await self.rooms.play(as_it_stands, letter)]
            if news:
                self._rooms_rated(news)

    async def _play_quest(self, setup: Setup) -> None:
        from gmscreen.quest.playtest.omissions import left_out
        from gmscreen.quest.playtest.packing import Packed

        results = {}
        try:
            packed = await asyncio.to_thread(Packed, setup)
        except GmError as error:
            self.outcome, self.problem = None, str(error)
        else:
            for style in STYLES:
                tactics = self.switches.tactics(style)
                results[style] = await self._runner.playtests.play(
                    packed, tactics, DEFAULT_RUNS, SEED
                )
            self.outcome = Prediction(packed, results, left_out(packed))
        self.is_stale = False
        self._tell()
