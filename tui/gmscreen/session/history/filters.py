"""Narrowing the history to one kind of action, and to those that mention something."""

from collections.abc import Callable
from typing import NamedTuple

from gmscreen.session.history.reading import History, is_note, search
from gmscreen.session.session import Session
from gmscreen.session.storage.database import Entry


class Filter(NamedTuple):
    """A kind of action."""

    name: str
    keeps: Callable[[Entry, History], bool]


def _stands(entry: Entry, history: History) -> bool:
    return entry.verb not in ("undo", "redo") and not history.undone(entry)


def _about(*topics: str) -> Callable[[Entry, History], bool]:
    return lambda entry, _: entry.topic in topics


EVERYTHING = Filter("everything", lambda entry, history: True)
FILTERS = (
    EVERYTHING,
    Filter("what stands", _stands),
    Filter("quests", _about("quest")),
    Filter("dungeons", _about("dungeon", "warriors")),
    Filter("teams and battles", _about("teams", "battle")),
    Filter("tray and notes", _about("tray")),
    Filter("notes", lambda entry, _: is_note(entry)),
    Filter("rerolls and edits", lambda entry, _: bool(entry.overrides)),
    Filter("the campaign", lambda entry, _: "campaign" in entry.bases),
)


def narrowed(session: Session, kind: Filter, text: str) -> list[Entry]:
    """The entries of a kind that mention some text, if any is given."""
    entries = search(session, text) if text else list(session.timeline.entries)
    if kind is EVERYTHING:
        return entries
    history = History(session.timeline)
    return [entry for entry in entries if kind.keeps(entry, history)]
