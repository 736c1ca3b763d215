"""The list of the user's quests, and exporting to it."""

from contextlib import asynccontextmanager

import pytest

from gmscreen.app.quests_folder import open_quest
from gmscreen.session.actions.camp import chronicle_of
from tests.formats.quest_files import CELLAR
from tests.helpers import SIZES, console, fill, roll_quest, screen


@asynccontextmanager
async def listing(session, size=SIZES[0]):
    async with console(session, size) as pilot:
        runner = pilot.app.runner
        runner.start(lambda: open_quest(runner))
        await pilot.pause()
        yield pilot


@pytest.mark.parametrize("size", SIZES)
async def test_a_broken_file_shows_its_fault_and_the_next_one_starts(size, session, write):
    write("home/quests/broken.toml", CELLAR.replace("[6, 2]", "[66, 2]"))
    write("home/quests/cellar.toml", CELLAR.replace("The Cellar", "[b]Cellar[/"))
    async with listing(session, size) as pilot:
        await pilot.press("enter")
        assert "broken.toml: monster 1: at: is off" in await screen(pilot)
        assert session.state.quest is None
        await pilot.press("down")
        shown = await screen(pilot)
        assert "[b]Cellar[/" in shown
        assert "2 rooms, 2 monsters, 1 trap" in shown
        assert "≡" in shown
        await pilot.press("enter")
    assert session.state.quest.title == "[b]Cellar[/"
    assert len(session.timeline.entries) == 1


async def test_an_empty_folder_explains_itself_and_leads_elsewhere(session, write):
    write("cellar.toml", CELLAR)
    async with listing(session) as pilot:
        assert "Your quests folder is empty" in await screen(pilot)
        await pilot.press("enter")
        await fill(pilot, "cellar.toml")
    assert session.state.quest.title == "The Cellar"


async def test_a_path_can_be_typed_into_the_list(session, write):
    path = write("elsewhere/cellar.toml", CELLAR)
    async with listing(session) as pilot:
        await fill(pilot, str(path))
    assert session.state.quest.title == "The Cellar"


async def test_a_quest_is_exported_to_the_folder(session, home, cli):
    roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("X", "8", "enter")
    (path,) = (home / "quests").iterdir()
    assert session.state.quest.title in cli("import", path, "--session", "new")


async def test_a_file_opened_in_mid_play_first_ends_the_quest_in_the_same_step(session, write):
    write("home/quests/cellar.toml", CELLAR)
    roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("P", "space")
        in_play = session.state
        await pilot.press("N", "o", "enter")
        assert "First, how did" in await screen(pilot)
        await pilot.press("escape")
        assert session.state == in_play
        await pilot.press("N", "o", "enter", "l")
        assert session.state.quest.title == "The Cellar"
        assert [chapter.ending for chapter in chronicle_of(session.state)] == ["lost"]
        await pilot.press("u")
        assert session.state.quest == in_play.quest
        assert not chronicle_of(session.state)


@pytest.mark.parametrize("in_the_folder", [True, False])
async def test_a_file_of_several_boards_asks_which(session, write, in_the_folder):
    boards = (
        f'<board><object id="{monster}" left="2" top="2" rotation="downward"/></board>'
        for monster in ("Orc", "Mummy")
    )
    write(
        "home/quests/two.xml" if in_the_folder else "two.xml", f"<quest>{''.join(boards)}</quest>"
    )
    async with listing(session) as pilot:
        await pilot.press("enter")
        if not in_the_folder:
            await fill(pilot, "two.xml")
        assert "Board 2" in await screen(pilot)
        await pilot.press("down", "enter")
    assert [piece.name for piece in session.state.quest.scenario.of_kind("monster")] == ["Mummy"]


async def test_the_start_of_a_path_is_carried_to_the_file_picker(session, write):
    path = write("far/away/cellar.toml", CELLAR)
    async with listing(session) as pilot:
        await fill(pilot, str(path.with_name("ce")))
        assert "cellar.toml" in await screen(pilot)
        await pilot.press("l", "enter")
    assert session.state.quest.title == "The Cellar"
