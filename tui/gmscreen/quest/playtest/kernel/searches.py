"""Searching for traps, secret doors and treasure."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.compiling.streams import draw_below
from gmscreen.quest.playtest.kernel.blows import best_weapon, swing
from gmscreen.quest.playtest.kernel.board import (
    arrive,
    find_doors,
    find_traps,
    meet_goal,
)
from gmscreen.quest.playtest.kernel.casting import FRAIL
from gmscreen.quest.playtest.kernel.deeds import is_stopped, settle
from gmscreen.quest.playtest.kernel.hands import act, gain, gain_all
from gmscreen.quest.playtest.kernel.layout import (
    FAR,
    NONE,
    Draw,
    Event,
    Goal,
    Job,
    Sought,
    Status,
)
from gmscreen.quest.playtest.kernel.recording import note, progress
from gmscreen.quest.playtest.kernel.sight import can_aim, squares_apart
from gmscreen.quest.playtest.kernel.traps import can_disarm, disarm, spring
from gmscreen.quest.playtest.kernel.wounds import wound


@inlined
def rooms_to_loot(game: Record, hero: Record) -> int:
    """The rooms that a hero wants to search for treasure. It decides where he goes, too."""
    play = game.play
    wanted = 0
    if play.seeks_key or (game.goal == Goal.TREASURE and not play.goal_met):
        wanted = ~play.looted & ~hero.looted
    if game.loots and not hero.is_ally and not (game.careful and hero.body <= FRAIL):
        wanted |= ~hero.looted
    rooms: int = wanted & game.rooms & play.seen
    return rooms


@called
def _has_monster_in_sight(game: Record, hero: Record) -> bool:
    for place in range(game.play.awake_count):
        monster = game.figures[game.awake[place]]
        zones = game.cells[monster.cell].zones | game.cells[monster.home].zones
        shares_zone = zones & game.cells[hero.cell].zones
        if shares_zone or can_aim(game, hero, hero.cell, monster.cell, FAR):
            return True
    return False


@inlined
def _begin_search(game: Record, hero: Record, sought: Sought) -> None:
    note(game, Event.SEARCHED, hero.number, sought.value)
    act(hero)
    progress(game)


@called
def _seek_traps(game: Record, hero: Record, zones: int) -> None:
    _begin_search(game, hero, Sought.TRAPS)
    game.play.traps_sought |= zones
    find_traps(game, hero.number, zones)
    settle(game, NONE, True)


@called
def _seek_doors(game: Record, hero: Record, zones: int) -> None:
    _begin_search(game, hero, Sought.DOORS)
    play = game.play
    play.doors_sought |= zones
    if play.job == Job.SEARCH:
        play.job = Job.UNDECIDED.value
    find_doors(game, hero.number, zones)
    settle(game, NONE, True)


@called
def _draw_treasure(game: Record, hero: Record) -> int:
    """Returns the monster that the card brings, or `NONE`."""
    play = game.play
    if not play.deck_count:
        return NONE
    place = draw_below(game, play.deck_count)
    note(game, Event.DREW, hero.number, play.deck[place])
    card = game.treasures[play.deck[place]]
    if not card.returns:
        play.deck_count -= 1
        play.deck[place] = play.deck[play.deck_count]
    if card.draw == Draw.CARD:
        gain(game, hero, card.value)
    elif card.draw == Draw.DAMAGE:
        wound(game, hero, card.value, hero)
    elif card.draw == Draw.WANDERER and game.wanderer != NONE:
        return arrive(game, game.wanderer, hero.cell)
    return NONE


@called
def _seek_treasure(game: Record, hero: Record, room: int) -> int:
    """A trapped chest takes the place of the search. Returns a wandering monster, or `NONE`."""
    for number in range(game.trap_count):
        trap = game.traps[number]
        if trap.on_search and trap.armed and game.cells[trap.cell].zones & room:
            if trap.known and can_disarm(hero):
                disarm(game, hero, number, hero.cell)
            else:
                _begin_search(game, hero, Sought.TREASURE)
                spring(game, hero, number, hero.cell)
            return NONE
    _begin_search(game, hero, Sought.TREASURE)
    play = game.play
    is_noted = play.noted & ~play.searched & room
    play.searched |= room
    play.looted |= room
    hero.looted |= room
    play.eventful = True
    play.job = Job.UNDECIDED.value
    number = lowest_bit(room)
    zone = game.zones[number]
    taken = play.caches_taken[number]
    if taken == zone.cache_count:
        return NONE if is_noted else _draw_treasure(game, hero)
    play.caches_taken[number] += 1
    gain_all(game, hero, game.caches[zone.first_cache + taken])
    if zone.holds_goal and game.goal == Goal.TREASURE:
        meet_goal(game)
    return NONE


@called
def _loot(game: Record, hero: Record, room: int) -> None:
    """A search for treasure, and the blow of a monster that it brings."""
    number = _seek_treasure(game, hero, room)
    settle(game, hero.number, True)
    if number == NONE:
        return
    monster = game.figures[number]
    weapon = best_weapon(game, monster, monster.cell, hero)
    is_beside = squares_apart(game, monster.cell, hero.cell) == 1
    if weapon != NONE and is_beside and hero.status == Status.UP and monster.status == Status.UP:
        swing(game, monster, hero, weapon)
        settle(game, NONE, False)


@inlined
def search_here(game: Record, hero: Record) -> None:
    """Spend a hero's action on whichever search his place still needs."""
    play = game.play
    zones = game.cells[hero.cell].zones
    unsearched = zones & ~(play.traps_sought & play.doors_sought)
    room = zones & rooms_to_loot(game, hero)
    if hero.acted or not (unsearched or room) or is_stopped(game, hero):
        return
    if play.awake_count and _has_monster_in_sight(game, hero):
        # A monster that is cut off in plain sight rules the search out for good.
        play.traps_sought |= zones
        play.doors_sought |= zones
        play.looted |= zones
        hero.looted |= zones
        play.job = Job.UNDECIDED.value
    elif zones & ~play.traps_sought:
        _seek_traps(game, hero, zones)
    elif room:
        _loot(game, hero, room)
    else:
        _seek_doors(game, hero, zones)
