"""Going on with no blows on record: a fight that is won, and what the party makes for next."""

from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, tallied
from gmscreen.heroes.party import COMMON
from gmscreen.maps.chart import Square
from gmscreen.quest.play import exploring
from gmscreen.quest.play.belongings import taking
from gmscreen.quest.play.events import Deed, Wounded
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.play.newcomers import allies_met
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import Way, known_doors, ways_on
from gmscreen.quest.play.winning import goal_in_reach, goal_unmet
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Piece


class Heading(NamedTuple):
    """A square that the party makes for, and the id of the door or corner there, if it is one."""

    square: Square
    way: str = ""
    is_home: bool = False


def victory(quest: Quest) -> Deed:
    """The fight is won: every monster that stands is slain, and the party takes what they drop."""
    play, monsters = quest.play, living_monsters(quest)
    if not monsters:
        raise GmError("There is no fight to win.")
    wounds = (
        Wounded(figure=one.id, wounds=play.untold_wounds(one) + play.body(one)) for one in monsters
    )
    deed = play.deed(f"Beaten: {listed(tallied(one.name for one in monsters))}.", *wounds)
    loot = [find for monster in monsters for find in monster.loot if find.id not in play.taken]
    if not loot:
        return deed
    return deed.plus(f"The party takes {listed(map(str, loot))}.", *taking(loot, COMMON.id))


def unlocked_ways(quest: Quest) -> list[Way]:
    """The doors and corners that the party can go through, the nearest first."""
    locks = quest.locks
    return [way for way in ways_on(quest.board, quest.scenario, quest.play) if way.id not in locks]


def captive(quest: Quest) -> Piece | None:
    """The one whom the party has come for, if they have been met and not yet freed."""
    goal = quest.scenario.goal
    waiting = (ally for ally in allies_met(quest) if goal and ally.id == goal.piece and ally.stats)
    return next(waiting, None)


def rooms_to_loot(quest: Quest, is_stuck: bool) -> list[str]:
    """The revealed rooms whose treasure is the goal, or if the party `is_stuck` sets off a twist.

    Only the GM knows this.
    """
    goal, play = quest.scenario.goal, quest.play
    rooms = [goal.room] if goal and goal.kind in ("artifact", "hoard") and goal_unmet(quest) else []
    for note in quest.scenario.twists if is_stuck else ():
        is_waiting = note.id not in play.twists_ended and note.id not in play.twists_due
        if note.twist and note.twist.when == "searched" and is_waiting:
            rooms.append(quest.board.area[note.squares[0]])
    return [room for room in rooms if room in quest.scenario.rooms and quest.is_revealed(room)]


def hidden_doorways(quest: Quest) -> list[Square]:
    """The revealed squares with an unfound secret door that leads on. Only the GM knows these."""
    play, locks = quest.play, quest.locks
    doorways: list[Square] = []
    for door in quest.scenario.doors.values():
        seen = play.revealed.intersection(door.edge)
        is_hidden = door.secret and door.id not in play.found and door.id not in locks
        if is_hidden and len(seen) == 1:
            doorways += seen
    return [one for one in doorways if not exploring.has_searched(quest, one, "secret doors")]


def calls_for_a_halt(before: Quest, after: Quest) -> bool:
    """Whether what has come into sight holds anything but walls and doors, hidden or not."""
    seen = after.play.revealed - before.play.revealed
    scenario = after.scenario
    places = [piece.squares for piece in scenario.pieces.values() if piece.kind != "block"]
    places += (note.squares for note in scenario.notes.values())
    return not all(map(seen.isdisjoint, places))


def heading(quest: Quest, chosen: str = "") -> Heading | None:
    """Where the party goes next: by the `chosen` way, to the goal, the nearest way on, or out."""
    ways = unlocked_ways(quest)
    for way in ways:
        if way.id == chosen:
            return Heading(way.beyond, way.id)
    is_fighting = bool(living_monsters(quest))
    if is_fighting and _is_for_the_goal(quest):
        return None
    if is_fighting or not (quest.play.won or goal_in_reach(quest)):
        rooms = [] if is_fighting else rooms_to_loot(quest, is_stuck=not ways)
        if rooms:
            return Heading(min(quest.board.squares[rooms[0]]))
        if ways:
            return Heading(ways[0].beyond, ways[0].id)
        if doorways := hidden_doorways(quest):
            return Heading(doorways[0])
    exits = (*quest.scenario.of_kind("exit"), quest.scenario.start)
    seen = (one for one in exits if one and not quest.play.revealed.isdisjoint(one.squares))
    return next((Heading(one.squares[0], is_home=True) for one in seen), None)


def _is_for_the_goal(quest: Quest) -> bool:
    """Whether the fight's end brings the goal, at which the party stops."""
    won = quest.during(victory(quest))
    return bool(goal_in_reach(won) or captive(won) or rooms_to_loot(won, is_stuck=False))


def traps_on_the_way(quest: Quest, goal: Square) -> list[Piece]:
    """The unfound traps on the shortest known way to a square, and in the rooms that it crosses."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    armed = [
        piece
        for piece in scenario.of_kind("trap")
        if piece.trap and piece.trap.trigger == "step"
        if piece.id not in play.found and piece.id not in play.spent
        if not play.revealed.isdisjoint(piece.squares)
    ]
    if not armed or play.here is None:
        return []
    doors = (door.edge for door in known_doors(scenario, play) if door.id not in quest.locks)
    floor = board.mask(play.revealed) & ~scenario.blocked(board) | board.bit[goal]
    path = board.widened(board.ways(doors).path(board.bit[play.here], board.bit[goal], floor))

    def reach(trap: Piece) -> int:
        return board.mask(trap.squares) if trap.area == CORRIDOR else board.floor[trap.area]

    return [trap for trap in armed if reach(trap) & path]


def traps_before(quest: Quest, id: str) -> set[str]:
    """The ids of those on the way to a door or a corner."""
    ways = (way for way in unlocked_ways(quest) if way.id == id)
    return {trap.id for way in ways for trap in traps_on_the_way(quest, way.beyond)}
