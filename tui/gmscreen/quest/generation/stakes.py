"""How much a room threatens and how much it offers, in rough points that only serve to rank."""

from collections.abc import Iterable

from gmscreen.quest.plan.steps import Plan
from gmscreen.quest.scenario.parts import Find, Piece

TRAP_DANGER = 8
UNKNOWN_DANGER = 18
SPELL_DANGER = 10
LAIR_SHARE = 0.75
ITEM_WORTH = 60
_WORTH_BY_FAMILY = {"artifact": 400, "weapon": 200, "armor": 200}


def danger(pieces: Iterable[Piece]) -> int:
    """A monster counts by how hard it hits and how long it lasts: a Goblin 10, an Orc 18."""
    points = 0
    for piece in pieces:
        if piece.kind == "trap":
            points += TRAP_DANGER
        elif piece.kind == "monster" and (stats := piece.geared_stats):
            points += piece.most_dice * stats.body * (4 + stats.defense)
            points += SPELL_DANGER * len(piece.spells)
        elif piece.kind == "monster":
            points += UNKNOWN_DANGER
    return points


def lairs(plan: Plan) -> set[str]:
    """The rooms fit for a villain: the best guarded, of those with an archenemy if any has one."""
    guards = {letter: plan.contents[letter].monsters for letter in plan.rooms}
    ruled = [letter for letter in guards if any(monster.boss for monster in guards[letter])]
    dangers = {letter: danger(guards[letter]) for letter in ruled or guards}
    deadliest = max(dangers.values(), default=0)
    return {letter for letter, points in dangers.items() if points >= LAIR_SHARE * deadliest}


def worth(finds: Iterable[Find]) -> int:
    """About what some finds would fetch in gold."""
    return sum(find.gold or _WORTH_BY_FAMILY.get(find.item.family, ITEM_WORTH) for find in finds)
