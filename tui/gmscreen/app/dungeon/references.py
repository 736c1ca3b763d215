"""What the Dungeon tab lists in its dialogs."""

from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.widgets.spans import Par, aloud, fact, keyed, par
from gmscreen.base.words import listed, tallied
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import rules
from gmscreen.dungeon.play.kit import box_party
from gmscreen.dungeon.play.warriors import alive
from gmscreen.dungeon.state import Dungeon, Monster
from gmscreen.dungeon.tile_key import hit_facts


def tracked(dungeon: Dungeon, tile: int) -> list[Tracked]:
    """The monsters' lines in the tracker, with the warriors on a tile, and then the warriors'."""
    monsters = [_tracked(monster) for monster in foes.most_pressing_first(dungeon, tile)]
    warriors = [
        Tracked(one.id, one.name, one.left, one.wounds) for one in dungeon.warriors.values()
    ]
    return [*monsters, *warriors]


def _tracked(monster: Monster) -> Tracked:
    group = monster.group
    aside = f"tile {monster.tile}"
    toughness = group.stat("T", 0)
    if toughness:
        aside = f"T{toughness}+{group.stat('Armour', 0)} · {aside}"
    return Tracked(monster.id, foes.numbered_name(monster), monster.left, group.wounds, aside)


def to_hit_sheet(dungeon: Dungeon) -> Sheet:
    """The to-hit table, and the numbers for the monsters in the fight."""
    skills = range(1, rules.MAX_SKILL + 1)
    heading = "    " + "".join(f"{skill:>4}" for skill in skills)
    lines = [
        par("Attacker's Weapon Skill down the side, defender's along the top.", "muted"),
        Par([(heading, "key")], wrap=False),
    ]
    for attacker in skills:
        row = "".join(f"{rules.to_hit(attacker, defender):>3}+" for defender in skills)
        lines.append(Par([(f"{attacker:>4}", "key"), (row, "")], wrap=False))
    return Sheet("To hit", [*lines, par(), *hit_numbers(dungeon)])


def hit_numbers(dungeon: Dungeon) -> list[Par]:
    """The to-hit numbers between each kind of monster in the fight and each warrior."""
    warriors = alive(dungeon.warriors or box_party(dungeon.begun.seed))
    lines = []
    for group in foes.kinds_in_the_fight(dungeon):
        lines.append(par(group.name, "title"))
        lines += [fact(*line) for line in hit_facts(group, warriors, dungeon.turn)]
    return lines


def summary_sheet(dungeon: Dungeon) -> Sheet:
    """How the dungeon has gone."""
    lines = [fact(*line) for line in scores.summary(dungeon)]
    for warrior in dungeon.warriors.values():
        things = listed(tallied(item.name for item in warrior.items))
        fate = "dead" if warrior.dead else f"{warrior.gold} gold; {things}"
        lines.append(fact(warrior.name, fate))
    if dungeon.ending:
        onward = keyed(("esc 6", "shop and train"), ("esc N", "the next dungeon"))
        lines = [*aloud(dungeon.ending), par(), *lines, par(), onward]
    return Sheet(dungeon.title, lines)
