"""Rerolling a room toward a danger, while the keys go on working."""

import asyncio
from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.playtest.background import COMPILING
from gmscreen.app.tab import Tab
from gmscreen.base.errors import GmError
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.session.actions import balancing
from gmscreen.session.room_danger import ASSUMPTIONS, ROOM_BANDS


async def reroll_toward(tab: Tab, letter: str) -> None:
    """Ask for a band, and begin the search for it."""
    if tab.runner.playtests.compiling:
        raise GmError(COMPILING)
    choices = []
    for band, least in ROOM_BANDS.items():
        aside = "costs little"
        if least.death:
            aside = f"from {least.body_share:.0%} of Body lost, or a death in {least.death:.0%}"
        choices.append(Choice(band, band.title(), aside, about=ASSUMPTIONS))
    band = await tab.runner.choose(f"Reroll room {letter} toward", choices)
    tab.start("balancing", partial(_search_and_keep, tab, letter, band))


async def _search_and_keep(tab: Tab, letter: str, band: Difficulty) -> None:
    runner = tab.runner
    context = runner.session.context()
    tab.status.flash(f"Rerolling room {letter} toward {band}…")
    try:
        await runner.playtests.ready()
        found = await asyncio.to_thread(balancing.search, context, letter, band)
    finally:
        tab.status.flash("")
    is_elsewhere = runner.players_looking or len(tab.app.screen_stack) > 1
    if is_elsewhere or runner.state.quest != context.state.quest:
        raise GmError(f"Room {letter} was not rerolled: you had gone on to something else.")
    runner.do_now(partial(balancing.keep, found=found))
