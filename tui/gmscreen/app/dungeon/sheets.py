"""What the Dungeon tab lists in its dialogs."""

from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.widgets.spans import Par, fact, par
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.state import Dungeon, Monster
from gmscreen.dungeon.tile_key import hit_facts


def tracked(dungeon: Dungeon, tile: int) -> list[Tracked]:
    """The monsters' lines in the tracker, with the warriors on a tile."""
    return [_tracked(monster) for monster in foes.most_pressing_first(dungeon, tile)]


def _tracked(monster: Monster) -> Tracked:
    group = monster.group
    aside = f"tile {monster.tile}"
    toughness = group.stat("T", 0)
    if toughness:
        aside = f"T{toughness}+{group.stat('Armour', 0)} · {aside}"
    return Tracked(monster.id, foes.numbered_name(monster), monster.left, group.wounds, aside)


def to_hit_sheet(dungeon: Dungeon, tile: int) -> Sheet:
    """The to-hit table, and the numbers for the monsters on a tile."""
    skills = range(1, scores.MAX_SKILL + 1)
    heading = "    " + "".join(f"{skill:>4}" for skill in skills)
    lines = [
        par("Attacker's Weapon Skill down the side, defender's along the top.", "muted"),
        Par([(heading, "key")], wrap=False),
    ]
    for attacker in skills:
        row = "".join(f"{scores.to_hit(attacker, defender):>3}+" for defender in skills)
        lines.append(Par([(f"{attacker:>4}", "key"), (row, "")], wrap=False))
    for group in foes.kinds_on(dungeon, tile):
        lines.append(par())
        lines.append(par(f"{group.name}, against level 1 warriors", "title"))
        lines += [fact(*line) for line in hit_facts(group)]
    return Sheet("To hit", lines)


def summary_sheet(dungeon: Dungeon) -> Sheet:
    """How the dungeon has gone."""
    return Sheet(dungeon.title, [fact(*line) for line in scores.summary(dungeon)])
