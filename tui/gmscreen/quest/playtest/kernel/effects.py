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
def passes_mind_roll(table: Record, figure: Record, target: int) -> bool:
    """Whether one of a figure's Mind dice reaches a target."""
    count = draw_symbols(table, figure.mind, at_least(target))
    note_all(table, Event.THREW, figure.number, figure.mind, count, 0)
    return resists(count)


@called
def _summon(table: Record, caster: Record, card: int) -> None:
    face = draw_below(table, SIDES)
    note_all(table, Event.THREW, caster.number, 1, face + 1, 0)
    place = 0
    while table.summons[card, face, place] != NONE:
        number = arrive(table, table.summons[card, face, place], caster.cell)
        if number != NONE:
            table.figures[number].home = caster.home
        place += 1


@called
def _vanish(table: Record, caster: Record) -> None:
    """The caster reappears on the free square that is farthest away, of those that were seen."""
    fill = table.local
    begin(fill)
    seed(fill, caster.cell)
    spread_through_figures(table, fill, 0, 0)
    for place in range(fill.count - 1, 0, -1):
        if is_free(table, fill.order[place]):
            lift(table, caster)
            bring_on(table, caster, fill.order[place], NONE)
            return


@called
def _revive(table: Record, user: Record, hero: Record) -> None:
    if bring_on(table, hero, user.cell, NONE):
        hero.body = hero.full_body
        note_all(table, Event.HEALED, hero.number, hero.body, hero.body, 0)


@called
def can_affect(table: Record, step: Record, target: Record) -> bool:
    """Whether a step could do anything to a figure."""
    if step.traits != NONE and not target.traits & step.traits:
        return False
    if step.verb == Verb.SLEEP:
        return can_be_put_to_sleep(whole(target.mind), whole(target.sleep))
    if step.verb == Verb.RUIN:
        return bool(target.is_hero and kit_after(table, target, step.amount) != target.kit)
    return True


@called
def apply(table: Record, user: Record, card: int, index: int, target: Record) -> None:
    """One step of a card or a twist, on one figure."""
    step = table.effects[index]
    verb = step.verb
    if not can_affect(table, step, target):
        return
    if step.resist and passes_mind_roll(table, target, step.resist):
        note(table, Event.RESISTED, target.number, 0)
    elif verb == Verb.HARM:
        saves = draw_symbols(table, step.dice, step.symbol)
        note_all(table, Event.THREW, target.number, step.dice, saves, 0)
        wound(table, target, damage_after_save(step.amount, saves), user)
    elif verb == Verb.HEAL:
        heal(table, target, step)
    elif verb == Verb.DELAY:
        note(table, Event.AFFLICTED, target.number, State.DELAYED.value)
        target.miss_turns = with_turns_lost(whole(target.miss_turns), step.amount)
    elif verb == Verb.SLEEP:
        note(table, Event.AFFLICTED, target.number, State.ASLEEP.value)
        target.sleep = step.amount
    elif verb == Verb.STRIKE:
        blow(table, user, target, step.amount)
    elif verb == Verb.EXTRA_ATTACK:
        user.extra_attacks += step.amount
    elif verb == Verb.MODIFY:
        boost(table, target, index)
    elif verb == Verb.FRIGHTEN:
        note(table, Event.AFFLICTED, target.number, State.AFRAID.value)
        target.afraid = True
    elif verb == Verb.COMMAND:
        note(table, Event.AFFLICTED, target.number, State.COMMANDED.value)
        target.commanded = True
    elif verb == Verb.SUMMON:
        _summon(table, user, card)
    elif verb == Verb.RUIN:
        change_gear(table, target, step.amount, Event.RUINED)
    elif verb == Verb.REVIVE:
        _revive(table, user, target)
    elif verb == Verb.VANISH:
        _vanish(table, user)
    elif verb == Verb.ESCAPE:
        note(table, Event.ESCAPED, target.number, 0)
        remove(table, target, Status.GONE)
    elif verb == Verb.GIVE:
        gain(table, target, step.amount)
    else:
        raise NotImplementedError("The playtest does not know a step.")


@called
def _is_in_line(table: Record, cell: int, target: int, other: int) -> bool:
    """Whether a bolt that flies past a target comes to another cell before it meets a wall."""
    east = table.cells[target].x - table.cells[cell].x
    south = table.cells[target].y - table.cells[cell].y
    across = EAST if east > 0 else WEST
    down = SOUTH if south > 0 else NORTH
    while True:
        if east and south:
            is_clear = is_open_across(table, cell, across, down)
        else:
            is_clear = is_open(table, cell, across if east else down)
        if not is_clear:
            return False
        if east:
            cell += table.strides[across]
        if south:
            cell += table.strides[down]
        if cell == other:
            return True


@called
def is_reached(table: Record, user: Record, card: int, target: Record, other: Record) -> bool:
    """Whether a card that is aimed at a target takes in another figure."""
    aim = table.cards[card].aim
    if other.number == target.number:
        return True
    if other.status != Status.UP or other.number == user.number:
        return False
    if aim == Aim.LINE:
        return _is_in_line(table, user.cell, target.cell, other.cell)
    is_near = table.cells[other.cell].zones & table.cells[user.cell].zones != 0
    is_foe = other.is_hero != user.is_hero
    return bool(is_near and (aim == Aim.ROOM or (aim == Aim.FOES and is_foe)))


@called
def use(table: Record, user: Record, number: int, target: Record) -> None:
    """Cast a spell or use an item."""
    card = table.cards[number]
    spend(table, user, number, target)
    if target.is_hero != user.is_hero:
        table.play.calm = 0
    hits_many = Aim.FOES <= card.aim <= Aim.LINE
    first = 0 if hits_many else whole(target.number)
    end = table.play.figure_count if hits_many else first + 1
    for place in range(first, end):
        other = table.figures[place]
        if is_reached(table, user, number, target, other):
            note(table, Event.REACHED, place, 0)
            for index in range(card.start, card.end):
                if other.status == Status.UP or card.aim == Aim.FALLEN:
                    apply(table, user, number, index, other)
