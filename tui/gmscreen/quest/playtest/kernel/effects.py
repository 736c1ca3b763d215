"""The playtest's interpreter of steps on figures, and whom a card reaches."""

from gmscreen.compiling.jit import Record, called, whole
from gmscreen.compiling.streams import draw_below, draw_symbols
from gmscreen.quest.playtest.kernel.blows import blow
from gmscreen.quest.playtest.kernel.board import arrive, bring_on, lift
from gmscreen.quest.playtest.kernel.boosts import boost
from gmscreen.quest.playtest.kernel.fills import begin, is_free, seed, spread_through_figures
from gmscreen.quest.playtest.kernel.hands import change_gear, gain, kit_after, spend
from gmscreen.quest.playtest.kernel.layout import NONE, Aim, Event, State, Status
from gmscreen.quest.playtest.kernel.recording import note, note_all
from gmscreen.quest.playtest.kernel.sight import EAST, NORTH, SOUTH, WEST, is_open, is_open_across
from gmscreen.quest.playtest.kernel.wounds import heal, remove, wound
from gmscreen.rules.blows import damage_after_save
from gmscreen.rules.dice import SIDES, at_least
from gmscreen.rules.effect_steps import Verb
from gmscreen.rules.mind import can_be_put_to_sleep, resists
from gmscreen.rules.turns import with_turns_lost


@called
def passes_mind_roll(game: Record, figure: Record, target: int) -> bool:
    """Whether one of a figure's Mind dice reaches a target."""
    count = draw_symbols(game, figure.mind, at_least(target))
    note_all(game, Event.THREW, figure.number, figure.mind, count, 0)
    return resists(count)


@called
def _summon(game: Record, caster: Record, card: int) -> None:
    face = draw_below(game, SIDES)
    note_all(game, Event.THREW, caster.number, 1, face + 1, 0)
    place = 0
    while game.summons[card, face, place] != NONE:
        number = arrive(game, game.summons[card, face, place], caster.cell)
        if number != NONE:
            game.figures[number].home = caster.home
        place += 1


@called
def _vanish(game: Record, caster: Record) -> None:
    """The caster reappears on the free square that is farthest away, of those that were seen."""
    fill = game.local
    begin(fill)
    seed(fill, caster.cell)
    spread_through_figures(game, fill, 0, 0)
    for place in range(fill.count - 1, 0, -1):
        if is_free(game, fill.order[place]):
            lift(game, caster)
            bring_on(game, caster, fill.order[place], NONE)
            return


@called
def _revive(game: Record, user: Record, hero: Record) -> None:
    if bring_on(game, hero, user.cell, NONE):
        hero.body = hero.full_body
        note_all(game, Event.HEALED, hero.number, hero.body, hero.body, 0)


@called
def can_affect(game: Record, step: Record, target: Record) -> bool:
    """Whether a step could do anything to a figure."""
    if step.traits != NONE and not target.traits & step.traits:
        return False
    if step.verb == Verb.SLEEP:
        return can_be_put_to_sleep(whole(target.mind), whole(target.sleep))
    if step.verb == Verb.RUIN:
        return bool(target.is_hero and kit_after(game, target, step.amount) != target.kit)
    return True


@called
def apply(game: Record, user: Record, card: int, index: int, target: Record) -> None:
    """One step of a card or a twist, on one figure."""
    step = game.effects[index]
    verb = step.verb
    if not can_affect(game, step, target):
        return
    if step.resist and passes_mind_roll(game, target, step.resist):
        note(game, Event.RESISTED, target.number, 0)
    elif verb == Verb.HARM:
        saves = draw_symbols(game, step.dice, step.symbol)
        note_all(game, Event.THREW, target.number, step.dice, saves, 0)
        wound(game, target, damage_after_save(step.amount, saves), user)
    elif verb == Verb.HEAL:
        heal(game, target, step)
    elif verb == Verb.DELAY:
        note(game, Event.AFFLICTED, target.number, State.DELAYED.value)
        target.miss_turns = with_turns_lost(whole(target.miss_turns), step.amount)
    elif verb == Verb.SLEEP:
        note(game, Event.AFFLICTED, target.number, State.ASLEEP.value)
        target.sleep = step.amount
    elif verb == Verb.STRIKE:
        blow(game, user, target, step.amount)
    elif verb == Verb.EXTRA_ATTACK:
        user.extra_attacks += step.amount
    elif verb == Verb.MODIFY:
        boost(game, target, index)
    elif verb == Verb.FRIGHTEN:
        note(game, Event.AFFLICTED, target.number, State.AFRAID.value)
        target.afraid = True
    elif verb == Verb.COMMAND:
        note(game, Event.AFFLICTED, target.number, State.COMMANDED.value)
        target.commanded = True
    elif verb == Verb.SUMMON:
        _summon(game, user, card)
    elif verb == Verb.RUIN:
        change_gear(game, target, step.amount, Event.RUINED)
    elif verb == Verb.REVIVE:
        _revive(game, user, target)
    elif verb == Verb.VANISH:
        _vanish(game, user)
    elif verb == Verb.ESCAPE:
        note(game, Event.ESCAPED, target.number, 0)
        remove(game, target, Status.GONE)
    elif verb == Verb.GIVE:
        gain(game, target, step.amount)
    else:
        raise NotImplementedError("The playtest does not know a step.")


@called
def _is_in_line(game: Record, cell: int, target: int, other: int) -> bool:
    """Whether a bolt that flies past a target comes to another cell before it meets a wall."""
    east = game.cells[target].x - game.cells[cell].x
    south = game.cells[target].y - game.cells[cell].y
    across = EAST if east > 0 else WEST
    down = SOUTH if south > 0 else NORTH
    while True:
        if east and south:
            is_clear = is_open_across(game, cell, across, down)
        else:
            is_clear = is_open(game, cell, across if east else down)
        if not is_clear:
            return False
        if east:
            cell += game.strides[across]
        if south:
            cell += game.strides[down]
        if cell == other:
            return True


@called
def is_reached(game: Record, user: Record, card: int, target: Record, other: Record) -> bool:
    """Whether a card that is aimed at a target takes in another figure."""
    aim = game.cards[card].aim
    if other.number == target.number:
        return True
    if other.status != Status.UP or other.number == user.number:
        return False
    if aim == Aim.LINE:
        return _is_in_line(game, user.cell, target.cell, other.cell)
    is_near = game.cells[other.cell].zones & game.cells[user.cell].zones != 0
    is_foe = other.is_hero != user.is_hero
    return bool(is_near and (aim == Aim.ROOM or (aim == Aim.FOES and is_foe)))


@called
def use(game: Record, user: Record, number: int, target: Record) -> None:
    """Cast a spell or use an item."""
    card = game.cards[number]
    spend(game, user, number, target)
    if target.is_hero != user.is_hero:
        game.play.calm = 0
    hits_many = Aim.FOES <= card.aim <= Aim.LINE
    first = 0 if hits_many else whole(target.number)
    end = game.play.figure_count if hits_many else first + 1
    for place in range(first, end):
        other = game.figures[place]
        if is_reached(game, user, number, target, other):
            note(game, Event.REACHED, place, 0)
            for index in range(card.start, card.end):
                if other.status == Status.UP or card.aim == Aim.FALLEN:
                    apply(game, user, number, index, other)
