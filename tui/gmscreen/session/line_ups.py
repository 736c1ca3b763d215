"""A quest's party and monsters as teams for a line fight."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.roles import might, monsters_in

if TYPE_CHECKING:
    from gmscreen.battle.setup import Team


def as_living_team(play: Play) -> "Team":
    """The living heroes, with their wounds and the potions that they have found."""
    living = (hero for hero in play.heroes if play.body(hero))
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


def boss_in(quest: Quest, letter: str) -> Piece | None:
    """Of a room's living monsters: the villain, else a boss, else the mightiest."""
    scenario = quest.scenario
    living = (one for one in monsters_in(scenario, letter) if one.stats and quest.play.body(one))
    return max(
        living, key=lambda one: (one == scenario.villain, one.boss, might(one)), default=None
    )


def boss_of_team(quest: Quest, team: "Team") -> Piece | None:
    """The boss of the room that a team is most like: by its kinds of figure, or a boss's kind."""
    kinds = sorted(fighter.template for fighter in team)

    def is_the_team(letter: str) -> bool:
        return sorted(one.template for one in monsters_now(quest, letter)) == kinds

    def likeness(boss: Piece) -> tuple[bool, bool, bool]:
        is_in_team = boss.boss and boss.template in kinds
        return is_the_team(boss.area), is_in_team, is_in_team and boss == quest.scenario.villain

    bosses = filter(None, (boss_in(quest, letter) for letter in quest.scenario.rooms))
    return max((boss for boss in bosses if any(likeness(boss))), key=likeness, default=None)


def as_team(monsters: Iterable[Piece], catalog: Catalog) -> "Team":
    """Monsters as fighters, in an order that does not depend on how they were rolled."""
    from gmscreen.quest.play.newcomers import as_fighter

    ordered = sorted(monsters, key=lambda piece: (piece.name, piece.wounds))
    return tuple(as_fighter(piece, catalog).but(wounds=piece.wounds) for piece in ordered)
