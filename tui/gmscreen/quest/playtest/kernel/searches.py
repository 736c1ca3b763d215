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
def rooms_to_loot(table: Record, hero: Record) -> int:
    """The rooms that a hero wants to search for treasure. It decides where he goes, too."""
    play = table.play
    wanted = 0
    if play.seeks_key or (table.goal == Goal.TREASURE and not play.goal_met):
        wanted = ~play.looted & ~hero.looted
    if table.loots and not hero.is_ally and not (table.careful and hero.body <= FRAIL):
        wanted |= ~hero.looted
    rooms: int = wanted & table.rooms & play.seen
    return rooms


@called
def _has_monster_in_sight(table: Record, hero: Record) -> bool:
    for place in range(table.play.awake_count):
        monster = table.figures[table.awake[place]]
        zones = table.cells[monster.cell].zones | table.cells[monster.home].zones
        shares_zone = zones & table.cells[hero.cell].zones
        if shares_zone or can_aim(table, hero, hero.cell, monster.cell, FAR):
            return True
    return False


@inlined
def _begin_search(table: Record, hero: Record, sought: Sought) -> None:
    note(table, Event.SEARCHED, hero.number, sought.value)
    act(hero)
    progress(table)


@called
def _seek_traps(table: Record, hero: Record, zones: int) -> None:
    _begin_search(table, hero, Sought.TRAPS)
    table.play.traps_sought |= zones
    find_traps(table, hero.number, zones)
    settle(table, NONE, True)


@called
def _seek_doors(table: Record, hero: Record, zones: int) -> None:
    _begin_search(table, hero, Sought.DOORS)
    play = table.play
    play.doors_sought |= zones
    if play.job == Job.SEARCH:
        play.job = Job.UNDECIDED.value
    find_doors(table, hero.number, zones)
    settle(table, NONE, True)


@called
def _draw_treasure(table: Record, hero: Record) -> int:
    """Returns the monster that the card brings, or `NONE`."""
    play = table.play
    if not play.deck_count:
        return NONE
    place = draw_below(table, play.deck_count)
    note(table, Event.DREW, hero.number, play.deck[place])
    card = table.treasures[play.deck[place]]
    if not card.returns:
        play.deck_count -= 1
        play.deck[place] = play.deck[play.deck_count]
    if card.draw == Draw.CARD:
        gain(table, hero, card.value)
    elif card.draw == Draw.DAMAGE:
        wound(table, hero, card.value, hero)
    elif card.draw == Draw.WANDERER and table.wanderer != NONE:
        return arrive(table, table.wanderer, hero.cell)
    return NONE


@called
def _seek_treasure(table: Record, hero: Record, room: int) -> int:
    """A trapped chest takes the place of the search. Returns a wandering monster, or `NONE`."""
    for number in range(table.trap_count):
        trap = table.traps[number]
        if trap.on_search and trap.armed and table.cells[trap.cell].zones & room:
            if trap.known and can_disarm(hero):
                disarm(table, hero, number, hero.cell)
            else:
                _begin_search(table, hero, Sought.TREASURE)
                spring(table, hero, number, hero.cell)
            return NONE
    _begin_search(table, hero, Sought.TREASURE)
    play = table.play
    is_noted = play.noted & ~play.searched & room
    play.searched |= room
    play.looted |= room
    hero.looted |= room
    play.eventful = True
    play.job = Job.UNDECIDED.value
    number = lowest_bit(room)
    zone = table.zones[number]
    taken = play.caches_taken[number]
    if taken == zone.cache_count:
        return NONE if is_noted else _draw_treasure(table, hero)
    play.caches_taken[number] += 1
    gain_all(table, hero, table.caches[zone.first_cache + taken])
    if zone.holds_goal and table.goal == Goal.TREASURE:
        meet_goal(table)
    return NONE


@called
def _loot(table: Record, hero: Record, room: int) -> None:
    """A search for treasure, and the blow of a monster that it brings."""
    number = _seek_treasure(table, hero, room)
    settle(table, hero.number, True)
    if number == NONE:
        return
    monster = table.figures[number]
    weapon = best_weapon(table, monster, monster.cell, hero)
    is_beside = squares_apart(table, monster.cell, hero.cell) == 1
    if weapon != NONE and is_beside and hero.status == Status.UP and monster.status == Status.UP:
        swing(table, monster, hero, weapon)
        settle(table, NONE, False)


@inlined
def search_here(table: Record, hero: Record) -> None:
    """Spend a hero's action on whichever search his place still needs."""
    play = table.play
    zones = table.cells[hero.cell].zones
    unsearched = zones & ~(play.traps_sought & play.doors_sought)
    room = zones & rooms_to_loot(table, hero)
    if hero.acted or not (unsearched or room) or is_stopped(table, hero):
        return
    if play.awake_count and _has_monster_in_sight(table, hero):
        # A monster that is cut off in plain sight rules the search out for good.
        play.traps_sought |= zones
        play.doors_sought |= zones
        play.looted |= zones
        hero.looted |= zones
        play.job = Job.UNDECIDED.value
    elif zones & ~play.traps_sought:
        _seek_traps(table, hero, zones)
    elif room:
        _loot(table, hero, room)
    else:
        _seek_doors(table, hero, zones)
