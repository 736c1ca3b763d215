"""The dialog for what the GM owns."""

from gmscreen.app.dialogs.dialog import Problem
from gmscreen.app.owning import Owned
from gmscreen.base.files import home
from gmscreen.session.owning import Preset, Shelf, shelves
from tests.helpers import burst, console, roll_quest, screen, settled


async def test_ticks_and_counts_are_saved_and_reach_the_open_quest(session):
    before = roll_quest(session, "3", seed=1)
    async with console(session) as pilot:
        await burst(pilot, "Y", "down", "down", "space")
        text = await screen(pilot)
        assert "[✓] The Frozen Horror" in text
        assert "2 Yeti" in text
        await burst(pilot, "5", "right", "1", "2", "down", "minus", "down", "plus", "down", "0")
        await pilot.press("escape")
        await settled(pilot)
        box = session.state.quest.begun.box
        names = ("Goblin", "Orc", "Abomination", "Skeleton", "Yeti")
        assert [box.count_of(name) for name in names] == [12, 7, 4, 0, 2]
        assert box == session.game_data.box
        await pilot.press("u")
        assert session.state.quest == before
        await pilot.press("N", "Y")
        assert "12 Goblin" in await screen(pilot)
        await pilot.press("escape")
        assert "New quest" in await settled(pilot)


async def test_looking_writes_nothing_and_a_broken_file_is_left_alone(session):
    path = home() / "box.toml"
    async with console(session) as pilot:
        await pilot.press("Y", "down", "right", "escape")
        assert not path.exists()
        await pilot.press("Y")
        path.write_text("board = [")
        await pilot.press("space")
        text = await screen(pilot)
        assert pilot.app.screen.query_one(Problem).display
        assert "[ ] Kellar's Keep" in text
        assert path.read_text() == "board = ["


async def test_another_games_shelf_shares_the_dialog(session):
    kept = []
    presets = (Preset("base", "The base box", {"Snotling": 12}),)
    other = Shelf("Other", presets, frozenset(), {"Snotling": 0}, kept.append)
    async with console(session) as pilot:
        await pilot.app.push_screen(Owned([*shelves(), other]))
        await pilot.press("G", "space", "right", "plus")
        assert "13 Snotling" in await screen(pilot)
    assert (kept[-1].ticked, kept[-1].counts) == ({"base"}, {"Snotling": 13})
    assert not (home() / "box.toml").exists()
