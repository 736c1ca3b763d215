"""Backups in the console, and the ways on from a damaged session or a changed file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.runner import ActionRunner, Then
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, FileChanged
from gmscreen.base.files import SESSION_SUFFIX
from gmscreen.base.words import counted, plain
from gmscreen.session.files import copying, locating, recovery
from gmscreen.session.storage import backups

Repair = Callable[[], str]
"""Rewrites a session's file, and says what it did."""

HELD = "that the console held"


def back_up(runner: ActionRunner) -> None:
    """Take a backup now."""
    runner.say(f"Backed up to {recovery.back_up(runner.session)}")


def offer_backups(runner: ActionRunner) -> None:
    """Offer the session's backups, newest first, and any other file."""
    path = runner.session.path

    def restore(backup: Path) -> None:
        runner.finish_work()
        _reopen(runner, recovery.restore(path, backup))

    picker = partial(FilePicker, "Restore from", SESSION_SUFFIX, Path)
    choices: list[Choice[Then]] = [
        Choice(partial(restore, backup.path), backup.taken, backups.REASONS[backup.reason])
        for backup in backups.backups_of(path)
        if backup.reason != "damaged"
    ]
    choices.append(Choice(lambda: runner.open(picker(), restore), "Another file…", key="f"))
    about = "The session as it is now becomes a backup too."
    runner.offer("Restore a backup", [choice._replace(about=about) for choice in choices])


def _reopen(runner: ActionRunner, news: str) -> None:
    runner.switch(locating.open_session(runner.session.path, runner.session.game_data))
    runner.say(news)


def offer_ways_on(runner: ActionRunner, trouble: Damaged | FileChanged) -> None:
    """Ask what to do about the open session's file."""
    if isinstance(trouble, FileChanged):
        title, choices = "The session's file has changed", _after_change(runner)
    else:
        title = "The session is damaged"
        choices = [
            Choice(partial(_repair, runner, repair.value), repair.text)
            for repair in repairs(trouble.path)
        ]
    about = f"{plain(str(trouble))} Nothing more is saved until you choose."
    if choices:
        runner.offer(title, [choice._replace(about=about) for choice in choices])
    else:
        runner.say(str(trouble), bad=True)


def _repair(runner: ActionRunner, repair: Repair) -> None:
    _reopen(runner, repair())


def _after_change(runner: ActionRunner) -> list[Choice[Then]]:
    session = runner.session
    held, actions = session.journal.held, counted(len(session.timeline.entries), "action")

    def save_as_new(name: str) -> Path:
        path = locating.vacant(name)
        copying.save_as(held, path)
        return path

    def ask_name() -> None:
        runner.form(
            "Save as a new session",
            {"Name": locating.unused(session.name).stem},
            save_as_new,
            lambda path: runner.switch(locating.open_session(path, session.game_data)),
        )

    save = partial(_repair, runner, partial(recovery.put_back, held, session.path, HELD))
    reload = partial(
        _reopen, runner, "Reloaded. What the console held is among the backups, under O."
    )
    choices: list[Choice[Then]] = [Choice(save, f"Save the console's {actions} there")]
    if session.path.exists():
        choices[0] = choices[0]._replace(aside="the file becomes a backup")
        choices.append(Choice(reload, "Reload the file", "these become a backup"))
    return [*choices, Choice(ask_name, "Save them as a new session…")]


def repairs(path: Path) -> list[Choice[Repair]]:
    """What can be done for a damaged session. Each keeps the damaged file among its backups."""
    choices: list[Choice[Repair]] = []
    backup = backups.latest(path)
    if backup:
        restore = partial(recovery.restore, path, backup.path)
        choices.append(Choice(restore, f"Go back to the backup of {backup.taken}"))
    readable = recovery.readable_actions(path)
    if readable:
        keep = f"Keep the {counted(readable, 'action')} that can still be read"
        choices.append(Choice(partial(recovery.salvage, path), keep))
    return choices


class DamagedAtStart(Shell):
    """Shown in the console's place. Afterwards, `chosen` gives the session to open, if any."""

    def __init__(self, damage: Damaged, theme: str) -> None:
        super().__init__(theme)
        self._damage = damage
        self.chosen: Callable[[], Path] | None = None

    def on_mount(self) -> None:
        path = self._damage.path

        def repaired(repair: Repair) -> Path:
            repair()
            return path

        about = f"{plain(str(self._damage))} The damaged file is kept, whichever you choose."
        choices: list[Choice[Callable[[], Path]]] = [
            Choice(partial(repaired, repair.value), repair.text, about=about)
            for repair in repairs(path)
        ]
        choices.append(Choice(locating.unused, "Leave it, and start a new session", about=about))
        self.push_screen(Menu("The session is damaged", choices), self._answered)

    def _answered(self, chosen: Callable[[], Path] | None) -> None:
        self.chosen = chosen
        self.exit()
