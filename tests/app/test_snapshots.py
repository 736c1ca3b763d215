"""The layout of each kind of screen. After a change that is meant, look at the pictures and run

pytest tests/app/test_snapshots.py -n0 --snapshot-update
"""

import pytest
from textual.widgets import Input

from gmscreen.app.console import Console
from gmscreen.app.widgets.lines import Bar
from gmscreen.session.actions import teams
from gmscreen.session.settings import Settings
from tests.helpers import roll_quest, settled, until

pytestmark = pytest.mark.whole_forecast

SMALL = (80, 24)
LARGE = (140, 42)
EVENING = "2027-01-08T20:15:00+00:00"

# Each scene's size, and the keys that lead to it from a finished quest.
SCENES = {
    "quest-small": (SMALL, []),
    "quest-large": (LARGE, ["home", "down", "down", "right"]),
    "playtest": (SMALL, ["W"]),
    "playing": (SMALL, ["P", "space"]),
    "players": (SMALL, ["P", "v"]),
    "dungeon": (LARGE, ["2", "space", "space"]),
    "teams": (SMALL, ["3"]),
    "checklist": (SMALL, ["3", "w", "down", "enter"]),
    "spell": (SMALL, ["3", "N", "1", *"Hex", "down"]),
    "battle": (SMALL, ["4"]),
    "form": (SMALL, ["4", "C"]),
    "history": (LARGE, ["5"]),
    "party": (SMALL, ["P", "C", "w", "escape", "down", "down", "m", "up", "up"]),
    "party-large": (LARGE, ["P", "C", "w", "escape", "p", "down", "down"]),
    "armoury": (SMALL, ["P", "C", "w", "escape", "p", "b", "down", "down"]),
    "menu": (SMALL, ["N"]),
    "help": (SMALL, ["question_mark"]),
}


def hold_still(app):
    """End whatever changes with time."""
    for screen in app.screen_stack:
        for field in screen.query(Input):
            field.cursor_blink = False
        for bar in screen.query(Bar):
            bar.flash("")
    app.clear_notifications()


@pytest.mark.parametrize("scene", SCENES)
def test_layout(scene, session, snap_compare, monkeypatch):
    size, keys = SCENES[scene]
    monkeypatch.delenv("NO_COLOR", raising=False)
    session.clock = lambda: EVENING
    session.do(lambda context: teams.set_controls(context, changes={"seed": 3}))
    roll_quest(session, seed=21)

    async def arrive(pilot):
        await until(pilot, lambda: pilot.app.runner.session.game_data.loaded)
        await settled(pilot)
        for key in keys:
            await pilot.press(key)
            await settled(pilot)
        hold_still(pilot.app)

    app = Console(session, Settings(theme="torchlight", way="score"))
    assert snap_compare(app, terminal_size=size, run_before=arrive)
