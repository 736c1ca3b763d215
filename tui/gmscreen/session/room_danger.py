"""How dangerous one room is, from plays on the board. Only `rate` needs the playtest's kernel."""

from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.quest.playtest.setup import Setup, Tactics, room_setup
from gmscreen.session.playtesting import SEED

PLAYS = 500
ROOM_BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.0, 0.01),
    "fair": (0.01, 0.05),
    "hard": (0.05, 0.15),
    "deadly": (0.15, 1.0),
}
"""By the chance that a hero dies. A quest has many rooms, so these are lower than its bands."""
ASSUMPTIONS = "Careful bots take this room alone, from its door, with the party as it stands."


class Danger(NamedTuple):
    """The chance that any hero dies, and the Body that the party can expect to lose."""

    death: float
    body_lost: float

    @property
    def band(self) -> Difficulty:
        """Its name in `ROOM_BANDS`."""
        return [name for name, (low, _) in ROOM_BANDS.items() if self.death >= low][-1]


def at_the_door(setup: Setup, letter: str) -> Setup:
    """A room to rate. Raises GmError if there is nobody to take it, or no way in."""
    play = setup.quest.play
    if not any(map(play.body, play.heroes)):
        raise GmError("The whole party has fallen.")
    room = room_setup(setup, letter)
    if room is None:
        raise GmError(f"Room {letter} has no door.")
    return room


def rate(room: Setup) -> Danger:
    """Play it many times, always with the same dice, so that a rating never wavers."""
    from gmscreen.quest.playtest.engine import playtest
    from gmscreen.quest.playtest.packing import Packed

    results = playtest(Packed(room), Tactics(), PLAYS, SEED, threads=1)
    return Danger(results.death.value, results.mean_body_lost)
