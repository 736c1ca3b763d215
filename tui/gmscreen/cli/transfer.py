"""`gmscreen export` and `gmscreen import`."""

import sys
from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import plain
from gmscreen.cli import options
from gmscreen.formats.exporting import SUFFIXES, export_to, exported
from gmscreen.formats.json_lines import import_lines
from gmscreen.session.files import locating

_FORMS = {suffix: form for form, suffix in SUFFIXES.items()} | {
    "": "md",
    ".txt": "md",
    ".htm": "html",
}


@click.command("export")
@options.session
@click.option(
    "--format",
    "form",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    help="[by the file's ending, or md]",
)
@options.players
@click.option(
    "-o", "--output", type=options.FILE, metavar="FILE", help="Write here instead of to stdout."
)
@options.force
def export_command(
    session: str, form: str | None, players: bool, output: Path | None, force: bool
) -> None:
    """Write a session's log, its journal, or its quest for HeroScribe."""
    ending = output.suffix.lower() if output else ""
    form = form or _FORMS.get(ending)
    if form is None:
        endings = ", ".join(SUFFIXES.values())
        raise GmError(f"No format ends in {ending}. Use {endings}, or give --format.")
    with locating.open_session(locating.locate(session)) as opened:
        if output:
            export_to(output, opened, form, players, force)
        else:
            sys.stdout.writelines(exported(opened, form, players))
            sys.stdout.flush()


@click.command("import")
@click.argument("file", type=options.FILE)
@click.option("--session", required=True, metavar="SESSION", help="The session to make.")
@options.force
def import_command(file: Path, session: str, force: bool) -> None:
    """Turn an exported JSON Lines file back into a session."""
    click.echo(plain(import_lines(file, locating.locate(session), force)))
