"""Writing a note."""

from functools import partial

from gmscreen.app.dialogs.editor import Editor
from gmscreen.app.runner import ActionRunner
from gmscreen.session.actions import tray
from gmscreen.session.decisions import Action

ABOUT = "Only you see it, unless you begin it with !"


async def write_note(runner: ActionRunner, address: str) -> None:
    """Ask for a note about the entry at an address."""

    def read(text: str) -> Action:
        shown = text.startswith("!")
        note = partial(tray.note, text=text.removeprefix("!"), address=address, shown=shown)
        return runner.tried(note)

    action = await runner.ask(Editor("Note", "", read, ABOUT))
    await runner.do(action)
