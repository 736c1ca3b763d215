"""Backups in the console, and the ways on from a damaged session or a changed file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.flow import Flow, Then
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, FileChanged
from gmscreen.base.files import SESSION_SUFFIX
from gmscreen.base.words import counted, plain
from gmscreen.session.files import copying, locating, recovery
from gmscreen.session.storage import backups

Repair = Callable[[], str]
"""Rewrites a session's file, and says what it did."""

HELD = "that the console held"


def back_up(flow: Flow) -> None:
    """Take a backup now."""
    flow.say(f"Backed up to {recovery.back_up(flow.session)}")


def offer_backups(flow: Flow) -> None:
    """Offer the session's backups, newest first, and any other file."""
    path = flow.session.path

    def restore(backup: Path) -> None:
        flow.finish_work()
        _reopen(flow, recovery.restore(path, backup))

    picker = partial(FilePicker, "Restore from", SESSION_SUFFIX, Path)
    choices: list[Choice[Then]] = [
        Choice(partial(restore, backup.path), backup.taken, backups.REASONS[backup.reason])
        for backup in backups.backups_of(path)
        if backup.reason != "damaged"
    ]
    choices.append(Choice(lambda: flow.open(picker(), restore), "Another file…", key="f"))
    about = "The session as it is now becomes a backup too."
    flow.offer("Restore a backup", [choice._replace(about=about) for choice in choices])


def _reopen(flow: Flow, news: str) -> None:
    flow.switch(locating.open_session(flow.session.path, flow.session.game_data))
    flow.say(news)


def offer_ways_on(flow: Flow, trouble: Damaged | FileChanged) -> None:
    """Ask what to do about the open session's file."""
    if isinstance(trouble, FileChanged):
        title, choices = "The session's file has changed", _after_change(flow)
    else:
        title = "The session is damaged"
        choices = [
            Choice(partial(_repair, flow, repair.value), repair.text)
            for repair in repairs(trouble.path)
        ]
    about = f"{plain(str(trouble))} Nothing more is saved until you choose."
    if choices:
        flow.offer(title, [choice._replace(about=about) for choice in choices])
    else:
        flow.say(str(trouble), bad=True)


def _repair(flow: Flow, repair: Repair) -> None:
    _reopen(flow, repair())


def _after_change(flow: Flow) -> list[Choice[Then]]:
    session = flow.session
    held, actions = session.journal.held, counted(len(session.timeline.entries), "action")

    def save_as_new(name: str) -> Path:
        path = locating.vacant(name)
        copying.save_as(held, path)
        return path

    def ask_name() -> None:
        flow.form(
            "Save as a new session",
            {"Name": locating.unused(session.name).stem},
            save_as_new,
            lambda path: flow.switch(locating.open_session(path, session.game_data)),
        )

    save = partial(_repair, flow, partial(recovery.put_back, held, session.path, HELD))
    reload = partial(
        _reopen, flow, "Reloaded. What the console held is among the backups, under O."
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
