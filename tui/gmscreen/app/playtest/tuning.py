"""Tuning a quest, a room or its boss, while the keys go on working."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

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
from gmscreen.battle.studies import goal_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import BANDS, Difficulty
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.quest.scenario.parts import definite
from gmscreen.session.actions import bosses, tuning
from gmscreen.session.actions.deeds import ready
from gmscreen.session.actions.tuning import Tuned
from gmscreen.session.decisions import ActionContext
from gmscreen.session.line_ups import boss_in
from gmscreen.session.playtesting import ASSUMPTIONS, ROOM_BANDS

T = TypeVar("T")
_POLL_SECONDS = 0.1
_USUAL_PERCENT = 20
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


async def balance_room(tab: Tab, quest: Quest, letter: str, is_rolled: bool) -> None:
    """Ask for a band to reroll a room toward, or whether to balance its boss, and begin that."""
    if tab.runner.playtests.compiling:
        raise GmError(COMPILING_PLAYTEST)
    choices: list[MenuItem[Difficulty | Literal["boss"]]] = []
    for band, least in ROOM_BANDS.items():
        aside = "costs little"
        if least.death:
            aside = f"from {least.body_share:.0%} of Body lost, or a death in {least.death:.0%}"
        choices.append(MenuItem(band, f"Reroll it {band}", aside, about=ASSUMPTIONS))
    if boss := boss_in(quest, letter):
        about = f"Gives {definite(boss)} the stats for a chance of a death. {ASSUMPTIONS}"
        choices.append(MenuItem("boss", "Balance its boss…", boss.name, "b", about=about))
    chosen = await tab.runner.choose(f"Danger of room {letter}", choices) if is_rolled else "boss"
    if chosen == "boss":
        await balance_boss(tab, letter)
    else:
        tab.start("balancing", partial(_reroll, tab, letter, chosen))


async def balance_boss(tab: Tab, letter: str) -> None:
    """Ask for a chance of a death in a room, and begin the search for its boss's stats."""
    boss, _ = bosses.boss_room(tab.runner.session.context(), letter)
    wanted = await tab.runner.form(
        f"Balance {definite(boss)} in room {letter}",
        {"A hero dies in": str(_USUAL_PERCENT)},
        partial(goal_of, "death"),
        about=f"{ASSUMPTIONS} Only the boss's Attack, Defend and Body change, and u undoes it.",
        hints=["percent of plays"],
    )
    tab.start("balancing", partial(_balance, tab, letter, wanted.share))


async def _reroll(tab: Tab, letter: str, band: Difficulty) -> None:
    search = partial(tuning.search, letter=letter, band=band)
    doing = f"Rerolling room {letter} toward {band}…"
    found = await _searched(tab, search, doing, f"Room {letter} was not rerolled")
    tab.runner.do_now(partial(tuning.keep_reroll, found=found))


async def _balance(tab: Tab, letter: str, wanted: float) -> None:
    search = partial(bosses.balance, letter=letter, wanted=wanted)
    doing = f"Balancing the boss of room {letter}…"
    balanced = await _searched(tab, search, doing, "The boss was not balanced")
    tab.runner.start(partial(_keep, tab.runner, balanced))


async def _keep(runner: ActionRunner, balanced: bosses.Balanced) -> None:
    if balanced.boss != balanced.was:
        await runner.do(partial(bosses.keep, balanced=balanced))
    runner.say(balanced.words)


async def _searched(tab: Tab, search: Callable[[ActionContext], T], doing: str, undone: str) -> T:
    """What a search finds in a thread. Raises GmError if the GM has gone on in the meantime."""
    runner = tab.runner
    context = runner.session.context()
    tab.status.flash(doing)
    try:
        await runner.playtests.ready()
        found = await asyncio.to_thread(search, context)
    finally:
        tab.status.flash("")
    is_elsewhere = runner.players_looking or len(tab.app.screen_stack) > 1
    if is_elsewhere or runner.state.quest != context.state.quest:
        raise GmError(f"{undone}: you had gone on to something else.")
    return found
