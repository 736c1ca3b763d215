"""Wounds, healing and death."""

from gmscreen.compiling.jit import Record, called, lowest_bit, whole
from gmscreen.compiling.streams import draw_total
from gmscreen.quest.playtest.kernel.board import lift, meet_goal, think_again
from gmscreen.quest.playtest.kernel.boosts import expire, sift
from gmscreen.quest.playtest.kernel.hands import gain_all, has_time_for, held_for, spend
from gmscreen.quest.playtest.kernel.layout import NONE, Event, Goal, Job, Purpose, Status
from gmscreen.quest.playtest.kernel.recording import note, note_all, progress
from gmscreen.rules.body import body_lost, body_regained
from gmscreen.rules.durations import UNTIL_DAMAGED
from gmscreen.rules.effect_steps import Verb


@called
def heal(table: Record, figure: Record, effect: Record) -> None:
    """Give back what an effect heals."""
    thrown = draw_total(table, effect.dice, effect.sides)
    note_all(table, Event.THREW, figure.number, effect.dice, thrown, 0)
    amount = effect.amount + thrown
    regained = body_regained(whole(figure.body), whole(figure.full_body), amount)
    figure.body += regained
    note_all(table, Event.HEALED, figure.number, regained, figure.body, 0)


@called
def _rescue(table: Record, hero: Record) -> None:
    """At 0 Body, a hero's own potion saves him, or his own spell if there is time for it."""
    cards = held_for(table, hero, Purpose.HEAL)
    has_acted = hero.acted
    is_any_time = table.play.monsters_turn or not table.play.in_rounds
    while cards and not hero.body:
        number = lowest_bit(cards)
        cards &= cards - 1
        if is_any_time or has_time_for(table, hero, number):
            spend(table, hero, number, hero)
            hero.acted = has_acted
            card = table.cards[number]
            for index in range(card.start, card.end):
                if table.effects[index].verb == Verb.HEAL:
                    heal(table, hero, table.effects[index])


@called
def _fall(table: Record, hero: Record) -> None:
    """Whatever was in force on a hero ends."""
    hero.boost_count = hero.extra_attacks = hero.miss_turns = hero.sleep = 0
    hero.in_pit = hero.afraid = hero.commanded = False
    sift(table, hero, NONE)


@called
def remove(table: Record, figure: Record, status: Status) -> None:
    """Take a figure off the board for good."""
    if figure.status == Status.UP or figure.status == Status.FALLEN:
        lift(table, figure)
    figure.status = status.value
    play = table.play
    if figure.is_hero:
        _fall(table, figure)
        if figure.number == play.leader or status == Status.DEAD:
            think_again(table)
        return
    kept = 0
    for place in range(play.awake_count):
        if table.awake[place] != figure.number:
            table.awake[kept] = table.awake[place]
            kept += 1
    play.awake_count = kept
    think_again(table)


@called
def _die(table: Record, figure: Record, by: Record) -> None:
    note(table, Event.DIED, figure.number, 0)
    remove(table, figure, Status.DEAD)
    if figure.is_hero:
        return
    play = table.play
    play.kills += 1
    if by.is_hero:
        gain_all(table, by, table.loot[figure.number])
    if figure.is_goal or (table.goal == Goal.KILLS and play.kills >= table.goal_kills):
        meet_goal(table)


@called
def wound(table: Record, figure: Record, damage: int, by: Record) -> None:
    """Deal some damage, which may be none."""
    # One who has not been met is never slain out of sight.
    lost = body_lost(whole(figure.body) - (figure.status == Status.HIDDEN), damage)
    if not lost:
        return
    figure.body -= lost
    note_all(table, Event.WOUNDED, figure.number, lost, figure.body, 0)
    progress(table)
    table.play.eventful = True
    expire(table, figure, UNTIL_DAMAGED)
    if figure.is_hero:
        table.body_lost[figure.cell] += -lost if table.is_taking_back else lost
        if table.play.job == Job.LOOT:
            # He may no longer care to.
            table.play.job = Job.UNDECIDED.value
    if figure.body:
        return
    if figure.is_hero:
        _fall(table, figure)
        figure.status = Status.FALLEN.value
        table.play.fallen |= 1 << figure.number
    else:
        _die(table, figure, by)


@called
def tend(table: Record) -> None:
    """The first of the fallen is saved, or dies."""
    hero = table.figures[lowest_bit(table.play.fallen)]
    table.play.fallen &= table.play.fallen - 1
    if hero.status != Status.FALLEN:
        return
    hero.status = Status.UP.value
    _rescue(table, hero)
    if not hero.body:
        _die(table, hero, hero)
