"""Writing a note."""

from functools import partial

from gmscreen.app.dialogs.editor import Editor
from gmscreen.app.runner import ActionRunner
from gmscreen.session.actions import tray
from gmscreen.session.actions.context import Action

ABOUT = "Only you see it, unless you begin it with !"


def write_note(runner: ActionRunner, address: str) -> None:
    """Ask for a note about the entry at an address."""

    def read(text: str) -> Action:
        shown = text.startswith("!")
        return runner.tried(
            partial(tray.note, text=text.removeprefix("!"), address=address, shown=shown)
        )

    runner.open(Editor("Note", "", read, ABOUT), runner.do)
