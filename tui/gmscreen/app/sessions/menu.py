"""New, open, rename and delete; and going back to an earlier quest or dungeon."""

from datetime import datetime
from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner, Then
from gmscreen.app.sessions import recovery
from gmscreen.base.errors import GmError
from gmscreen.session.actions import archive
from gmscreen.session.files import locating
from gmscreen.session.history.reading import adventures


def menu(runner: ActionRunner) -> None:
    """The session's commands, then the other sessions."""
    name = runner.session.name
    choices: list[Choice[Then]] = [
        Choice(partial(_new, runner), "New session…", key="n"),
        Choice(partial(earlier, runner), "Earlier quests and dungeons…", key="e"),
        Choice(partial(_rename, runner), f"Rename {name}…", key="r"),
        Choice(partial(recovery.back_up, runner), "Back up now", key="b"),
        Choice(partial(recovery.offer_backups, runner), "Restore a backup…", key="s"),
        Choice(partial(_delete, runner), "Delete a session…", key="d"),
    ]
    choices += (
        Choice(partial(open_at, runner, path), f"Open {path.stem}", _used(path))
        for path in _others(runner)
    )
    runner.offer("Sessions", choices)


def _others(runner: ActionRunner) -> list[Path]:
    return [path for path in locating.saved() if path.absolute() != runner.session.path.absolute()]


def _used(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"


def open_at(runner: ActionRunner, path: Path) -> None:
    """Switch to a session, new if need be."""
    runner.switch(locating.open_or_create(path, runner.session.game_data))


def _new(runner: ActionRunner) -> None:
    runner.form(
        "New session", {"Name": locating.unused().stem}, locating.vacant, partial(open_at, runner)
    )


def _rename(runner: ActionRunner) -> None:
    def rename(name: str) -> str:
        runner.finish_work()
        runner.session.catch_up()
        path = locating.rename(runner.session.path, name)
        open_at(runner, path)
        return f"Renamed to {path.stem}."

    runner.form("Rename session", {"Name": runner.session.name}, rename, runner.say)


def _delete(runner: ActionRunner) -> None:
    def delete(path: Path) -> None:
        if path == runner.session.path:
            open_at(runner, next(iter(_others(runner)), None) or locating.unused())
        locating.delete(path)
        runner.say(f"Deleted {path.stem}.")

    def ask(path: Path) -> None:
        runner.confirm(
            f"Delete the session {path.stem} with all its history and backups? This cannot be undone.",
            "Delete it",
            partial(delete, path),
        )

    paths = [*_others(runner), runner.session.path]
    runner.offer(
        "Delete which session?",
        [
            Choice(partial(ask, path), path.stem, "open now" if path is paths[-1] else _used(path))
            for path in paths
        ],
    )


def earlier(runner: ActionRunner) -> None:
    """Offer every quest and dungeon of the session, newest first."""
    latest = runner.state.tips.latest
    choices: list[Choice[Then]] = [
        Choice(
            partial(
                runner.do,
                partial(archive.reopen, adventure=adventure),
                then=partial(runner.go_to, adventure.topic),
            ),
            adventure.state.title,
            adventure.topic + ", open now" * (latest[adventure.topic] == adventure.latest),
        )
        for adventure in reversed(adventures(runner.session.timeline))
    ]
    if not choices:
        raise GmError("This session has no quest or dungeon yet.")
    runner.offer("Reopen", choices)
