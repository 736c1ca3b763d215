"""The console and the players' window when the file, or the terminal, goes wrong."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from gmscreen.app import launch
from gmscreen.app.players.window import PlayersWindow
from gmscreen.app.sessions.recovery import DamagedAtStart
from gmscreen.base.errors import Damaged
from gmscreen.session.actions import dungeons, playing, teams, tray
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.history import runs
from gmscreen.session.settings import Settings
from gmscreen.session.storage import backups
from tests.helpers import console, fill, roll_quest, screen, settled


def length(path):
    return len(locating.open_session(Path(path)).timeline.entries)


async def copied_back(pilot, session):
    """Play on from a copy, then put that copy back."""
    await pilot.press("space")
    shutil.copyfile(session.path, "earlier.gmscreen")
    await pilot.press("space", "space")
    shutil.copyfile("earlier.gmscreen", session.path)
    await pilot.press("space")
    assert "file has changed" in await screen(pilot)
    assert length(session.path) == 1


@pytest.mark.parametrize(("key", "entries"), [("1", 4), ("2", 2)])
async def test_saving_or_reloading_after_a_copy_was_put_back(session, key, entries):
    async with console(session) as pilot:
        await copied_back(pilot, session)
        await pilot.press(key, "space")
        assert "not saving" not in await screen(pilot)
    assert length(session.path) == entries
    assert {length(backup.path) for backup in backups.backups_of(session.path)} <= {1, 3}
    assert length(backups.latest(session.path).path) == 3


async def test_the_question_comes_back_and_a_new_name_is_offered(session):
    async with console(session) as pilot:
        await copied_back(pilot, session)
        await pilot.press("escape")
        assert "not saving!" in await screen(pilot)
        await pilot.press("u", "3")
        await fill(pilot, "rescued")
        await pilot.press("space")
    assert (length(session.path), length(locating.named("rescued"))) == (1, 4)


async def test_a_deleted_file_is_noticed_without_a_key(session):
    roll_quest(session)
    async with console(session) as pilot:
        session.path.unlink()
        pilot.app.follow()
        lines = (await settled(pilot)).splitlines()
        top = next(line for line in lines if "╭" in line)
        inside = slice(top.index("╭") + 1, top.index("╮"))
        words = [word for line in lines for word in line[inside].split()]
        assert "deleted, moved or renamed" in " ".join(words)
        await pilot.press("enter")
    assert length(session.path) == 1


async def test_backing_up_and_restoring_by_keys(session):
    async with console(session) as pilot:
        await pilot.press("space", "O", "b", "space", "space", "O", "s")
        assert "you asked for it" in await screen(pilot)
        await pilot.press("1")
        assert length(session.path) == 1
        await pilot.press("O", "s", "1", "space")
    assert length(session.path) == 4


async def test_a_damaged_session_at_the_start(session):
    quests = [roll_quest(session) for _ in range(4)]
    os.truncate(session.path, session.path.stat().st_size - 9000)
    with pytest.raises(Damaged) as damage:
        locating.open_session(session.path)
    question = DamagedAtStart(damage.value, "")
    async with question.run_test() as pilot:
        assert "Keep the 3 actions" in await screen(pilot)
        await pilot.press("enter")
    assert locating.open_session(question.chosen()).state.quest == quests[2]


def spoil_events(session, topic):
    """Play a little of everything, and then make one topic's events unreadable."""
    roll_quest(session, "4")
    session.do(dungeons.new)
    session.do(partial(tray.roll, what="2d6"))
    session.do(partial(teams.muster, team=1, text="orc"))
    with closing(sqlite3.connect(session.path)) as db, db:
        db.execute("UPDATE events SET body = '{' WHERE topic = ?", (topic,))


@pytest.mark.parametrize("keys", ["v", "5g"])
@pytest.mark.parametrize("topic", ["quest", "dungeon"])
async def test_an_unreadable_event_is_offered_for_repair_when_it_is_first_read(
    session, topic, keys
):
    spoil_events(session, topic)
    backups.take(session.journal.held, session.path, "daily")
    with locating.open_session(session.path) as damaged:
        async with console(damaged) as pilot:
            await pilot.press(*keys)
            assert "The session is damaged" in await screen(pilot)


def test_unreadable_notes_are_found_before_the_console_opens(session, monkeypatch):
    spoil_events(session, "tray")
    asked = []
    monkeypatch.setattr(launch, "run_in_terminal", asked.append)
    with pytest.raises(Damaged):
        launch._opened(session.path, GameData(), None, Settings())
    assert [type(app) for app in asked] == [DamagedAtStart]


async def test_the_console_does_not_switch_to_a_session_with_unreadable_notes(session):
    spoil_events(session, "tray")
    with locating.open_or_create(locating.named("sound")) as sound:
        async with console(sound) as pilot:
            await pilot.press("O", "1")
            assert "damaged" in await screen(pilot)
            assert pilot.app.runner.session is sound


async def test_the_players_window_says_when_it_is_out_of_touch_and_finds_its_way_back(session):
    title = roll_quest(session).title
    shutil.copyfile(session.path, "earlier.gmscreen")
    session.do(playing.start)
    async with PlayersWindow(locating.open_session(session.path)).run_test() as pilot:
        session.path.unlink()
        pilot.app.follow()
        shown = await screen(pilot)
        assert "Out of touch" in shown
        assert title in shown
        shutil.copyfile("earlier.gmscreen", session.path)
        pilot.app.follow()
        shown = await screen(pilot)
        assert "has not begun" in shown
        assert "Out of touch" not in shown


@pytest.mark.parametrize("arguments", [(), ("players", "evening")])
def test_without_a_terminal_it_says_so_and_ends(session, arguments):
    command = [sys.executable, "-m", "gmscreen", *arguments]
    ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (ended.returncode, b"needs a terminal" in ended.stderr) == (1, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_closing_the_terminal_keeps_the_fights_so_far(session):
    from tests.benchmarks.terminal import Terminal

    with Terminal(sys.executable, "-m", "gmscreen", "--session", "evening") as terminal:
        terminal.until("Roll a HeroQuest")
        terminal.answers("4", "Next run")
        terminal.answers("s", r"Running.* \d+0 of 1,000")
        terminal.answers(" ", "Paused")
        terminal.hang_up()
        terminal.process.wait(30)
    session.catch_up()
    assert 0 < runs.run_at(session, runs.recorded(session)[0]).results.fights < 1000
