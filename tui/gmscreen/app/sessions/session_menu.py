"""New, open, rename and delete; and going back to an earlier quest or dungeon."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.quest_ending import move_on
from gmscreen.app.runner import ActionRunner
from gmscreen.app.sessions import recovery
from gmscreen.app.sessions.opening import open_for_console
from gmscreen.base.errors import GmError
from gmscreen.session.actions import archive
from gmscreen.session.files import locating
from gmscreen.session.history.browsing import adventures

Command = Callable[[ActionRunner], Awaitable[None]]


async def manage_sessions(runner: ActionRunner) -> None:
    """Offer the session's commands, then the other sessions."""
    choices: list[MenuItem[Command | Path]] = [
        MenuItem(_new, "New session…", key="n"),
        MenuItem(_reopen_adventure, "Earlier quests and dungeons…", key="e"),
        MenuItem(_rename, f"Rename {runner.session.name}…", key="r"),
        MenuItem(recovery.back_up, "Back up now", key="b"),
        MenuItem(recovery.restore_backup, "Restore a backup…", key="s"),
        MenuItem(_delete, "Delete a session…", key="d"),
    ]
    for path in _others(runner):
        choices.append(MenuItem(path, f"Open {path.stem}", _last_used(path)))
    chosen = await runner.choose("Sessions", choices)
    if isinstance(chosen, Path):
        open_at(runner, chosen)
    else:
        await chosen(runner)


def _others(runner: ActionRunner) -> list[Path]:
    own = runner.session.path.absolute()
    return [path for path in locating.saved() if path.absolute() != own]


def _last_used(path: Path) -> str:
    changed = datetime.fromtimestamp(path.stat().st_mtime)
    return f"{changed:%Y-%m-%d %H:%M}"


def open_at(runner: ActionRunner, path: Path) -> None:
    """Switch to a session, new if need be."""
    runner.switch(open_for_console(path, runner.session.game_data))


async def _new(runner: ActionRunner) -> None:
    path = await runner.form("New session", {"Name": locating.unused().stem}, locating.vacant)
    open_at(runner, path)


async def _rename(runner: ActionRunner) -> None:
    def rename(name: str) -> Path:
        runner.finish_work()
        runner.session.catch_up()
        path = locating.rename(runner.session.path, name)
        open_at(runner, path)
        return path

    path = await runner.form("Rename session", {"Name": runner.session.name}, rename)
    runner.say(f"Renamed to {path.stem}.")


async def _delete(runner: ActionRunner) -> None:
    own = runner.session.path
    choices = [MenuItem(path, path.stem, _last_used(path)) for path in _others(runner)]
    choices.append(MenuItem(own, own.stem, "open now"))
    path = await runner.choose("Delete which session?", choices)
    question = f"Delete the session {path.stem} with all its history and backups?"
    await runner.confirm(f"{question} This cannot be undone.", "Delete it")
    if path == own:
        others = _others(runner)
        open_at(runner, others[0] if others else locating.unused())
    locating.delete(path)
    runner.say(f"Deleted {path.stem}.")


async def _reopen_adventure(runner: ActionRunner) -> None:
    """Offer every quest and dungeon of the session, newest first."""
    choices = []
    for adventure in reversed(adventures(runner.session.timeline)):
        aside = adventure.topic
        if runner.state.tips.latest[adventure.topic] == adventure.latest:
            aside += ", open now"
        choices.append(MenuItem(adventure, adventure.state.title, aside))
    if not choices:
        raise GmError("This session has no quest or dungeon yet.")
    adventure = await runner.choose("Reopen", choices)
    reopening = partial(archive.reopen, adventure=adventure)
    if adventure.topic == "quest" and adventure.latest != runner.state.tips.latest["quest"]:
        await move_on(runner, reopening)
    else:
        await runner.do(reopening)
    runner.go_to(adventure.topic)
