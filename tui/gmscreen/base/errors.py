"""The errors that a GM reads. Anything else that is raised is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple


class GmError(Exception):
    """Something that cannot be done, in words fit to show as they are."""


class Objection(GmError):
    """The action breaks a rule or changes what the players have seen; the GM may insist."""


class NoTable(GmError):
    """A file holds no table at all, as opposed to one with a fault."""


class Refusal(NamedTuple):
    """Why the rules would not allow something: in a few words for a menu, and in full."""

    brief: str
    full: str


def suggest(typed: str, known: Iterable[str]) -> str:
    """A sentence offering the known name nearest to a mistyped one, or nothing."""
    names = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold()[:80], names, n=1)
    return f" Did you mean {names[close[0]]}?" if close else ""


class Damaged(GmError):
    """A session cannot be read whole."""

    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path} is damaged: {why}.")
        self.path = path


class Missing(Damaged):
    """A session that is known to have existed has no file."""

    def __init__(self, path: Path) -> None:
        GmError.__init__(self, f"The session {path.stem} is missing: there is no {path}.")
        self.path = path


class FileChanged(GmError):
    """An open session's file is no longer the one that was read, so nothing is written to it."""
