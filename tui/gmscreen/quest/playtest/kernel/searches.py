"""Searching for traps, secret doors and treasure."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.compiling.streams import draw_below
from gmscreen.quest.playtest.kernel.blows import attack, best_weapon
from gmscreen.quest.playtest.kernel.board import admit, arrive, meet_goal, think_again
from gmscreen.quest.playtest.kernel.casting import FRAIL
from gmscreen.quest.playtest.kernel.hands import act, gain, gain_all
from gmscreen.quest.playtest.kernel.layout import (
    FAR,
    HAZARD,
    NONE,
    Draw,
    Event,
    Goal,
    Job,
    Sought,
)
from gmscreen.quest.playtest.kernel.recording import note, progress
from gmscreen.quest.playtest.kernel.sight import can_aim
from gmscreen.quest.playtest.kernel.traps import can_disarm, disarm, spring
from gmscreen.quest.playtest.kernel.wounds import wound


@inlined
def rooms_to_loot(table: Record, hero: Record) -> int:
    """The rooms that a hero wants to search for treasure. It decides where he goes, too."""
    play = table.play
    wanted = 0
    if play.seeks_key or (table.goal == Goal.TREASURE and not play.goal_met):
        wanted = ~play.looted
    if table.loots and not hero.is_ally and not (table.careful and hero.body <= FRAIL):
        wanted |= ~hero.looted
    rooms: int = wanted & table.rooms & play.seen
    return rooms


@called
def _has_monster_in_sight(table: Record, hero: Record) -> bool:
    for place in range(table.play.awake_count):
        cell = table.figures[table.awake[place]].cell
        shares_zone = table.cells[cell].zones & table.cells[hero.cell].zones
        if shares_zone or can_aim(table, hero, hero.cell, cell, FAR):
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
    find_traps(table, hero, zones)


@called
def find_traps(table: Record, hero: Record, zones: int) -> None:
    """The traps of some zones become known."""
    for number in range(table.trap_count):
        trap = table.traps[number]
        if trap.armed and not trap.known and table.cells[trap.cell].zones & zones:
            trap.known = True
            note(table, Event.FOUND_TRAP, hero.number, number)
            if not trap.on_search:
                table.cells[trap.cell].flags |= HAZARD
                think_again(table)


@called
def _seek_doors(table: Record, hero: Record, zones: int) -> None:
    _begin_search(table, hero, Sought.DOORS)
    play = table.play
    play.doors_sought |= zones
    if play.job == Job.SEARCH:
        play.job = Job.UNDECIDED.value
    find_doors(table, hero, zones)


@called
def find_doors(table: Record, hero: Record, zones: int) -> None:
    """The secret doors of some zones become known."""
    for number in range(table.door_count):
        door = table.doors[number]
        if door.secret and (table.cells[door.cell].zones | table.cells[door.other].zones) & zones:
            door.secret = False
            note(table, Event.FOUND_DOOR, hero.number, number)
            admit(table, door)


@called
def _draw_treasure(table: Record, hero: Record) -> None:
    play = table.play
    if not play.deck_count:
        return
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
        number = arrive(table, table.wanderer, hero.cell)
        if number != NONE:
            monster = table.figures[number]
            if best_weapon(table, monster, monster.cell, hero) != NONE:
                attack(table, monster, hero)


@called
def _seek_treasure(table: Record, hero: Record, room: int) -> None:
    """A trapped chest comes first, and takes the place of the search."""
    for number in range(table.trap_count):
        trap = table.traps[number]
        if trap.on_search and trap.armed and table.cells[trap.cell].zones & room:
            if trap.known and can_disarm(hero):
                disarm(table, hero, number, hero.cell)
            else:
                _begin_search(table, hero, Sought.TREASURE)
                spring(table, hero, number, hero.cell)
            return
    _begin_search(table, hero, Sought.TREASURE)
    play = table.play
    play.looted |= room
    hero.looted |= room
    play.eventful = True
    play.job = Job.UNDECIDED.value
    if not play.stocked & room:
        _draw_treasure(table, hero)
        return
    play.stocked &= ~room
    zone = table.zones[lowest_bit(room)]
    gain_all(table, hero, zone.finds)
    if zone.holds_goal and table.goal == Goal.TREASURE:
        meet_goal(table)


@inlined
def search_here(table: Record, hero: Record) -> None:
    """Spend a hero's action on whichever search his place still needs."""
    play = table.play
    zones = table.cells[hero.cell].zones
    unsearched = zones & ~(play.traps_sought & play.doors_sought)
    room = zones & rooms_to_loot(table, hero)
    if hero.acted or not (unsearched or room):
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
        _seek_treasure(table, hero, room)
    else:
        _seek_doors(table, hero, zones)
