"""What the GM stored or typed is never passed over, erased or overwritten in silence."""

import json

import pytest

from gmscreen.app import launch
from gmscreen.app.keys import action_ids
from gmscreen.app.sessions.recovery import DamagedAtStart
from gmscreen.base.errors import GmError, Missing
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.owning import shelves
from gmscreen.session.settings import Settings
from tests.helpers import console, screen


@pytest.fixture
def gone(cli):
    """A session with a backup, whose file was moved away."""
    cli("quest", "--seed", 1, "--session", "c1")
    cli("backup", "c1")
    path = locating.named("c1")
    path.unlink()
    return path


def question_at_start(monkeypatch, name, settings):
    asked = []
    monkeypatch.setattr(launch, "run_in_terminal", asked.append)
    with pytest.raises(Missing):
        launch._opened(launch._path_to_open(name, None, settings), GameData(), None, settings)
    assert [type(app) for app in asked] == [DamagedAtStart]
    return asked[0]


@pytest.mark.parametrize("command", ["quest --session c1", "dungeon --session c1", "show c1"])
def test_a_command_names_a_missing_session_and_its_backup(cli, gone, command):
    message = cli(*command.split(), fails=True)
    assert "c1 is missing" in message and "gmscreen restore" in message
    assert not gone.exists()
    cli("restore", "c1")
    cli(*command.split())


async def test_the_console_offers_a_missing_sessions_backup(monkeypatch, gone):
    question = question_at_start(monkeypatch, "c1", Settings())
    async with question.run_test() as pilot:
        assert "c1 is missing" in await screen(pilot)
        await pilot.press("enter")
    with locating.open_session(question.chosen()) as restored:
        assert restored.state.quest.begun.seed == 1


async def test_another_session_does_not_stand_in_for_the_last_one(monkeypatch, session, tmp_path):
    last = tmp_path / "unplugged" / "c1.gmscreen"
    question = question_at_start(monkeypatch, None, Settings(session=str(last)))
    async with question.run_test() as pilot:
        assert "Open evening instead" in await screen(pilot)
        await pilot.press("enter")
    assert question.chosen() == session.path
    assert not last.parent.exists()


def test_no_other_session_takes_over_a_missing_ones_backups(gone, session):
    assert locating.unused("c1").stem == "c1 (2)"
    with pytest.raises(GmError, match="missing session"):
        locating.vacant("c1")
    with pytest.raises(GmError, match="missing session"):
        locating.rename(session.path, "c1")


async def test_settings_edited_while_the_console_is_open_are_kept(session, write):
    write("home/settings.json", '{"theme": "nord"}')
    edited = {"theme": "dracula", "keys": {"reroll": "x"}, "page-host": "Þórr"}
    async with console(session, settings=Settings.load()) as pilot:
        path = write("home/settings.json", json.dumps(edited))
        for real_dice in (True, False):
            await pilot.press("D")
            saved = json.loads(path.read_text())
            assert saved == saved | edited | {"real_dice": real_dice}


@pytest.mark.parametrize("text", ['{"keys": {', "[1]"])
def test_half_edited_settings_are_left_alone(write, session, text):
    settings = Settings.load()
    path = write("home/settings.json", text)
    settings.remember(session.path)
    assert path.read_text() == text


def test_a_misspelt_setting_is_named(write, session, cli):
    write("home/settings.json", '{"page-host": "127.0.0.1"}')
    assert '"page-host" is not a setting. Did you mean page_host?' in cli(
        "serve", "evening", fails=True
    )


def test_a_misspelt_theme_or_action_is_named():
    settings = Settings(theme="nrod", keys={"rerol": "x", "reroll": "y", "find_next": "z"})
    assert settings.unknown(["nord"], action_ids(settings.keys)) == (
        'In settings.json, "nrod" is not a theme. Did you mean nord? '
        'In settings.json, "rerol" is not an action. Did you mean reroll?'
    )


@pytest.mark.parametrize("game", [0, 1])
def test_what_is_owned_keeps_changes_made_since_it_was_shown(game):
    stale = shelves()[game]
    preset = stale.presets[0]
    name = next(name for name in stale.counts if name not in preset.counts)
    other = next(iter(stale.counts.keys() - preset.counts.keys() - {name}))
    stale.toggled(preset).with_count(name, 17).kept()
    stale.with_count(other, 9).kept()
    now = shelves()[game]
    assert (now.counts[name], now.counts[other], now.ticked) == (17, 9, {preset.id})
