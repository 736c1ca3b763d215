"""The rooms' danger, and how it is shown."""

import asyncio

from gmscreen.app.playtest.wording import BAND_INKS
from gmscreen.app.widgets.spans import Par, Spans, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.shares import percent
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.setup import Setup
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Piece
from gmscreen.session.line_ups import monsters_now
from gmscreen.session.playtesting import ASSUMPTIONS, Danger, at_the_door, rate


class RoomRatings:
    """Each room's danger, or why it has none.

    While its monsters are the same, a room keeps its rating until it has been played again.
    """

    def __init__(self) -> None:
        self.rated: dict[str, Danger | str] = {}
        self._monsters: dict[str, tuple[Piece, ...]] = {}

    def follow(self, quest: Quest | None) -> None:
        """Forget the ratings of the rooms whose monsters have changed."""
        before = self._monsters
        rooms = {room: monsters_now(quest, room) for room in quest.scenario.rooms} if quest else {}
        self._monsters = {room: monsters for room, monsters in rooms.items() if monsters}
        self.rated = {
            room: rating for room, rating in self.rated.items() if rooms.get(room) == before[room]
        }

    def unrated(self) -> list[str]:
        """The rooms with monsters that have no rating."""
        return [letter for letter in self._monsters if letter not in self.rated]

    def rooms(self) -> list[str]:
        """All the rooms with monsters."""
        return list(self._monsters)

    async def play(self, setup: Setup, letter: str) -> bool:
        """Rate a room, and say whether that is news. Whoever calls `follow` must cancel this."""
        rating = await asyncio.to_thread(_rating, setup, letter)
        is_news = rating != self.rated.get(letter)
        self.rated[letter] = rating
        return is_news

    def badge(self, letter: str) -> Spans:
        """For the room's line in the tree."""
        danger = self.rated.get(letter)
        return [(f" {danger.band}", BAND_INKS[danger.band])] if isinstance(danger, Danger) else ()

    def facts(self, letter: str) -> list[Par]:
        """For the top of the room's detail."""
        from gmscreen.battle.results import body_words

        if letter not in self._monsters:
            return []
        danger = self.rated.get(letter, "being worked out")
        if not isinstance(danger, Danger):
            return [Par([("Danger: ", "strong"), (danger, "muted")], hang=2)]
        odds = f": a hero dies in {percent(danger.death, 0)}; party {body_words(danger.body_lost)}"
        band = (danger.band.title(), BAND_INKS[danger.band])
        return [Par([band, (odds, ""), (f" ({danger.fight})", "muted")], hang=2)]

    def small_print(self, letter: str, is_rolled: bool) -> list[Par]:
        """For the end of it."""
        if letter in self._monsters:
            balance = ("B", "reroll, or balance its boss" if is_rolled else "balance its boss")
            return [keyed(balance, ("F", "monsters to Team 2")), par(ASSUMPTIONS, "muted")]
        return [keyed(("B", "reroll toward a danger"))] if is_rolled and letter != CORRIDOR else []


def _rating(setup: Setup, letter: str) -> Danger | str:
    try:
        return rate(at_the_door(setup, letter))
    except GmError as error:
        return str(error)
