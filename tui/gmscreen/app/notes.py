"""Writing a note."""

from functools import partial

from gmscreen.app.dialogs.editor import Editor
from gmscreen.app.flow import Flow
from gmscreen.session.actions import tray
from gmscreen.session.actions.context import Action

ABOUT = "Only you see it, unless you begin it with !"


def write_note(flow: Flow, address: str) -> None:
    """Ask for a note about the entry at an address."""

    def read(text: str) -> Action:
        shown = text.startswith("!")
        return flow.tried(
            partial(tray.note, text=text.removeprefix("!"), address=address, shown=shown)
        )

    flow.open(Editor("Note", "", read, ABOUT), flow.do)
