"""Backups in the console, and the ways on from a damaged session or a changed file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Menu, MenuItem
from gmscreen.app.runner import ActionRunner
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, FileChanged, Missing
from gmscreen.base.files import SESSION_SUFFIX
from gmscreen.base.words import counted, plain
from gmscreen.session.files import copying, locating
from gmscreen.session.storage import backups

T = TypeVar("T")
Repair = Callable[[], str]
"""Rewrites a session's file, and says what it did."""

HELD = "that the console held"

MAX_OTHERS = 5


def _explained(choices: Sequence[MenuItem[T]], about: str) -> list[MenuItem[T]]:
    return [choice._replace(about=about) for choice in choices]


def _reopen(runner: ActionRunner, news: str) -> None:
    runner.switch(locating.open_session(runner.session.path, runner.session.game_data))
    runner.say(news)


async def back_up(runner: ActionRunner) -> None:
    """Take a backup now."""
    runner.say(f"Backed up to {copying.back_up(runner.session)}")


async def restore_backup(runner: ActionRunner) -> None:
    """Offer the session's backups, newest first, and any other file."""
    path = runner.session.path
    choices: list[MenuItem[Path | Literal["browse"]]] = [
        MenuItem(backup.path, backup.taken, backups.REASONS[backup.reason])
        for backup in backups.backups_of(path)
        if backup.reason != "damaged"
    ]
    choices.append(MenuItem("browse", "Another file…", key="f"))
    about = "The session as it is now becomes a backup too."
    chosen = await runner.choose("Restore a backup", _explained(choices, about))
    if isinstance(chosen, Path):
        backup = chosen
    else:
        backup = await runner.ask(FilePicker("Restore from", SESSION_SUFFIX, Path))
    runner.finish_work()
    _reopen(runner, copying.restore(path, backup))


async def recover(runner: ActionRunner, trouble: Damaged | FileChanged) -> None:
    """Ask what to do about the open session's file."""
    about = f"{plain(str(trouble))} Nothing more is saved until you choose."
    if isinstance(trouble, FileChanged):
        await _recover_from_change(runner, about)
        return
    choices = repairs(trouble.path)
    if not choices:
        runner.say(str(trouble), bad=True)
        return
    repair = await runner.choose("The session is damaged", _explained(choices, about))
    _reopen(runner, repair())


async def _recover_from_change(runner: ActionRunner, about: str) -> None:
    session = runner.session
    actions = counted(len(session.timeline.entries), "action")
    save = f"Save the console's {actions} there"
    if session.path.exists():
        choices = [
            MenuItem("save", save, "the file becomes a backup"),
            MenuItem("reload", "Reload the file", "these become a backup"),
        ]
    else:
        choices = [MenuItem("save", save)]
    choices.append(MenuItem("save_as", "Save them as a new session…"))
    way = await runner.choose("The session's file has changed", _explained(choices, about))
    if way == "save":
        _reopen(runner, copying.put_back(session.journal.held, session.path, HELD))
    elif way == "reload":
        _reopen(runner, "Reloaded. What the console held is among the backups, under O.")
    else:
        await _save_as_new_session(runner)


async def _save_as_new_session(runner: ActionRunner) -> None:
    session = runner.session

    def save(name: str) -> Path:
        path = locating.vacant(name)
        copying.save_as(session.journal.held, path)
        return path

    fields = {"Name": locating.unused(session.name).stem}
    path = await runner.form("Save as a new session", fields, save)
    runner.switch(locating.open_session(path, session.game_data))


def repairs(path: Path) -> list[MenuItem[Repair]]:
    """What can be done for a damaged session. Each keeps the damaged file among its backups."""
    choices: list[MenuItem[Repair]] = []
    backup = backups.latest(path)
    if backup:
        restore = partial(copying.restore, path, backup.path)
        choices.append(MenuItem(restore, f"Go back to the backup of {backup.taken}"))
    readable = copying.readable_actions(path)
    if readable:
        keep = f"Keep the {counted(readable, 'action')} that can still be read"
        choices.append(MenuItem(partial(copying.salvage, path), keep))
    return choices


class DamagedAtStart(Shell):
    """Afterwards, `chosen` gives the session to open, if any."""

    def __init__(self, damage: Damaged, theme: str) -> None:
        super().__init__(theme)
        self._damage = damage
        self.chosen: Callable[[], Path] | None = None

    def on_mount(self) -> None:
        self.interviews.start(self._ask)

    async def _ask(self) -> None:
        is_missing = isinstance(self._damage, Missing)
        about = plain(str(self._damage))
        if not is_missing:
            about += " The damaged file is kept, whichever you choose."
        choices: list[MenuItem[Callable[[], Path]]] = [
            MenuItem(partial(self._repaired, repair.value), repair.text, about=about)
            for repair in repairs(self._damage.path)
        ]
        if is_missing:
            choices += [
                MenuItem(partial(Path, other), f"Open {plain(other.stem)} instead", about=about)
                for other in locating.saved()[:MAX_OTHERS]
            ]
        choices.append(MenuItem(locating.unused, "Leave it, and start a new session", about=about))
        title = "The session is missing" if is_missing else "The session is damaged"
        try:
            self.chosen = await self.interviews.ask(Menu(title, choices))
        finally:
            self.exit()

    def _repaired(self, repair: Repair) -> Path:
        repair()
        return self._damage.path
