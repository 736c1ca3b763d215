"""The `gmscreen` command. Each subcommand's module is imported only when it is used."""

import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from gmscreen.base.errors import Damaged, GmError, Objection
from gmscreen.base.words import plain
from gmscreen.cli import options

_MODULES = {
    "roll": "roll",
    "quest": "quest",
    "dungeon": "dungeon",
    "arc": "arcs",
    "advise": "advice",
    "simulate": "simulate",
    "compare": "studies",
    "sweep": "studies",
    "solve": "studies",
    "playtest": "playtest",
    "check": "check",
    "show": "show",
    "sessions": "history",
    "history": "history",
    "replay": "history",
    "players": "show",
    "serve": "serve",
    "play": "play",
    "choices": "play",
    "choose": "play",
    "reveal": "actions",
    "reroll": "actions",
    "undo": "actions",
    "redo": "actions",
    "party": "campaign",
    "finish": "campaign",
    "give": "campaign",
    "buy": "campaign",
    "sell": "campaign",
    "export": "transfer",
    "import": "transfer",
    "backup": "backups",
    "restore": "backups",
}


class Commands(click.Group):
    """Finds commands lazily, and turns our errors into one plain message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"gmscreen.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            sys.stdout = io.StringIO()  # Or a full disk would fail again, as Python exits.
            raise click.ClickException(f"Cannot go on: {error.strerror or error}.") from error
        except GmError as error:
            lines = map(plain, _explained(error))
            raise click.ClickException("\n".join(lines)) from error


def _explained(error: GmError) -> list[str]:
    """The lines of an error, with what can be done about it."""
    if isinstance(error, Objection):
        return f"{error} Add --force to do it anyway.".split("\n")
    if isinstance(error, Damaged):
        from gmscreen.cli.backups import remedies

        return [str(error), *remedies(error.path)]
    return str(error).split("\n")


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--session", metavar="SESSION", help="Open or start this session instead of the last one."
)
@options.seed("Seed of the next quest. Without --session, this starts a new session.")
@options.tables
@click.version_option(package_name="gmscreen")
@click.pass_context
def gmscreen(
    ctx: click.Context, session: str | None, seed: int | None, tables: tuple[Path, ...]
) -> None:
    """A game master's console for HeroQuest and Warhammer Quest.

    With no command, it opens the console.
    """
    if ctx.invoked_subcommand is None:
        ctx.obj.console(session, seed, tables)
    elif session or seed is not None or tables:
        raise click.UsageError(
            f"Put the options after the command: gmscreen {ctx.invoked_subcommand} --..."
        )


def run(screens: options.Screens) -> None:
    """Parse the arguments and act. Output is UTF-8 whatever the locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gmscreen(obj=screens, prog_name="gmscreen")
