"""Finding a table to roll, or bringing a new one."""

from functools import partial
from pathlib import Path

from textual import events

from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.base.words import plain
from gmscreen.rolling.library import Library
from gmscreen.session.actions import tray


class Pasted(str):
    """The text of a new table."""


class TableMenu(Menu[str | Path]):
    """Dismissed with a table's id, a file that is left out, or a paste."""

    PLACEHOLDER = "Type to search, or paste a table"
    JOINT = None

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.close(Pasted(event.text))


def _choices(library: Library) -> list[Choice[str | Path]]:
    choices: list[Choice[str | Path]] = [
        Choice(path, plain(path.name), "left out: enter says why") for path in library.left_out
    ]
    choices.append(Choice(Pasted(), "New table…", "paste or type one"))
    return choices + [Choice(table.id, table.name, table.id) for table in library.tables.values()]


async def roll_a_table(runner: ActionRunner) -> None:
    """Roll, in the tray, the table that the GM finds or brings."""
    library = runner.session.game_data.library
    start = len(library.left_out) + 1
    chosen = await runner.ask(TableMenu("Roll a table", _choices(library), start, search=True))
    if isinstance(chosen, Path):
        raise GmError(library.left_out[chosen])
    if isinstance(chosen, Pasted):
        await bring_table(runner, chosen)
    else:
        await runner.do(partial(tray.roll, what=chosen))


async def bring_table(runner: ActionRunner, text: str) -> None:
    """Show what is understood of a text, save it if the GM agrees, and roll its first table."""
    from gmscreen.app.tray.new_table import NewTable
    from gmscreen.session.pasted_tables import check_size

    check_size(text)
    reading = await runner.ask(NewTable(text, runner.session.game_data.library))
    await runner.do(partial(tray.roll, what=reading.tables[0].id))
