"""The warriors and the monsters in the fight, as lines of the figures' list."""

from gmscreen.app.table.figures import FigureRow
from gmscreen.dungeon import foes
from gmscreen.dungeon.play import blows, profiles
from gmscreen.dungeon.play.onslaught import protection_of
from gmscreen.dungeon.play.views import states_of
from gmscreen.dungeon.state import Dungeon
from gmscreen.maps.lettering import HERO_KEYS


def warrior_rows(dungeon: Dungeon) -> list[FigureRow]:
    """The warriors. T is Toughness with armour."""
    turn = dungeon.turn
    return [
        FigureRow(
            id=warrior.id,
            key=key,
            name=warrior.name,
            friendly=True,
            left=warrior.left,
            full=warrior.wounds,
            dice=f"WS{warrior.skill} T{protection_of(warrior, turn)}",
            conditions=states_of(warrior, turn),
            acted=bool(dungeon.living) and not blows.attacks_left(warrior, turn),
        )
        for warrior, key in zip(dungeon.warriors.values(), HERO_KEYS, strict=False)
    ]


def monster_rows(dungeon: Dungeon) -> list[FigureRow]:
    """The monsters in the fight. T is all that is taken off a blow."""
    keys = foes.keys(dungeon)
    placed = len(foes.on_the_tile(dungeon))
    rows = []
    for place, monster in enumerate(foes.in_the_fight(dungeon)):
        group = monster.group
        skill = group.stat("WS", 0)
        dice = f"WS{skill} T{profiles.protection(group)}" if skill else ""
        row = FigureRow(
            id=monster.id,
            key=keys.get(monster.id, ""),
            name=foes.numbered_name(monster),
            friendly=False,
            left=monster.left,
            full=group.wounds,
            dice=dice if place < placed else "waits",
            conditions=tuple(condition.state for condition in dungeon.turn.shown(monster.id)),
        )
        rows.append(row)
    return rows
