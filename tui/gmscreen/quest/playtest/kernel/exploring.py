"""A hero's turn with no monster about. Each kind of turn says whether news cut it short."""

from gmscreen.compiling.jit import Record, called, inlined
from gmscreen.quest.playtest.kernel.board import open_door
from gmscreen.quest.playtest.kernel.casting import CARING, cast_any, use_on_self
from gmscreen.quest.playtest.kernel.deeds import is_stopped, settle, wait
from gmscreen.quest.playtest.kernel.destinations import choose_destination
from gmscreen.quest.playtest.kernel.fighting import is_frail
from gmscreen.quest.playtest.kernel.fills import cost
from gmscreen.quest.playtest.kernel.hands import held_for
from gmscreen.quest.playtest.kernel.layout import (
    ARMED,
    FAR,
    HAZARD,
    HOME,
    NONE,
    Event,
    Job,
    Purpose,
    Status,
)
from gmscreen.quest.playtest.kernel.movement import approach, take_station
from gmscreen.quest.playtest.kernel.recording import note, progress
from gmscreen.quest.playtest.kernel.searches import rooms_to_loot, search_here
from gmscreen.quest.playtest.kernel.traps import can_disarm
from gmscreen.quest.playtest.kernel.wounds import remove

_GATHERED = 7
"""The leader goes on when everyone is within so many steps."""
_PATIENCE = 3
"""How many rounds he waits for them. After twice as many, they stop waiting for him."""
_LONG_WAY = 24


@called
def _is_gathered(game: Record) -> bool:
    if not game.careful or game.play.waited >= _PATIENCE:
        return True
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and _GATHERED < cost(game.toward, hero.cell) < FAR:
            return False
    return True


@inlined
def _traps_to_leave(game: Record, hero: Record) -> int:
    """The flags of the traps that a hero leaves for a comrade to disarm."""
    if not game.careful or game.play.waited >= _PATIENCE or can_disarm(hero):
        return 0
    for number in range(game.party_count):
        if game.figures[number].status == Status.UP and can_disarm(game.figures[number]):
            return ARMED | HAZARD
    return 0


@inlined
def _distance_to_keep(game: Record, hero: Record) -> int:
    """How near to the destination a hero will go."""
    play = game.play
    if play.job == Job.LOOT:
        return 0 if rooms_to_loot(game, hero) >> play.subject & 1 else 2
    if play.job == Job.SEARCH or play.job == Job.GO_HOME:
        return 0
    if game.careful and hero.number != play.leader and play.waited < 2 * _PATIENCE:
        return 3 if is_frail(hero) else 1
    return 0 if play.job == Job.OPEN or _is_gathered(game) else 1


@called
def _leave(game: Record, hero: Record) -> None:
    note(game, Event.WENT_HOME, hero.number, 0)
    remove(game, hero, Status.HOME)
    progress(game)


@called
def _go_through_rock(game: Record, hero: Record) -> bool:
    """One who is cut off from home uses what takes him through walls, if he has it."""
    if not use_on_self(game, hero, held_for(game, hero, Purpose.SLIP_AWAY)):
        return False
    progress(game)
    return take_station(game, hero, game.toward, 0)


@called
def explore(game: Record, hero: Record) -> bool:
    """A hero's turn, or the rest of it: care for the hurt, search, and walk on."""
    play = game.play
    cast_any(game, hero, CARING)
    is_hurrying = play.job == Job.GO_HOME and play.goal_met
    if not is_hurrying:
        search_here(game, hero)
    if is_stopped(game, hero):
        return False
    if play.threat_stale:
        return True
    if play.job == Job.UNDECIDED:
        choose_destination(game)
    if play.job == Job.WAIT:
        play.job = Job.UNDECIDED.value
        progress(game)
        if not play.in_rounds:
            wait(game)
        return False
    distance = cost(game.toward, hero.cell)
    if play.job == Job.GO_HOME:
        if not game.returns or game.cells[hero.cell].flags & HOME:
            _leave(game, hero)
            return False
        if distance == FAR:
            return _go_through_rock(game, hero)
    if hero.hand and hero.steps == NONE and _LONG_WAY <= distance < FAR:
        use_on_self(game, hero, held_for(game, hero, Purpose.HASTE))
    wanted = _distance_to_keep(game, hero)
    if play.job == Job.LOOT and play.waited and distance < wanted:
        # He has had his search, and makes room for those who have not.
        return take_station(game, hero, game.toward, wanted)
    if hero.steps and approach(game, hero, game.toward, wanted, _traps_to_leave(game, hero)):
        return True
    if is_stopped(game, hero) or play.job == Job.UNDECIDED:
        return False
    return _on_arrival(game, hero, wanted)


@inlined
def _on_arrival(game: Record, hero: Record, wanted: int) -> bool:
    play = game.play
    distance = cost(game.toward, hero.cell)
    if play.job == Job.GO_HOME:
        if not distance:
            _leave(game, hero)
        return False
    is_unready = game.careful and hero.acted
    if play.job == Job.OPEN and not distance and not is_unready and _is_gathered(game):
        settle(game, NONE, open_door(game, hero, play.subject))
        return True
    play.is_waiting |= distance <= wanted or not hero.moved
    search_here(game, hero)
    is_kept_out = play.job == Job.LOOT and distance and not hero.moved
    if is_kept_out and play.waited >= 2 * _PATIENCE:
        _forgo_search(game, hero)
    return False


@inlined
def _forgo_search(game: Record, hero: Record) -> None:
    """A hero does without his own search of a room that stays too full to enter."""
    room = 1 << game.play.subject
    if game.loots and not hero.looted & room:
        hero.looted |= room
        game.play.job = Job.UNDECIDED.value
