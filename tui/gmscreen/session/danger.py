"""How dangerous a room is for the party as it stands. Only `rate` needs the fight kernel."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gmscreen.battle.setup import Battle, Team
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.recruiting import base_party
from gmscreen.quest.play.newcomers import as_fighter
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest

FIGHTS = 3000
BANDS = {"easy": (0.0, 0.02), "fair": (0.02, 0.1), "hard": (0.1, 0.3), "deadly": (0.3, 1.0)}
"""By the chance that a hero dies."""
ASSUMPTIONS = (
    "Assumes all are adjacent, heroes strike first with every spell, the weakest is hit, "
    "and no traps."
)


class Danger(NamedTuple):
    """The chance that any hero dies, and the Body that the party can expect to lose."""

    death: float
    body_lost: float

    @property
    def band(self) -> str:
        """Its name in `BANDS`."""
        return [name for name, (low, _) in BANDS.items() if self.death >= low][-1]


def party_now(quest: Quest, catalog: Catalog) -> Team:
    """The living heroes, with their wounds and the potions that they have found."""
    play = quest.play
    living = (hero for hero in play.heroes or base_party(catalog) if play.body(hero))
    return tuple(hero.as_fighter(max(0, hero.stats.body - play.body(hero))) for hero in living)


def monsters_now(quest: Quest, area: str) -> tuple[Piece, ...]:
    """An area's living monsters, with their wounds."""
    play = quest.play
    pieces = (
        *quest.scenario.by_area.get(area, ()),
        *(piece for piece in play.arrivals if piece.area == area),
    )
    living = (piece for piece in pieces if piece.kind == "monster" and play.body(piece))
    return tuple(
        piece.but(wounds=play.wounds[piece.id]) if piece.id in play.wounds else piece
        for piece in living
    )


def as_team(monsters: Iterable[Piece], catalog: Catalog) -> Team:
    """Monsters as fighters, in an order that does not depend on how they were rolled."""
    ordered = sorted(monsters, key=lambda piece: (piece.name, piece.wounds))
    return tuple(as_fighter(piece, catalog).but(wounds=piece.wounds) for piece in ordered)


@lru_cache(maxsize=1024)
def rate(party: Team, monsters: Team) -> Danger:
    """Fight it out many times, always with the same dice, so that a rating never wavers."""
    from gmscreen.battle.engine import simulate

    battle = Battle(teams=(party, monsters))
    results = simulate(battle, seed=0, iterations=FIGHTS, threads=1)
    return Danger(results.bereaved[0] / FIGHTS, results.mean_body_lost(battle.members(0)))
