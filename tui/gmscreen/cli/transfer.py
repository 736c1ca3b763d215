"""`gmscreen export` and `gmscreen import`."""

import os
import sys
from functools import partial
from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.base.files import encoding_notes
from gmscreen.base.words import plain, typed
from gmscreen.cli import options
from gmscreen.cli.options import board, is_quest_file
from gmscreen.formats.exporting import SUFFIXES, export_to, exported
from gmscreen.formats.json_lines import import_lines
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData

_FORMS = {suffix: form for form, suffix in SUFFIXES.items()} | {
    "": "md",
    ".txt": "md",
    ".htm": "html",
    ".html": "html",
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
@click.option("--hero", type=typed, default="", metavar="HERO", help="Whose file, or whose sheet.")
@click.option(
    "-o", "--output", type=options.FILE, metavar="FILE", help="Write here instead of to stdout."
)
@options.force
def export_command(
    session: str, form: str | None, players: bool, hero: str, output: Path | None, force: bool
) -> None:
    """Write a session's log, its journal, its quest, its chronicle or its heroes."""
    form = _format_meant(form, hero, output)
    with locating.open_session(locating.locate(session)) as opened:
        if output:
            export_to(output, opened, form, players, force, hero)
        else:
            sys.stdout.writelines(exported(opened, form, players, hero))
            sys.stdout.flush()


def _format_meant(form: str | None, hero: str, output: Path | None) -> str:
    """The format that is given, or else the one that the hero and the file's ending imply."""
    ending = output.suffix.lower() if output else ""
    if hero and not form:
        return "sheets" if _FORMS.get(ending) == "html" else "hero"
    if hero and form not in ("hero", "sheets"):
        raise GmError("--hero goes with --format hero or --format sheets.")
    if form:
        return form
    if ending not in _FORMS:
        endings = ", ".join(dict.fromkeys(SUFFIXES.values()))
        raise GmError(f"No format ends in {ending}. Use {endings}, or give --format.")
    return _FORMS[ending]


@click.command("import")
@click.argument("file", type=options.FILE)
@click.option("--session", required=True, metavar="SESSION", help="The session to make or add to.")
@board
@click.option(
    "--update/--join", default=None, help="Whether a hero replaces a namesake, or joins too."
)
@options.force
def import_command(
    file: Path, session: str, board: int | None, update: bool | None, force: bool
) -> None:
    """Bring in a quest file, HeroScribe XML or a hero, or make a session from JSON Lines."""
    from gmscreen.formats import importing

    path = locating.locate(session)
    if importing.holds_a_hero(file):
        lines = [_import_hero(file, path, update, force), *encoding_notes(file)]
    elif is_quest_file(file, board):
        lines = _import_quest(file, path, board, force)
    else:
        lines = [import_lines(file, path, force)]
    for line in lines:
        click.echo(plain(line))


def _import_hero(file: Path, path: Path, update: bool | None, force: bool) -> str:
    from gmscreen.campaign.membership import namesake, update_words
    from gmscreen.formats.hero_file import read_hero
    from gmscreen.session.actions.camp import stored_party
    from gmscreen.session.actions.campaign import welcome

    hero = read_hero(file)
    with locating.open_or_create(path) as opened:
        old = namesake(stored_party(opened.state).party, hero)
        if old and update is None and not force:
            raise GmError(
                f"{old.name} is in the party already. Add --update to update that sheet, "
                f"or --join for a second {old.name}. {update_words(old, hero)}"
            )
        return opened.do(partial(welcome, hero=hero, update=update), insist=force).label


def _import_quest(file: Path, path: Path, board: int | None, force: bool) -> list[str]:
    """Say what was done. The file is read first, so that a bad one makes no session."""
    from gmscreen.formats import importing

    game_data = GameData()
    catalog = game_data.catalog
    if os.path.lexists(path):
        with locating.open_or_create(path, game_data) as opened:
            catalog = opened.context().catalog
    imported = importing.read_quest(file, catalog, game_data.box, board)
    with locating.open_or_create(path, game_data) as opened:
        entry = opened.do(importing.starting(imported), insist=force)
    news = f"{entry.label} ({importing.size_words(imported.scenario)}), in {path.stem}."
    return [news, *importing.caution_lines(imported, game_data.box)]
