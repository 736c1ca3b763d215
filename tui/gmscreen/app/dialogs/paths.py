"""Asking which file to open or where to save, and never over a file without asking."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner, Then
from gmscreen.base.errors import Objection
from gmscreen.session.actions.context import Action

_EXPORTS = (
    ("html", False, "Printable page", "map, briefing, room key and log"),
    ("html", True, "Players' printable page", "no spoilers"),
    ("md", False, "Markdown log", ""),
    ("md", True, "Players' Markdown recap", "no spoilers"),
    ("jsonl", False, "JSON Lines", "the whole session, to import"),
    ("heroscribe", False, "HeroScribe XML", "the open quest"),
)


def save_as(
    runner: ActionRunner, title: str, stem: str, suffix: str, write: Callable[[Path, bool], None]
) -> None:
    """Ask for a file, offering a name that is free. `write` is told whether it may replace one."""

    def save(path: Path, replace: bool) -> None:
        write(path, replace)
        runner.say(f"Saved {path.absolute()}")

    def read(path: Path) -> Then:
        try:
            save(path, replace=False)
        except Objection as objection:
            return partial(
                runner.confirm, str(objection), "Replace it", partial(save, path, replace=True)
            )
        return object

    names = (f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    free = next(name for name in names if not Path(name).exists())
    runner.open(FilePicker(title, suffix, read, free), lambda then: then())


def open_json(runner: ActionRunner, title: str, action_for: Callable[[Path], Action]) -> None:
    """Ask for a JSON file to act on. The picker stays open while the file would be refused."""

    def do(action: Action) -> None:
        runner.do(action, then=lambda: runner.say(runner.session.timeline.entries[-1].label))

    runner.open(FilePicker(title, ".json", lambda path: runner.tried(action_for(path))), do)


def export(runner: ActionRunner) -> None:
    """Offer the export formats."""
    from gmscreen.formats.exporting import SUFFIXES, export_to

    def ask(form: str, players: bool, title: str) -> None:
        def write(path: Path, replace: bool) -> None:
            export_to(path, runner.session, form, players, replace)

        save_as(runner, title, runner.session.name + " recap" * players, SUFFIXES[form], write)

    runner.offer(
        "Export",
        [
            Choice(partial(ask, form, players, name), name, about)
            for form, players, name, about in _EXPORTS
        ],
    )
