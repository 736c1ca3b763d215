"""Finished simulations. They stand beside the actions, and undo leaves them alone."""

from gmscreen.base.errors import Damaged, GmError
from gmscreen.base.shares import percent
from gmscreen.base.words import counted
from gmscreen.battle.results import Simulated
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.lineup import team_words
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.session import Session
from gmscreen.session.storage.database import JournalEntry

TOPIC = "battle"


def templates(session: Session) -> Catalog:
    """What a run's cards are described against. A broken pack must not cost the run."""
    try:
        return session.catalog
    except GmError:
        return shipped_catalog()


def record(session: Session, run: Simulated) -> JournalEntry:
    """Add a run to the history."""
    results = run.results
    one, two = (team_words(team, templates(session)) for team in run.battle.teams)
    wins = percent(results.wins[0] / results.fights)
    label = f"{counted(results.fights, 'fight')} in a line: {wins} to {one} against {two}"
    return session.set_aside(TOPIC, label, [run])


def recorded(session: Session) -> list[JournalEntry]:
    """The entries of the session's runs, newest first."""
    return [entry for entry in reversed(session.timeline.entries) if entry.verb == "aside"]


def run_at(session: Session, entry: JournalEntry) -> Simulated:
    """The run that an entry holds."""
    match session.timeline.events([entry])[entry.number]:
        case [Simulated() as run]:
            return run
    raise Damaged(session.path, f"the run of entry {entry.number} cannot be read")
