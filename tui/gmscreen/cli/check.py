"""`gmscreen check`."""

from pathlib import Path

import click

from gmscreen.base.words import counted, plain
from gmscreen.cli import options
from gmscreen.session.books import BOX, Books, read_box


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=options.FILE)
def check_command(files: tuple[Path, ...]) -> None:
    """Validate table files. Files given together may refer to each other."""
    tables = [path for path in files if path.name != BOX]
    library = Books(tables).library
    for path in files:
        if path.name == BOX:
            found = counted(len(read_box(path).figures), "kind of figure")
        else:
            found = counted(list(library.files.values()).count(path), "table")
        click.echo(plain(f"{path}: OK, {found}"))
