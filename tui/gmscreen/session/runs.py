"""Finished simulations. They stand in the journal beside the actions, and undo leaves them alone."""

from typing import cast

from gmscreen.base.words import counted
from gmscreen.battle.results import Simulated, percent
from gmscreen.session.actions.teams import names
from gmscreen.session.journal import Entry
from gmscreen.session.session import Session
from gmscreen.session.topics import restored

TOPIC = "battle"


def record(session: Session, run: Simulated) -> Entry:
    """Add a run to the history."""
    results, (one, two) = run.results, map(names, run.battle.teams)
    wins = percent(results.wins[0] / results.fights)
    return session.set_aside(TOPIC, f"{counted(results.fights, 'fight')}: {wins} to {one} against {two}", [run])


def recorded(session: Session) -> list[Entry]:
    """The entries of the session's runs, newest first."""
    return [entry for entry in reversed(session.timeline.entries) if entry.verb == "aside"]


def run_at(session: Session, entry: Entry) -> Simulated:
    """The run that an entry holds."""
    stored = session.journal.events([entry.number])[entry.number]
    return cast(Simulated, restored(TOPIC, *next(iter(stored), ("simulated", ""))))
