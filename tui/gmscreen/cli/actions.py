"""The console's actions as commands: `reroll`, `reveal`, `undo` and `redo`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from gmscreen.base.words import typed
from gmscreen.cli import options
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.decisions import Action
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.session import Session
from gmscreen.session.storage.database import JournalEntry


def _enter(
    name: str, make: Callable[[Session], JournalEntry], tables: tuple[Path, ...] = ()
) -> None:
    """Make one entry in a session, and print its label."""
    with locating.open_session(locating.locate(name), GameData(tables)) as session:
        click.echo(make(session).label)


def do(name: str, action: Action, force: bool, tables: tuple[Path, ...] = ()) -> None:
    """Do one action in a session, and print its label."""
    _enter(name, lambda opened: opened.do(action, insist=force), tables)


@click.command("reroll")
@options.session
@click.argument("address")
@options.force
@options.tables
def reroll_command(session: str, address: str, force: bool, tables: tuple[Path, ...]) -> None:
    """Reroll the entry at an address, such as quest/room/E/content/1."""
    from gmscreen.session.actions import overriding

    action = partial(overriding.override, change=Reroll(typed(address).strip("/")))
    do(session, action, force, tables)


@click.command("reveal")
@options.session
@click.argument("room")
@options.force
def reveal_command(session: str, room: str, force: bool) -> None:
    """Reveal a room of the quest by its letter, starting play if need be."""
    from gmscreen.session.actions import playing

    action = partial(playing.reveal, letter=typed(room).upper())
    do(session, action, force)


@click.command("undo")
@options.session
def undo_command(session: str) -> None:
    """Take back the last action, or the one that is waiting for an answer."""
    with locating.open_session(locating.locate(session)) as opened:
        if opened.open_question():
            opened.withdraw()
            click.echo("Dropped the question that was open.")
        else:
            click.echo(opened.undo().label)


@click.command("redo")
@options.session
def redo_command(session: str) -> None:
    """Do again what was undone."""
    _enter(session, Session.redo)
