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
def list_foes(game: Record, figure: Record) -> None:
    """Make `foes` those whom a figure would attack. One who is commanded turns on his own side."""
    count = 0
    if figure.is_hero != figure.commanded:
        for place in range(game.play.awake_count):
            if game.awake[place] != figure.number:
                game.foes[count] = game.awake[place]
                count += 1
    else:
        for number in range(game.party_count):
            if game.figures[number].status == Status.UP and number != figure.number:
                game.foes[count] = number
                count += 1
    game.foe_count = count


@called
def _is_exposed(game: Record, hero: Record, cell: int, victim: int) -> bool:
    """Whether a second monster stands next to a cell, or could step round the victim to it."""
    for direction in range(4):
        if not is_open(game, cell, direction):
            continue
        side = cell + game.strides[direction]
        flags = game.cells[side].flags
        if side == victim or flags & SOLID or (flags & HERO and side != hero.cell):
            continue
        if flags & MONSTER:
            return True
        for onward in range(4):
            if cell + game.strides[onward] != victim or onward & 1 == direction & 1:
                continue
            corner = side + game.strides[onward]
            is_loop = is_open_round(game, side, onward, direction ^ 2)
            if is_loop and not game.cells[corner].flags & (SOLID | HERO):
                return True
    return False


@inlined
def _appeal(game: Record, figure: Record, cell: int, victim: Record, weapon: int) -> int:
    steps = cost(game.local, cell)
    dice = dice_against(figure.weapons[weapon], victim)
    if figure.is_hero:
        return 8 * dice * menace(victim) - steps
    appeal: int = -1000 * steps - victim.body
    if game.ruthless:
        appeal = -1000 * victim.body - steps
    return _A_DIE * dice + appeal


@called
def _weigh(game: Record, figure: Record, cell: int, victim: Record, wary: bool, best: int) -> int:
    """The better of `best` and an attack from a cell, which is then the chosen one."""
    if cost(game.local, cell) == FAR or not can_stop(game, figure, cell):
        return best
    weapon = best_weapon(game, figure, cell, victim)
    if weapon == NONE:
        return best
    appeal = _appeal(game, figure, cell, victim, weapon)
    if appeal <= best:
        return best
    if wary and cell != figure.cell:
        needs_jump = cost(game.local, cell) != game.local.spots[cell].length
        if needs_jump or _is_exposed(game, figure, cell, victim.cell):
            return best
    game.chosen_cell = cell
    game.chosen_figure = victim.number
    return appeal


@called
def choose_attack(game: Record, figure: Record, steps: int, wary: bool) -> bool:
    """Whether one of `foes` can be attacked within some steps. The `chosen_` fields say how.

    One who is `wary` goes only where a single monster can get at him.
    """
    fill = game.local
    is_any_near = figure.reaches_far
    for place in range(game.foe_count):
        victim = game.figures[game.foes[place]]
        is_any_near |= squares_apart(game, figure.cell, victim.cell) <= steps + 1
    if not is_any_near:
        return False
    fill_moves(game, figure, steps)
    best = -FAR
    for place in range(game.foe_count):
        victim = game.figures[game.foes[place]]
        if figure.reaches_far or not steps:
            for index in range(fill.count):
                best = _weigh(game, figure, fill.order[index], victim, wary, best)
            continue
        for direction in range(4):
            if is_open(game, victim.cell, direction):
                cell = victim.cell + game.strides[direction]
                best = _weigh(game, figure, cell, victim, wary, best)
    return best != -FAR
