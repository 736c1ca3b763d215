"""`gmscreen sessions`, `history` and `replay`. None of them changes anything."""

import math
import sys
import time
from pathlib import Path
from typing import Any

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, plain
from gmscreen.cli import options
from gmscreen.formats.evening_log import Logged, logged
from gmscreen.formats.state_record import state_record
from gmscreen.formats.text import map_lines
from gmscreen.rolling.wording import roll_line
from gmscreen.session.files import locating
from gmscreen.session.history.browsing import chart_at, clock_time, search
from gmscreen.session.session import Session
from gmscreen.session.storage.whole_files import read_whole

WATCHING_SPEED = 2
_ROLL_INDENT = " " * 14


@click.command("sessions")
@options.formats()
def sessions_command(form: str) -> None:
    """List the named sessions, last used first."""
    paths = locating.saved()
    for record in map(_listing, paths):
        click.echo(options.as_json(record) if form == "json" else _listing_line(record))
    if not paths and form == "text":
        click.echo("There are no sessions yet. Run gmscreen to start one.")


def _listing(path: Path) -> dict[str, Any]:
    record = {"name": plain(path.stem), "path": plain(str(path))}
    try:
        with read_whole(path) as copy:
            entries = copy.entries_after(0)
            last = entries[-1].at if entries else ""
            return record | {"actions": len(entries), "last": last}
    except GmError as error:
        return record | {"error": plain(str(error))}


def _listing_line(record: dict[str, Any]) -> str:
    about = record.get("error")
    if not about:
        actions = counted(record["actions"], "action")
        to_the_minute = record["last"][:16].replace("T", " ")
        about = f"{actions:>14}  {to_the_minute}"
    return plain(f"{record['name']:<24} {about}")


def _line(line: Logged) -> str:
    return f"{line.entry.number:>5}  {clock_time(line.entry)}  {line.text}"


@click.command("history")
@options.session
@click.option("--search", "text", metavar="TEXT", help="Only the actions that mention this.")
@options.formats()
def history_command(session: str, text: str | None, form: str) -> None:
    """List a session's actions, with their numbers, times and dice."""
    with locating.open_session(locating.locate(session)) as opened:
        entries = None if text is None else search(opened, plain(text))
        for line in logged(opened, entries):
            click.echo(options.as_json(line.record()) if form == "json" else _line(line))


@click.command("replay")
@options.session
@click.option(
    "--from", "first", type=click.IntRange(1), default=1, metavar="N", help="Start at this action."
)
@click.option("--to", "last", type=click.IntRange(1), metavar="N", help="Stop after this action.")
@click.option(
    "--speed",
    type=click.FloatRange(0.1, 1000),
    metavar="N",
    help=f"Actions a second. [{WATCHING_SPEED} in a terminal]",
)
@click.option(
    "--maps/--no-maps", default=None, help="Draw the map after each action. [on in a terminal]"
)
@options.formats()
def replay_command(
    session: str, first: int, last: int | None, speed: float | None, maps: bool | None, form: str
) -> None:
    """Play a session back, action by action."""
    if speed is not None and math.isnan(speed):  # It passes any range.
        raise GmError("The speed must be a number of actions a second.")
    watched = sys.stdout.isatty() and form == "text"
    if watched and not speed:
        speed = WATCHING_SPEED
    if maps is None:
        maps = watched
    with locating.open_session(locating.locate(session)) as opened:
        entries = opened.timeline.entries[first - 1 : last]
        for line in logged(opened, entries):
            if form == "json":
                state = opened.timeline.state(line.entry.number)
                click.echo(options.as_json(line.record() | state_record(state)))
            elif maps:
                _echo_with_map(opened, line)
            else:
                _echo_with_rolls(line)
            if speed:
                time.sleep(1 / speed)


def _echo_with_map(session: Session, line: Logged) -> None:
    chart = chart_at(session.timeline, line.entry)
    if chart:
        click.clear()
        click.echo("\n".join(map_lines(chart)))
    click.echo(_line(line))


def _echo_with_rolls(line: Logged) -> None:
    heading = _line(line._replace(rolls=[]))
    rolls = [_ROLL_INDENT + roll_line(roll) for roll in line.rolls]
    click.echo("\n".join([heading, *rolls]))
