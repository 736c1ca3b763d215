"""What the console and the commands share about a playtest, and how dangerous one room is."""

from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.quest.playtest.gaps import Gaps, missing_foes
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.quest.playtest.setup import Setup, Tactics, room_setup

DEFAULT_RUNS = 1000
SEED = 0
DISCLAIMER = "Played by bots, not calibrated against real tables."


PLAYS = 500
ASSUMPTIONS = "Careful bots take this room alone, from its door, with the party as it stands."


def extent(is_under_way: bool) -> str:
    """What a playtest's odds are of."""
    return "the rest of the quest" if is_under_way else "the whole quest"


class Threshold(NamedTuple):
    """A band begins at this chance of a death, or at this share of the party's Body lost."""

    death: float
    body_share: float


ROOM_BANDS: dict[Difficulty, Threshold] = {
    "easy": Threshold(0.0, 0.0),
    "fair": Threshold(0.02, 0.05),
    "hard": Threshold(0.1, 0.15),
    "deadly": Threshold(0.3, 0.35),
}
"""One room seldom kills a fresh party, so what it costs them counts too."""


class Danger(NamedTuple):
    """The chance that any hero dies, and how much of its `body` the party loses."""

    death: float
    body_lost: float
    body: int
    is_fresh: bool

    @property
    def fight(self) -> str:
        """Which fight it is of."""
        heroes = "fresh heroes" if self.is_fresh else "the heroes as they stand"
        return f"in this room alone, with {heroes}"

    @property
    def band(self) -> Difficulty:
        """The worst in `ROOM_BANDS` that it reaches."""
        reached = [
            name
            for name, least in ROOM_BANDS.items()
            if self.death >= least.death or self.body_lost >= least.body_share * self.body
        ]
        return reached[-1]


def at_the_door(setup: Setup, letter: str) -> Setup:
    """A room to rate. Raises GmError if nobody can take it, or the bots would miss a foe in it."""
    play = setup.quest.play
    if not any(map(play.body, play.heroes)):
        raise GmError("The whole party has fallen.")
    room = room_setup(setup, letter)
    if room is None:
        raise GmError(f"Room {letter} has no door.")
    foes = missing_foes(setup.quest, setup.catalog)
    perhaps_here = tuple(foe for foe in foes if letter in foe.areas or not foe.areas)
    unreached = (letter,) if letter in room.gaps.unreached else ()
    Gaps(unreached, room.gaps.cut_off, perhaps_here).refuse()
    return room


def rate(room: Setup) -> Danger:
    """Play it many times, always with the same dice, so that a rating never wavers."""
    from gmscreen.quest.playtest.engine import playtest
    from gmscreen.quest.playtest.packing import Packed

    results = playtest(Packed(room), Tactics(), PLAYS, SEED, threads=1)
    play = room.quest.play
    body = sum(map(play.body, play.heroes))
    is_fresh = not play.cast and body == sum(hero.stats.body for hero in play.heroes)
    return Danger(results.death.value, results.mean_body_lost, body, is_fresh)
