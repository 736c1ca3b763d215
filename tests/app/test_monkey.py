import pytest

from gmscreen.app.console import TABS
from gmscreen.session.topics.registry import TOPICS
from tests.app.monkey import monkey


@pytest.mark.parametrize(("seed", "deep"), [(0, False), (2, True)])
async def test_nothing_crashes_and_the_saved_session_is_the_live_one(seed, deep):
    reached = await monkey(seed, 150, deep=deep)
    assert {f"{tab.title()}Tab" for tab in TABS} <= reached
    assert reached & set(TOPICS), "it changed nothing"


async def test_nothing_crashes_the_editor():
    assert "quest" in await monkey(1, 100, haunt="1fM")


@pytest.mark.parametrize(
    ("screen", "keys"),
    [
        ("Chronicle", "1fPCw6c"),
        ("NewTable", ("T", "up", "enter")),
        ("QuestList", "1No"),
        ("Owned", "1Y"),
    ],
)
async def test_nothing_crashes_the_screens_that_chance_seldom_finds(screen, keys):
    assert screen in await monkey(3, 30, haunt=keys)
