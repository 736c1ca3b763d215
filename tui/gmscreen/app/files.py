"""Asking where to save, and never over a file without asking."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.flow import Flow, Then
from gmscreen.base.errors import GmError, Objection
from gmscreen.base.files import typed_path

_EXPORTS = (
    ("html", False, "Printable page", "map, briefing, room key and log"),
    ("html", True, "Printable page for the players", "no spoilers"),
    ("md", False, "Markdown log", ""),
    ("md", True, "Markdown recap for the players", "no spoilers"),
    ("jsonl", False, "JSON Lines", "the whole session, for gmscreen import"),
    ("heroscribe", False, "HeroScribe XML", "the open quest"),
)


def save_as(flow: Flow, title: str, stem: str, suffix: str, write: Callable[[Path, bool], None]) -> None:
    """Ask for a file, offering a name that is free. `write` is told whether it may replace one."""

    def save(path: Path, replace: bool) -> None:
        write(path, replace)
        flow.say(f"Saved {path.absolute()}")

    def read(text: str) -> Then:
        if not text:
            raise GmError("Give the file a name.")
        path = typed_path(text)
        try:
            save(path, replace=False)
        except Objection as objection:
            return partial(flow.confirm, str(objection), "Replace it", partial(save, path, replace=True))
        return object

    names = (f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    free = next(name for name in names if not Path(name).exists())
    flow.form(title, {"File": free}, read, lambda then: then(), about=f"In {Path.cwd()}, unless you give a folder.")


def export(flow: Flow) -> None:
    """Offer the export formats."""
    from gmscreen.export.formats import SUFFIXES, export_to

    def ask(form: str, players: bool, title: str) -> None:
        def write(path: Path, replace: bool) -> None:
            export_to(path, flow.session, form, players, replace)

        save_as(flow, title, flow.session.name + " recap" * players, SUFFIXES[form], write)

    flow.offer(
        "Export", [Choice(partial(ask, form, players, name), name, about) for form, players, name, about in _EXPORTS]
    )
