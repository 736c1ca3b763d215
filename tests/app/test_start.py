"""What the first frame waits for. Each module costs time, so these are kept for later."""

import subprocess
import sys
from functools import partial

import pytest

from gmscreen.session.actions import quests
from gmscreen.session.files import locating

LATER = (
    "numba",
    "numpy",
    "jinja2",
    "chardet",
    "gmscreen.app.dialogs.menu",
    "gmscreen.app.quest.fighting",
    "gmscreen.battle.results",
    "gmscreen.battle.setup",
    "gmscreen.campaign",
    "gmscreen.catalog.pack_format",
    "gmscreen.dungeon",
    "gmscreen.formats",
    "gmscreen.quest.generation.generate",
    "gmscreen.quest.play.deed_in_progress",
    "gmscreen.rolling.library",
    "gmscreen.session.actions.playing",
    "gmscreen.web",
)
UNTIL_THE_WARM_UP = """
import sys
from gmscreen.app import launch
from gmscreen.app.console import Console
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings

class Cold(Console):
    def _warm_up(self):
        self.exit(list(sys.modules))

with locating.open_session(locating.named("evening")) as session:
    print(*Cold(session, Settings.load()).run(headless=True))
"""


@pytest.mark.parametrize("quests_rolled", [0, 1])
def test_the_first_frame_imports_nothing_that_can_wait(quests_rolled):
    with locating.open_or_create(locating.named("evening"), seed=1) as session:
        for _ in range(quests_rolled):
            session.do(partial(quests.new, stride="all"))
    command = [sys.executable, "-c", UNTIL_THE_WARM_UP]
    imported = subprocess.check_output(command, text=True, timeout=60).split()
    assert "gmscreen.app.quest.tab" in imported
    assert [name for name in LATER if name in imported] == []
