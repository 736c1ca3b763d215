"""Copying and saving results."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App

from gmscreen.app.dialogs import paths
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner
from gmscreen.base.files import write_text
from gmscreen.battle.controls import Format
from gmscreen.formats.results import SUFFIXES

Report = Callable[[Format], str]


def copy(app: App[Any], runner: ActionRunner, report: Report, form: Format) -> None:
    """Put results on the clipboard."""
    app.copy_to_clipboard(report(form))
    runner.say(f"Copied the results as {form}, if your terminal allows it.")


async def save(runner: ActionRunner, report: Report, usual: Format) -> None:
    """Ask for a format and a file, and write results there."""
    usual_first = sorted(SUFFIXES, key=lambda form: form != usual)
    form = await runner.choose("Save results as", [Choice(form, form) for form in usual_first])

    def write(path: Path, replace: bool) -> None:
        write_text(path, [report(form)], replace)

    await paths.save_as(runner, "Save results", "results", SUFFIXES[form], write)
