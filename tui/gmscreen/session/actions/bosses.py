"""Balancing a boss in its room, to a chance of a death. Finding its stats takes a second or two."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.shares import percent
from gmscreen.catalog.entries import Stats
from gmscreen.catalog.loadout import is_hand_weapon
from gmscreen.quest.generation.villain import least_stats
from gmscreen.quest.plan.steps import room_address
from gmscreen.quest.playtest.setup import Setup, setup_of
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.scenario.parts import Piece, definite
from gmscreen.session.actions import quests
from gmscreen.session.actions.deeds import ready
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.line_ups import boss_in
from gmscreen.session.playtesting import Danger, at_the_door, rate

MOST_ATTACK = 10
MOST_DEFEND = 8
MOST_BODY = 20
NEAR_ENOUGH = 0.02
_BODY_A_DIE = 3
"""A die more or fewer is as great a change as this much Body."""


class Balanced(NamedTuple):
    """A boss as it `was` and as it is to be, with the danger that its room will then show."""

    was: Piece
    boss: Piece
    danger: Danger
    wanted: float

    @property
    def miss(self) -> float:
        """By how much more than is near enough it misses the wanted chance."""
        return max(0, round(abs(self.danger.death - self.wanted) - NEAR_ENOUGH, 6))

    @property
    def words(self) -> str:
        """What changes, and what comes of it."""
        changes = (
            f"{label} {getattr(self.was.stats, stat)} to {getattr(self.boss.stats, stat)}"
            for label, stat in (("Attack", "attack"), ("Defend", "defense"), ("Body", "body"))
            if getattr(self.was.stats, stat) != getattr(self.boss.stats, stat)
        )
        what = f"Balanced {definite(self.boss)}: {', '.join(changes) or 'no change'}."
        odds = f"A hero dies in {percent(self.danger.death, 0)} {self.danger.fight}."
        if not self.miss:
            return f"{what} {odds}"
        advice = "less, take out" if self.danger.death > self.wanted else "more, add"
        nearest = f"That is the nearest to {100 * self.wanted:g}%: for {advice} monsters."
        return f"{what} {odds} {nearest}"


def boss_room(context: ActionContext, letter: str) -> tuple[Piece, Setup]:
    """A room's boss, and the room to play. Raises GmError if that cannot be balanced."""
    quest = ready(context)
    boss = boss_in(quest, letter)
    if boss is None:
        raise GmError(f"Room {letter} has no monster to balance.")
    return boss, at_the_door(setup_of(quest, context.catalog, context.game_data.library), letter)


def balance(context: ActionContext, letter: str, wanted: float) -> Balanced:
    """The least change to a room's boss that gives a chance of a death, or else the nearest.

    Each try is the room's own rating, so the chance that is found is the one that is then shown.
    """
    was, room = boss_room(context, letter)
    assert was.stats is not None, "a boss has stats"
    now = was.stats
    least = least_stats(was, now.body - room.quest.play.body(was), context.catalog)
    bodies = range(least.body, max(MOST_BODY, now.body, least.body) + 1)

    @cache
    def tried(stats: Stats) -> Balanced:
        boss = was if stats == now else was.but(stats=stats, boss=True)
        quest = replace(room.quest, scenario=with_pieces(room.quest.scenario, boss))
        return Balanced(was, boss, rate(replace(room, quest=quest)), wanted)

    def rank(stats: Stats) -> tuple[float, int]:
        return tried(stats).miss, _change(now, stats)

    def with_best_body(dice: Stats) -> Stats:
        choices = [dice.but(body=body) for body in bodies]
        past = bisect_left(choices, wanted, key=lambda stats: tried(stats).danger.death)
        unchanged = [stats for stats in choices if stats.body == now.body]
        return min(choices[max(0, past - 1) : past + 1] + unchanged, key=rank)

    all_dice = list(_dice(was, now, least))
    weakest = min(all_dice, key=lambda dice: (dice.attack, dice.defense)).but(body=least.body)
    if tried(weakest).danger.death > wanted + NEAR_ENOUGH:
        return tried(weakest)
    first, *others = sorted(all_dice, key=lambda dice: _change(now, dice))
    best = with_best_body(first)
    for dice in others:
        if rank(best) <= (0, _change(now, dice)):
            break
        best = min(best, with_best_body(dice), key=rank)
    return tried(best)


def keep(context: ActionContext, balanced: Balanced) -> Decision:
    """Make the edit that a balancing of the present quest chose."""
    quest = quests.current(context)
    later = quests.redrawn(context, quest, with_pieces(quest.scenario, balanced.boss))
    address = room_address(balanced.boss.area)
    return Decision("quest", balanced.words, quest.difference(later), address)


def _dice(boss: Piece, now: Stats, least: Stats) -> Iterator[Stats]:
    """Its stats with each Attack and Defend to try. Defend rises only beside Attack."""
    attacks = range(least.attack, max(MOST_ATTACK, now.attack, least.attack) + 1)
    if any(map(is_hand_weapon, boss.gear)):
        attacks = range(now.attack, now.attack + 1)  # It rolls its weapon's dice.
    defense = max(now.defense, least.defense)
    for attack in attacks:
        yield now.but(attack=attack, defense=defense)
        higher = min(MOST_DEFEND, defense + attack - now.attack)
        if higher > defense:
            yield now.but(attack=attack, defense=higher)
    for lower in range(least.defense, defense):
        yield now.but(attack=attacks[0], defense=lower)


def _change(before: Stats, after: Stats) -> int:
    """In squares, so that a little more of two stats is less than much more of one."""
    dice = (after.attack - before.attack, after.defense - before.defense)
    steps = (*(_BODY_A_DIE * step for step in dice), after.body - before.body)
    return sum(step * step for step in steps)
