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
def heal(game: Record, figure: Record, effect: Record) -> None:
    """Give back what an effect heals."""
    thrown = draw_total(game, effect.dice, effect.sides)
    note_all(game, Event.THREW, figure.number, effect.dice, thrown, 0)
    amount = effect.amount + thrown
    regained = body_regained(whole(figure.body), whole(figure.full_body), amount)
    figure.body += regained
    note_all(game, Event.HEALED, figure.number, regained, figure.body, 0)


@called
def _rescue(game: Record, hero: Record) -> None:
    """At 0 Body, a hero's own potion saves him, or his own spell if there is time for it."""
    cards = held_for(game, hero, Purpose.HEAL)
    has_acted = hero.acted
    is_any_time = game.play.monsters_turn or not game.play.in_rounds
    while cards and not hero.body:
        number = lowest_bit(cards)
        cards &= cards - 1
        if is_any_time or has_time_for(game, hero, number):
            spend(game, hero, number, hero)
            hero.acted = has_acted
            card = game.cards[number]
            for index in range(card.start, card.end):
                if game.effects[index].verb == Verb.HEAL:
                    heal(game, hero, game.effects[index])


@called
def _fall(game: Record, hero: Record) -> None:
    """Whatever was in force on a hero ends."""
    hero.boost_count = hero.extra_attacks = hero.miss_turns = hero.sleep = 0
    hero.in_pit = hero.afraid = hero.commanded = False
    sift(game, hero, NONE)


@called
def remove(game: Record, figure: Record, status: Status) -> None:
    """Take a figure off the board for good."""
    if figure.status == Status.UP or figure.status == Status.FALLEN:
        lift(game, figure)
    figure.status = status.value
    play = game.play
    if figure.is_hero:
        _fall(game, figure)
        if figure.number == play.leader or status == Status.DEAD:
            think_again(game)
        return
    kept = 0
    for place in range(play.awake_count):
        if game.awake[place] != figure.number:
            game.awake[kept] = game.awake[place]
            kept += 1
    play.awake_count = kept
    think_again(game)


@called
def _is_lair_broken(game: Record) -> bool:
    """Whether enough monsters are slain, and their leader if they have one."""
    if game.play.kills < game.goal_kills:
        return False
    for number in range(game.play.figure_count):
        figure = game.figures[number]
        if figure.is_goal and figure.status != Status.DEAD:
            return False
    return True


@called
def _die(game: Record, figure: Record, by: Record) -> None:
    note(game, Event.DIED, figure.number, 0)
    remove(game, figure, Status.DEAD)
    if figure.is_hero:
        return
    play = game.play
    play.kills += 1
    if by.is_hero:
        gain_all(game, by, game.loot[figure.number])
    if _is_lair_broken(game) if game.goal == Goal.KILLS else figure.is_goal:
        meet_goal(game)


@called
def wound(game: Record, figure: Record, damage: int, by: Record) -> None:
    """Deal some damage, which may be none."""
    # One who has not been met is never slain out of sight.
    lost = body_lost(whole(figure.body) - (figure.status == Status.HIDDEN), damage)
    if not lost:
        return
    figure.body -= lost
    note_all(game, Event.WOUNDED, figure.number, lost, figure.body, 0)
    progress(game)
    game.play.eventful = True
    expire(game, figure, UNTIL_DAMAGED)
    if figure.is_hero:
        game.body_lost[figure.cell] += -lost if game.is_taking_back else lost
        if game.play.job == Job.LOOT:
            # He may no longer care to.
            game.play.job = Job.UNDECIDED.value
    if figure.body:
        return
    if figure.is_hero:
        _fall(game, figure)
        figure.status = Status.FALLEN.value
        game.play.fallen |= 1 << figure.number
    else:
        _die(game, figure, by)


@called
def tend(game: Record) -> None:
    """The first of the fallen is saved, or dies."""
    hero = game.figures[lowest_bit(game.play.fallen)]
    game.play.fallen &= game.play.fallen - 1
    if hero.status != Status.FALLEN:
        return
    hero.status = Status.UP.value
    _rescue(game, hero)
    if not hero.body:
        _die(game, hero, hero)
