"""`gmscreen show`."""

import click

from gmscreen.cli import options
from gmscreen.export.document import as_text
from gmscreen.export.quest_sheet import quest_sheet
from gmscreen.export.records import quest_record
from gmscreen.session import shelf


@click.command("show")
@options.session
@options.formats()
def show_command(session: str, form: str) -> None:
    """Print a session's quest."""
    with shelf.open_session(shelf.locate(session), read_only=True) as opened:
        quest = opened.state.quest
        if form == "json":
            options.echo_json({"quest": quest and quest_record(quest), "dungeon": None})
        else:
            click.echo(as_text(quest_sheet(quest)) if quest else "Nothing has been rolled in this session.")
