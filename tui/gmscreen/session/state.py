"""The whole session at one moment."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from gmscreen.session.topics.tray import TrayState

if TYPE_CHECKING:
    from gmscreen.campaign.state import Campaign
    from gmscreen.dungeon.play.warriors import Warriors
    from gmscreen.dungeon.state import Dungeon
    from gmscreen.quest.play.quest import Quest
    from gmscreen.session.topics.teams import Teams


class Tips(NamedTuple):
    """For each topic, its latest action and how many times it has been begun afresh."""

    latest: Mapping[str, int]
    begun: Mapping[str, int]


class SessionState:
    """It never changes. `folded` gives a topic's state just after one of its actions."""

    def __init__(self, folded: Callable[[str, int], Any], tips: Tips) -> None:
        self.tips = tips
        self._folded = folded

    def of(self, topic: str) -> Any:
        """One topic's state, or None if nothing has happened to it."""
        return self._folded(topic, self.tips.latest.get(topic, 0))

    @property
    def quest(self) -> "Quest | None":
        """The quest that is open."""
        return cast("Quest | None", self.of("quest"))

    @property
    def dungeon(self) -> "Dungeon | None":
        """The dungeon that is open."""
        return cast("Dungeon | None", self.of("dungeon"))

    @property
    def warriors(self) -> "Warriors":
        """The warriors. They live in the open dungeon, and in a topic of their own before it."""
        return self.dungeon.warriors if self.dungeon else self.of("warriors") or {}

    @property
    def campaign(self) -> "Campaign | None":
        """The chronicle, and the party while it is on no quest."""
        return cast("Campaign | None", self.of("campaign"))

    @property
    def teams(self) -> "Teams | None":
        """The teams, once the GM has changed them."""
        return cast("Teams | None", self.of("teams"))

    @property
    def tray(self) -> TrayState:
        """The dice tray and the notes."""
        return self.of("tray") or TrayState()

    def supposing(self, **topics: Any) -> "SessionState":
        """The state with some topics as they are about to be."""

        def folded(topic: str, number: int) -> Any:
            return topics[topic] if topic in topics else self._folded(topic, number)

        return SessionState(folded, self.tips)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SessionState):
            return False
        topics = {*self.tips.latest, *other.tips.latest}
        return all(self.of(topic) == other.of(topic) for topic in topics)


def blank_state() -> SessionState:
    """The state of a session in which nothing has happened."""
    return SessionState(lambda topic, number: None, Tips({}, {}))
