"""Tuning a quest to a difficulty, or a room to a danger, while the keys go on working."""

import asyncio
from collections.abc import Callable
from functools import partial

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.dialogs.reader import Reader
from gmscreen.app.kernels import COMPILING_PLAYTEST
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.playtest.wording import band_odds
from gmscreen.app.quest_ending import ask_way_on
from gmscreen.app.runner import ActionRunner
from gmscreen.app.tab import Tab
from gmscreen.app.widgets.spans import Par, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.quest.playtest.results import BANDS, Difficulty
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.session.actions import tuning
from gmscreen.session.actions.deeds import ready
from gmscreen.session.actions.tuning import Tuned
from gmscreen.session.decisions import ActionContext
from gmscreen.session.playtesting import ASSUMPTIONS, ROOM_BANDS

_POLL_SECONDS = 0.1
_ABOUT = (
    "For careful bots playing this party. Monsters are added, taken out, or made stronger or "
    "weaker. What is locked or was seen stays as it is, and u undoes it all."
)


async def ask_difficulty(runner: ActionRunner, title: str) -> Difficulty:
    """The band that the GM chooses."""
    choices = [MenuItem(band, band.title(), band_odds(band), about=_ABOUT) for band in BANDS]
    return await runner.choose(title, choices)


class Tuner:
    """Tunes in a thread, one quest at a time, and says on the forecast's lines that it does."""

    def __init__(self, forecast: Forecast) -> None:
        self._tab = forecast.tab
        self._runner = forecast.tab.runner
        self._forecast = forecast

    async def present(self, band: Difficulty | None = None) -> None:
        """Begin to tune the open quest to a difficulty, which is asked for if it is not given."""
        context = self._runner.session.context()
        setup_of(ready(context), context.catalog, context.game_data.library).gaps.refuse()
        band = band or await ask_difficulty(self._runner, "Tune this quest to")
        tune = partial(tuning.present, difficulty=band)
        self._tab.start("tuning", partial(self._tune_present, band, tune))

    async def new(self, band: Difficulty, roll: Callable[[ActionContext], Tuned]) -> None:
        """Ask how any quest in play ended, and begin to roll a whole one and tune it."""
        tune = partial(tuning.on_the_way, way=await ask_way_on(self._runner), tune=roll)
        self._tab.start("tuning", partial(self._tune_new, band, tune))

    async def _tune_present(self, band: Difficulty, tune: Callable[[ActionContext], Tuned]) -> None:
        verdict, *changes = await self._carried_out(band, tune)
        if not changes:
            self._runner.say(verdict)
            return
        lines = [Par([(line, "")], hang=2) for line in changes]
        undo = keyed(("enter", "keep it"), ("enter u", "undo it all"))
        self._runner.open(Reader("Tuned", [par(verdict, "strong"), Par(), *lines, Par(), undo]))

    async def _tune_new(self, band: Difficulty, tune: Callable[[ActionContext], Tuned]) -> None:
        verdict, *_ = await self._carried_out(band, tune)
        self._runner.say(verdict)

    async def _carried_out(
        self, band: Difficulty, tune: Callable[[ActionContext], Tuned]
    ) -> list[str]:
        """Tune the state as it is once the kernel is ready, keep that, and return the report."""
        runner = self._runner
        session = runner.session
        begun = session.state.tips.begun.get("quest")
        with self._forecast.tuning_to(band):
            await runner.playtests.ready()
            context = session.context()
            if context.state.tips.begun.get("quest") != begun:
                raise GmError(tuning.OVERTAKEN)
            tuned = await asyncio.to_thread(tune, context)
            while runner.is_asking or not self._is_in_view():
                await asyncio.sleep(_POLL_SECONDS)
        if runner.session is not session:
            raise GmError(tuning.OVERTAKEN)
        keep = partial(tuning.keep, tuned=tuned, made_from=context.state)
        if session.decide(keep).events:
            runner.do_once(keep, insist=False)
        return tuned.report

    def _is_in_view(self) -> bool:
        """Whether the GM is at the quest or its odds, where a report interrupts nothing."""
        in_front = self._tab.app.screen
        return self._tab.display and in_front in (self._tab.screen, self._forecast.studied_on)


async def reroll_toward(tab: Tab, letter: str) -> None:
    """Ask for a band, and begin the search for it."""
    if tab.runner.playtests.compiling:
        raise GmError(COMPILING_PLAYTEST)
    choices = []
    for band, least in ROOM_BANDS.items():
        aside = "costs little"
        if least.death:
            aside = f"from {least.body_share:.0%} of Body lost, or a death in {least.death:.0%}"
        choices.append(MenuItem(band, band.title(), aside, about=ASSUMPTIONS))
    band = await tab.runner.choose(f"Reroll room {letter} toward", choices)
    tab.start("balancing", partial(_search_and_keep, tab, letter, band))


async def _search_and_keep(tab: Tab, letter: str, band: Difficulty) -> None:
    runner = tab.runner
    context = runner.session.context()
    tab.status.flash(f"Rerolling room {letter} toward {band}…")
    try:
        await runner.playtests.ready()
        found = await asyncio.to_thread(tuning.search, context, letter, band)
    finally:
        tab.status.flash("")
    is_elsewhere = runner.players_looking or len(tab.app.screen_stack) > 1
    if is_elsewhere or runner.state.quest != context.state.quest:
        raise GmError(f"Room {letter} was not rerolled: you had gone on to something else.")
    runner.do_now(partial(tuning.keep_reroll, found=found))
