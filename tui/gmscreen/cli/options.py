"""Options and output that several commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar

import click

from gmscreen.rolling.chance import MAX_SEED

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(path_type=Path)

session = click.argument("session")
players = click.option("--players", is_flag=True, help="Only what the players know.")
force = click.option("--force", is_flag=True, help="Go ahead where the console would ask first.")
tables = click.option(
    "--tables", type=FILE, multiple=True, metavar="FILE", help="Add or replace tables."
)


board = click.option(
    "--board",
    type=click.IntRange(min=1),
    metavar="N",
    help="Which board of a HeroScribe quest that has several.",
)


class Screens(Protocol):
    """The full-screen programs, which the entry point supplies."""

    def console(self, session: str | None, seed: int | None, tables: tuple[Path, ...]) -> None: ...

    def players(self, session: str) -> None: ...


def seed(help: str = "Fix the dice.") -> Callable[[F], F]:
    """The --seed option."""
    return click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help=help)


def formats(*names: str) -> Callable[[F], F]:
    """The --format option, with the first name as its default."""
    choice = click.Choice(names or ("text", "json"), case_sensitive=False)
    return click.option(
        "--format", "form", type=choice, default=choice.choices[0], show_default=True
    )


def as_json(record: object) -> str:
    """One object on one line."""
    return json.dumps(record, ensure_ascii=False)


def is_quest_file(file: Path, board: int | None) -> bool:
    """Whether a file is to be read as a quest, be it a sound one or not."""
    from gmscreen.formats import importing

    if board or file.suffix.lower() in importing.QUEST_SUFFIXES:
        return True
    return importing.holds_a_quest(file)
