"""What the GM does about a room's danger."""

from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.fights.background import COMPILING
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.session.actions import party_and_teams
from gmscreen.session.danger import ASSUMPTIONS, BANDS


async def send_to_team(runner: ActionRunner, letter: str) -> None:
    """Make a room's monsters Team 2, and go there."""
    await runner.do(partial(party_and_teams.room_to_team, area=letter))
    runner.go_to("teams")


async def reroll_toward(runner: ActionRunner, letter: str) -> None:
    """Ask for a band, and reroll a room toward it."""
    if runner.fights.compiling:
        raise GmError(COMPILING)
    choices = []
    for band, (low, high) in BANDS.items():
        aside = f"a hero dies in {low:.0%} to {high:.0%} of fights"
        choices.append(Choice(band, band.title(), aside, about=ASSUMPTIONS))
    band = await runner.choose(f"Reroll room {letter} toward", choices)
    quest = runner.state.quest
    await runner.fights.ready()
    if runner.state.quest == quest:
        await runner.do(partial(party_and_teams.reroll_toward, letter=letter, band=band))
