import pytest

from gmscreen.app.console import TABS
from tests.app.monkey import lacking, monkey


@pytest.mark.parametrize("deep", [False, True])
async def test_nothing_crashes_on_any_tab_and_the_saved_session_is_the_live_one(deep):
    tabs = {f"{tab.title()}Tab": 20 for tab in TABS}
    assert await lacking({**tabs, "quest": 1, "dungeon": 1, "teams": 1}, 150, deep=deep) == {}


@pytest.mark.parametrize("game", ["quest", "dungeon"])
async def test_the_monkey_really_plays_and_fights(game):
    wanted = {game: 10, f"{game} blow": 2}
    assert await lacking(wanted, 75, tries=30, deep=True, tabs=[game]) == {}


async def test_nothing_crashes_the_editor():
    assert await lacking({"MapEditor": 50, "quest": 5}, 100, haunt="1fM") == {}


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
