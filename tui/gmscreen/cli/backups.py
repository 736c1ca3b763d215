"""`gmscreen backup` and `gmscreen restore`."""

from pathlib import Path

import click

from gmscreen.base.files import for_a_shell
from gmscreen.base.words import counted, plain
from gmscreen.cli import options
from gmscreen.session.files import copying, locating
from gmscreen.session.storage import backups


@click.command("backup")
@options.session
@click.option("-o", "--output", type=options.FILE, metavar="FILE", help="[beside the session]")
@options.force
def backup_command(session: str, output: Path | None, force: bool) -> None:
    """Make a safe copy of a session, even while it is being played."""
    with locating.open_session(locating.locate(session)) as opened:
        copy = copying.back_up(opened, output, force)
        actions = counted(len(opened.timeline.entries), "action")
    click.echo(plain(f"Copied {actions} to {copy}"))


@click.command("restore")
@options.session
@click.argument("file", type=options.FILE, required=False)
@click.option("--readable", is_flag=True, help="Keep what can still be read of a damaged session.")
def restore_command(session: str, file: Path | None, readable: bool) -> None:
    """Go back to the backup FILE, or to the latest. What is replaced becomes a backup itself."""
    if file and readable:
        raise click.UsageError("Give a backup or --readable, not both.")
    path = locating.locate(session)
    done = copying.salvage(path) if readable else copying.restore(path, file)
    click.echo(plain(done))


def remedies(path: Path) -> list[str]:
    """The commands that would get a damaged or missing session back."""
    command = f"gmscreen restore {for_a_shell(path)}"
    lines = []
    backup = backups.latest(path)
    if backup:
        lines.append(f"To go back to its backup of {backup.taken}: {command}")
    readable = copying.readable_actions(path)
    if readable:
        actions = counted(readable, "action")
        lines.append(f"To keep the {actions} that can still be read: {command} --readable")
    return lines
