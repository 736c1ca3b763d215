"""New, open, rename and delete; and going back to an earlier quest or dungeon."""

from datetime import datetime
from functools import partial
from pathlib import Path

from gmscreen.app import recovery
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.flow import Flow, Then
from gmscreen.base.errors import GmError
from gmscreen.session.actions import archive
from gmscreen.session.files import locating
from gmscreen.session.history.reading import adventures


def menu(flow: Flow) -> None:
    """The session's commands, then the other sessions."""
    name = flow.session.name
    choices: list[Choice[Then]] = [
        Choice(partial(_new, flow), "New session…", key="n"),
        Choice(partial(earlier, flow), "Earlier quests and dungeons…", key="e"),
        Choice(partial(_rename, flow), f"Rename {name}…", key="r"),
        Choice(partial(recovery.back_up, flow), "Back up now", key="b"),
        Choice(partial(recovery.offer_backups, flow), "Restore a backup…", key="s"),
        Choice(partial(_delete, flow), "Delete a session…", key="d"),
    ]
    choices += (
        Choice(partial(open_at, flow, path), f"Open {path.stem}", _used(path))
        for path in _others(flow)
    )
    flow.offer("Sessions", choices)


def _others(flow: Flow) -> list[Path]:
    return [path for path in locating.saved() if path.absolute() != flow.session.path.absolute()]


def _used(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"


def open_at(flow: Flow, path: Path) -> None:
    """Switch to a session, new if need be."""
    flow.switch(locating.open_or_create(path, flow.session.game_data))


def _new(flow: Flow) -> None:
    flow.form(
        "New session", {"Name": locating.unused().stem}, locating.vacant, partial(open_at, flow)
    )


def _rename(flow: Flow) -> None:
    def rename(name: str) -> str:
        flow.finish_work()
        flow.session.catch_up()
        path = locating.rename(flow.session.path, name)
        open_at(flow, path)
        return f"Renamed to {path.stem}."

    flow.form("Rename session", {"Name": flow.session.name}, rename, flow.say)


def _delete(flow: Flow) -> None:
    def delete(path: Path) -> None:
        if path == flow.session.path:
            open_at(flow, next(iter(_others(flow)), None) or locating.unused())
        locating.delete(path)
        flow.say(f"Deleted {path.stem}.")

    def ask(path: Path) -> None:
        flow.confirm(
            f"Delete the session {path.stem} with all its history and backups? This cannot be undone.",
            "Delete it",
            partial(delete, path),
        )

    paths = [*_others(flow), flow.session.path]
    flow.offer(
        "Delete which session?",
        [
            Choice(partial(ask, path), path.stem, "open now" if path is paths[-1] else _used(path))
            for path in paths
        ],
    )


def earlier(flow: Flow) -> None:
    """Offer every quest and dungeon of the session, newest first."""
    latest = flow.state.tips.latest
    choices: list[Choice[Then]] = [
        Choice(
            partial(
                flow.do,
                partial(archive.reopen, adventure=adventure),
                then=partial(flow.go_to, adventure.topic),
            ),
            adventure.state.title,
            adventure.topic + ", open now" * (latest[adventure.topic] == adventure.latest),
        )
        for adventure in reversed(adventures(flow.session.timeline))
    ]
    if not choices:
        raise GmError("This session has no quest or dungeon yet.")
    flow.offer("Reopen", choices)
