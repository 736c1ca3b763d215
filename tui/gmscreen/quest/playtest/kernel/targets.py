"""Whom to attack, and from where."""

from gmscreen.compiling.jit import Record, called, inlined
from gmscreen.quest.playtest.kernel.blows import best_weapon, dice_against
from gmscreen.quest.playtest.kernel.fills import cost, fill_moves
from gmscreen.quest.playtest.kernel.layout import FAR, HERO, MONSTER, NONE, SOLID, Status
from gmscreen.quest.playtest.kernel.movement import can_stop
from gmscreen.quest.playtest.kernel.sight import is_open, is_open_round, squares_apart

_TOUGH = 6
"""The Attack times Body from which a monster is worth a spell."""
_A_DIE = 10_000_000
"""To a monster, one more die outweighs any walk and any choice of victim."""


@inlined
def is_tough(monster: Record) -> bool:
    """Whether a monster is worth a spell or a potion."""
    return bool(monster.weapons[0].dice * monster.body >= _TOUGH or monster.hand)


@inlined
def menace(monster: Record) -> int:
    """A monster's Attack for its Body and Defend: whom heroes would be rid of first."""
    attack = monster.weapons[0].dice + (2 if monster.hand else 0)
    worth: int = 600 * attack // (monster.body * (6 + max(monster.defense, 0)))
    return worth


@called
def list_foes(table: Record, figure: Record) -> None:
    """Make `foes` those whom a figure would attack. One who is commanded turns on his own side."""
    count = 0
    if figure.is_hero != figure.commanded:
        for place in range(table.play.awake_count):
            if table.awake[place] != figure.number:
                table.foes[count] = table.awake[place]
                count += 1
    else:
        for number in range(table.party_count):
            if table.figures[number].status == Status.UP and number != figure.number:
                table.foes[count] = number
                count += 1
    table.foe_count = count


@called
def _is_exposed(table: Record, hero: Record, cell: int, victim: int) -> bool:
    """Whether a second monster stands next to a cell, or could step round the victim to it."""
    for direction in range(4):
        if not is_open(table, cell, direction):
            continue
        side = cell + table.strides[direction]
        flags = table.cells[side].flags
        if side == victim or flags & SOLID or (flags & HERO and side != hero.cell):
            continue
        if flags & MONSTER:
            return True
        for onward in range(4):
            if cell + table.strides[onward] != victim or onward & 1 == direction & 1:
                continue
            corner = side + table.strides[onward]
            is_loop = is_open_round(table, side, onward, direction ^ 2)
            if is_loop and not table.cells[corner].flags & (SOLID | HERO):
                return True
    return False


@inlined
def _appeal(table: Record, figure: Record, cell: int, victim: Record, weapon: int) -> int:
    steps = cost(table.local, cell)
    dice = dice_against(figure.weapons[weapon], victim)
    if figure.is_hero:
        return 8 * dice * menace(victim) - steps
    appeal: int = -1000 * steps - victim.body
    if table.ruthless:
        appeal = -1000 * victim.body - steps
    return _A_DIE * dice + appeal


@called
def _weigh(table: Record, figure: Record, cell: int, victim: Record, wary: bool, best: int) -> int:
    """The better of `best` and an attack from a cell, which is then the chosen one."""
    if cost(table.local, cell) == FAR or not can_stop(table, figure, cell):
        return best
    weapon = best_weapon(table, figure, cell, victim)
    if weapon == NONE:
        return best
    appeal = _appeal(table, figure, cell, victim, weapon)
    if appeal <= best:
        return best
    if wary and cell != figure.cell:
        needs_jump = cost(table.local, cell) != table.local.spots[cell].length
        if needs_jump or _is_exposed(table, figure, cell, victim.cell):
            return best
    table.chosen_cell = cell
    table.chosen_figure = victim.number
    return appeal


@called
def choose_attack(table: Record, figure: Record, steps: int, wary: bool) -> bool:
    """Whether one of `foes` can be attacked within some steps. The `chosen_` fields say how.

    One who is `wary` goes only where a single monster can get at him.
    """
    fill = table.local
    is_any_near = figure.reaches_far
    for place in range(table.foe_count):
        victim = table.figures[table.foes[place]]
        is_any_near |= squares_apart(table, figure.cell, victim.cell) <= steps + 1
    if not is_any_near:
        return False
    fill_moves(table, figure, steps)
    best = -FAR
    for place in range(table.foe_count):
        victim = table.figures[table.foes[place]]
        if figure.reaches_far or not steps:
            for index in range(fill.count):
                best = _weigh(table, figure, fill.order[index], victim, wary, best)
            continue
        for direction in range(4):
            if is_open(table, victim.cell, direction):
                cell = victim.cell + table.strides[direction]
                best = _weigh(table, figure, cell, victim, wary, best)
    return best != -FAR
