"""What the GM does about a room's danger."""

from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.fights.background import COMPILING
from gmscreen.app.runner import Then
from gmscreen.app.tab import Tab
from gmscreen.base.errors import GmError
from gmscreen.session.actions import party_and_teams
from gmscreen.session.danger import ASSUMPTIONS, BANDS


def send_to_team(tab: Tab, letter: str) -> None:
    """Make a room's monsters Team 2, and go there."""
    tab.runner.do(
        partial(party_and_teams.room_to_team, area=letter), then=partial(tab.runner.go_to, "teams")
    )


def reroll_toward(tab: Tab, letter: str) -> None:
    """Ask for a band, and reroll a room toward it."""

    async def reroll(band: str) -> None:
        quest = tab.runner.state.quest
        await tab.runner.fights.ready()
        if tab.screen.is_active and tab.runner.state.quest == quest:
            tab.runner.do(partial(party_and_teams.reroll_toward, letter=letter, band=band))

    def choice(band: str, low: float, high: float) -> Choice[Then]:
        aside = f"a hero dies in {low:.0%} to {high:.0%} of fights"
        return Choice(
            partial(tab.start, "balance", partial(reroll, band)),
            band.title(),
            aside,
            "",
            ASSUMPTIONS,
        )

    if tab.runner.fights.compiling:
        raise GmError(COMPILING)
    tab.runner.offer(f"Reroll room {letter} toward", [choice(band, *BANDS[band]) for band in BANDS])
