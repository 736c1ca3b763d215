"""Asking which file to open or where to save, and never over a file without asking."""

import os
from collections.abc import Callable
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import Objection
from gmscreen.session.decisions import Action


async def save_as(
    runner: ActionRunner,
    title: str,
    stem: str,
    suffix: str,
    write: Callable[[Path, bool], None],
    folder: Path = Path(),
) -> None:
    """Ask for a file, offering a name that is free. `write` is told whether it may replace one."""

    def write_if_new(path: Path) -> tuple[Path, Objection | None]:
        """This runs in the picker, which stays open if the file cannot be written."""
        try:
            write(path, False)
        except Objection as objection:
            return path, objection
        return path, None

    picker = FilePicker(title, suffix, write_if_new, _free_name(folder, stem, suffix), folder)
    path, objection = await runner.ask(picker)
    if objection:
        await runner.confirm(str(objection), "Replace it")
        write(path, True)
    runner.say(f"Saved {path.absolute()}")


def _free_name(folder: Path, stem: str, suffix: str) -> str:
    name = stem + suffix
    number = 1
    while os.path.lexists(folder / name):
        number += 1
        name = f"{stem} {number}{suffix}"
    return name


async def open_json(runner: ActionRunner, title: str, action_for: Callable[[Path], Action]) -> None:
    """Ask for a JSON file to act on. The picker stays open while the file would be refused."""
    picker = FilePicker(title, ".json", lambda path: runner.tried(action_for(path)))
    action = await runner.ask(picker)
    entry = await runner.do(action)
    runner.say(entry.label)
