"""Watching a session that another process plays."""

from gmscreen.base.errors import FileChanged
from gmscreen.session.files import locating
from gmscreen.session.session import Session


class Follower:
    """Holds the session, or whichever has been put in its place."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def catch_up(self) -> bool:
        """Whether there was anything new. Raises `GmError` while the file cannot be read."""
        try:
            return self.session.catch_up()
        except FileChanged:
            fresh = locating.open_session(self.session.path)
        self.session.journal.close()
        self.session = fresh
        return True
