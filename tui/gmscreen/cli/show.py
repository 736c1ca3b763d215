"""`gmscreen show` and `gmscreen players`."""

import click

from gmscreen.cli import options
from gmscreen.export.document import as_text
from gmscreen.export.dungeon_sheet import dungeon_sheet
from gmscreen.export.quest_sheet import quest_sheet
from gmscreen.export.recap import recap, view_record
from gmscreen.export.records import state_record
from gmscreen.session import shelf
from gmscreen.session.players import players_view


@click.command("show")
@options.session
@click.option("--at", type=int, metavar="N", help="As it stood after action N of the history.")
@options.players
@options.formats()
def show_command(session: str, at: int | None, players: bool, form: str) -> None:
    """Print a session's open quest and dungeon."""
    with shelf.open_session(shelf.locate(session)) as opened:
        state = opened.timeline.state(at)
        if players:
            view = players_view(state)
            record, blocks = view_record(view), list(recap(list(view.scenes.values()), view.shown))
        else:
            record = state_record(state)
            blocks = [
                *(quest_sheet(state.quest) if state.quest else ()),
                *(dungeon_sheet(state.dungeon) if state.dungeon else ()),
            ]
    if form == "json":
        click.echo(options.as_json(record))
    else:
        click.echo(as_text(blocks) or "Nothing has been rolled in this session.")


@click.command("players")
@options.session
@click.pass_obj
def players_command(screens: options.Screens, session: str) -> None:
    """Show the players' screen, read-only, following the GM's console."""
    screens.players(session)
