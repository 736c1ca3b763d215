"""The rooms' danger, kept up to date in the background, and how it is shown."""

import asyncio

from gmscreen.app.fights.background import Fights
from gmscreen.app.widgets.spans import Par, Spans, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.battle.results import body_words, percent
from gmscreen.battle.setup import Team
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest
from gmscreen.session.danger import ASSUMPTIONS, Danger, as_team, monsters_now, party_now, rate

_INKS = {"easy": "good", "fair": "", "hard": "flag", "deadly": "boss"}


class Ratings:
    """Holds a room's danger, or why it has none, while the party and its monsters stay as rated."""

    def __init__(self) -> None:
        self.rated: dict[str, Danger | str] = {}
        self._party: Team = ()
        self._rooms: dict[str, tuple[Piece, ...]] = {}
        self._catalog = Catalog()

    def follow(self, quest: Quest | None, catalog: Catalog) -> bool:
        """Forget the ratings that no longer hold, and say whether any are missing."""
        party = party_now(quest, catalog) if quest and quest.finished else ()
        rooms = (
            {letter: monsters_now(quest, letter) for letter in quest.scenario.rooms}
            if quest and party
            else {}
        )
        same = party == self._party and catalog is self._catalog
        self.rated = {
            room: found
            for room, found in self.rated.items()
            if same and rooms.get(room) == self._rooms[room]
        }
        self._party, self._catalog = party, catalog
        self._rooms = {letter: monsters for letter, monsters in rooms.items() if monsters}
        return len(self.rated) < len(self._rooms)

    async def complete(self, fights: Fights) -> list[str]:
        """Rate and name the rooms that lack a rating. Whoever calls `follow` must cancel this."""
        await fights.ready()
        party, catalog = self._party, self._catalog

        def rating(monsters: tuple[Piece, ...]) -> Danger | str:
            try:
                return rate(party, as_team(monsters, catalog))
            except GmError as error:
                return str(error)

        missing = {
            letter: monsters for letter, monsters in self._rooms.items() if letter not in self.rated
        }
        for letter, monsters in missing.items():
            self.rated[letter] = await asyncio.to_thread(rating, monsters)
        return list(missing)

    def badge(self, letter: str) -> Spans:
        """For the room's line in the tree."""
        danger = self.rated.get(letter)
        return [(f" {danger.band}", _INKS[danger.band])] if isinstance(danger, Danger) else ()

    def facts(self, letter: str) -> list[Par]:
        """For the top of the room's detail."""
        if letter not in self._rooms:
            return []
        if not isinstance(danger := self.rated.get(letter, "being worked out"), Danger):
            return [Par([("Danger: ", "strong"), (danger, "muted")], hang=2)]
        cost = body_words(danger.body_lost)
        odds = f": a hero dies in {percent(danger.death, 0)}; party {cost} after healing"
        return [Par([(danger.band.title(), _INKS[danger.band]), (odds, "")], hang=2)]

    def small_print(self, letter: str) -> list[Par]:
        """For the end of it."""
        if letter not in self._rooms:
            return (
                [keyed(("B", "reroll toward a danger"))]
                if self._party and letter != CORRIDOR
                else []
            )
        return [
            keyed(("B", "reroll toward a danger"), ("F", "monsters to Team 2")),
            par(ASSUMPTIONS, "muted"),
        ]
