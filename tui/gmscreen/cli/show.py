"""`gmscreen show` and `gmscreen players`."""

import click

from gmscreen.cli import options
from gmscreen.formats.state_record import state_record
from gmscreen.formats.text import as_text
from gmscreen.maps.document import Block
from gmscreen.session.files import locating
from gmscreen.session.topics.games import GAMES, game_named


@click.command("show")
@options.session
@click.option("--at", type=int, metavar="N", help="As it stood after action N of the history.")
@options.players
@options.formats()
def show_command(session: str, at: int | None, players: bool, form: str) -> None:
    """Print a session's open quest and dungeon."""
    with locating.open_session(locating.locate(session)) as opened:
        state = opened.timeline.state(at)
        blocks: list[Block] = []
        if players:
            from gmscreen.formats.recap import recap, view_record
            from gmscreen.session.players import players_view

            view = players_view(state)
            record = view_record(view)
            blocks += recap(list(view.scenes.values()), view.shown)
        else:
            record = state_record(state)
            for name in filter(state.of, GAMES):
                blocks += game_named(name).sheet(state.of(name))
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
