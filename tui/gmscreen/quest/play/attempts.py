"""Deeds that roll dice or draw cards: searching for treasure, and dealing with a trap."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError, Refusal
from gmscreen.base.words import listed
from gmscreen.catalog.entries import DISARMS, TRAP_EXPERT
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.plan.contents import Contents
from gmscreen.quest.play.belongings import gaining, taking
from gmscreen.quest.play.conditions import Condition
from gmscreen.quest.play.deed_in_progress import DeedInProgress
from gmscreen.quest.play.events import (
    Acted,
    Attempt,
    Discovered,
    MonsterArrived,
    PieceRemoved,
    TrapSprung,
    TreasureSought,
)
from gmscreen.quest.play.exploring import monsters_in_the_way
from gmscreen.quest.play.newcomers import wandering
from gmscreen.quest.play.notes import notes_in
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.rounds import is_fighting, take_action
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.traps import Trap
from gmscreen.rolling.dice import COMBAT_FACES
from gmscreen.rolling.free import roll_dice
from gmscreen.rolling.tree import Roll
from gmscreen.rules import traps

TREASURE_DECK = "heroquest.treasure_deck"


def treasure_searches(quest: Quest, square: Square) -> list[Attempt]:
    """Each hero's search of a place, whether or not the rules allow it just now."""
    heroes = () if quest.board.area[square] == CORRIDOR else quest.play.heroes
    return [Attempt(what="treasure", hero=hero.id, square=square) for hero in heroes]


def handlings(quest: Quest, trap: Piece) -> list[Attempt]:
    """Each hero's ways with a trap, whether or not the rules allow them."""
    return [
        Attempt(what=what, hero=hero.id, square=trap.squares[0], trap=trap.id)
        for what in ("spring", "disarm", "jump")
        for hero in quest.play.heroes
    ]


def trap_state(play: Play, trap: Piece) -> str:
    """Hidden, found, sprung or gone."""
    return play.spent.get(trap.id) or ("found" if trap.id in play.found else "hidden")


def traps_reached(quest: Quest) -> list[Piece]:
    """The traps that are still on revealed squares, found or not."""
    play = quest.play
    traps = (trap for trap in quest.scenario.of_kind("trap") if play.spent.get(trap.id) != "gone")
    return [trap for trap in traps if not play.revealed.isdisjoint(trap.squares)]


def attempt(doing: DeedInProgress, tried: Attempt) -> None:
    """Settle a search for treasure, or a trap."""
    hero = doing.play.party.hero(tried.hero)
    doing.deed = doing.deed.but(attempt=tried.but(hero=hero.id))
    if tried.what in ("treasure", "disarm") and not take_action(doing, hero):
        return
    if tried.what == "treasure":
        _search(doing, hero, tried)
        return
    piece, trap = _trap(doing.now, tried)
    name = piece.name.lower()
    if tried.what == "spring":
        doing.add(f"{hero.name} springs the {name}.")
        _spring(doing, hero, piece, trap)
        return
    label = f"{hero.name} {tried.what}s"
    face = _face_of(roll_dice(doing.roller, "1CD", doing.address(tried.what), label))
    rolls = f"{hero.name} rolls a {COMBAT_FACES[face - 1]}"
    if tried.what == "jump" and traps.clears_jump(face):
        doing.add(f"{rolls} and jumps the {name}.")
    elif tried.what == "disarm" and traps.disarms(face, hero.has(TRAP_EXPERT)):
        disarmed = Discovered(ids=(piece.id,)), PieceRemoved(piece=piece.id)
        doing.add(f"{rolls} and disarms the {name}.", *disarmed)
    else:
        doing.add(f"{rolls} and sets off the {name}.")
        _spring(doing, hero, piece, trap)


def _face_of(roll: Roll) -> int:
    """The face of one combat die. One that the GM picked is a skull or else a white shield."""
    if roll.dice:
        return roll.dice[0]
    return 1 if roll.total else 4


def against(quest: Quest, attempt: Attempt) -> Refusal | None:
    """Why the rules would not allow an attempt."""
    hero = quest.play.party.hero(attempt.hero)
    if not quest.play.body(hero):
        return Refusal("is dead", f"{hero.name} is dead.")
    if attempt.what == "treasure":
        return _against_search(quest, hero, attempt)
    return _against_handling(quest, hero, attempt)


def _against_search(quest: Quest, hero: Hero, attempt: Attempt) -> Refusal | None:
    area = quest.board.area[attempt.square]
    if area == CORRIDOR:
        return Refusal("only in rooms", "Only rooms can be searched for treasure.")
    if (area, hero.id) in quest.play.searched:
        brief = f"has searched room {area} already"
        return Refusal(brief, f"{hero.name} {brief}; each hero may search a room once.")
    return monsters_in_the_way(quest, attempt.square)


def _against_handling(quest: Quest, hero: Hero, attempt: Attempt) -> Refusal | None:
    play = quest.play
    piece, trap = _trap(quest, attempt)
    is_open_pit = trap.leaves == "pit" and play.spent.get(piece.id) == "sprung"
    if piece.id in play.spent and not (is_open_pit and attempt.what != "disarm"):
        return Refusal("no longer armed", f"That {piece.name.lower()} is no longer armed.")
    if play.revealed.isdisjoint(piece.squares):
        return Refusal("not reached", "The heroes have not reached that square.")
    if attempt.what == "spring":
        return None
    if attempt.what == "jump" and trap.trigger != "step":
        return Refusal("cannot be jumped", f"A {piece.name.lower()} cannot be jumped.")
    if piece.id not in play.found:
        return Refusal("not found yet", "The heroes have not found that trap.")
    if attempt.what == "disarm" and not traps.may_disarm(hero.has(TRAP_EXPERT), hero.has(DISARMS)):
        full = f"{hero.name} has no tool kit; only the Dwarf can do without."
        return Refusal("has no tool kit", full)
    return None


def _trap(quest: Quest, attempt: Attempt) -> tuple[Piece, Trap]:
    piece = quest.scenario.pieces.get(attempt.trap)
    if piece is None or piece.trap is None:
        raise GmError("That trap is no longer on the board.")
    return piece, piece.trap


def _spring(doing: DeedInProgress, hero: Hero, piece: Piece, trap: Trap) -> None:
    skulls = 0
    if trap.dice:
        label = f"{piece.name}, {hero.name}"
        skulls = roll_dice(doing.roller, f"{trap.dice}CD", doing.address("damage"), label).total
    damage = traps.trap_damage(trap.damage, skulls)
    stays = trap.leaves != "nothing"
    spent = TrapSprung(trap=piece.id) if stays else PieceRemoved(piece=piece.id)
    doing.add("", Discovered(ids=(piece.id,)), spent)
    doing.hurt(hero, damage)
    if not doing.play.body(hero):
        return
    is_fight = is_fighting(doing.now)
    if is_fight and traps.trap_ends_turn(damage, stays):
        doing.add("The turn is over.", Acted(figure=hero.id))
    if is_fight and trap.leaves == "pit" and not doing.play.conditions_of(hero, "in_pit"):
        doing.impose(hero, Condition(state="in_pit", lapses=True))


def _search(doing: DeedInProgress, hero: Hero, tried: Attempt) -> None:
    scenario, play = doing.before.scenario, doing.play
    area = doing.before.board.area[tried.square]
    opening = f"{hero.name} searches {area_name(area)}"
    for piece in scenario.by_area.get(area, ()):
        if piece.trap and piece.trap.trigger == "search" and piece.id not in play.spent:
            doing.add(f"{opening}, but the chest is trapped.")
            _spring(doing, hero, piece, piece.trap)
            return
    doing.add("", TreasureSought(area=area, hero=hero.id))
    waiting = _within_reach(doing.now, tried.square)
    is_first = all(searched != area for searched, _ in play.searched)
    is_noted = any(note.is_for_a_search for note in notes_in(doing.before, area))
    if waiting:
        _find(doing, opening, waiting)
        doing.add("", *taking(waiting, hero.id))
    elif is_first and is_noted:
        doing.add(f"{opening}.")
    else:
        _draw_card(doing, hero, tried, opening)


def _within_reach(quest: Quest, square: Square) -> list[Find]:
    """What lies loose in a room, and what is in the nearest chest that is not empty."""
    area = quest.board.area[square]
    room = quest.scenario.rooms.get(area)
    taken = quest.play.taken
    loose = [find for find in room.finds if find.id not in taken] if room else []
    caches = quest.scenario.caches(area)
    for cache in sorted(caches, key=lambda one: apart(min(one.squares, default=square), square)):
        inside = [find for find in cache.loot if find.id not in taken]
        if inside:
            return loose + inside
    return loose


def _draw_card(doing: DeedInProgress, hero: Hero, tried: Attempt, opening: str) -> None:
    drawn = doing.roller.table(TREASURE_DECK, doing.address("card"), label=opening)
    contents = Contents(doing.before.board.area[tried.square])
    contents.add(drawn.things, doing.catalog)
    if contents.finds:
        _find(doing, opening, contents.finds)
        doing.add("", *gaining(contents.finds, hero.id))
    else:
        doing.add(f"{opening}. {drawn.roll.text}!")
    damage = len(drawn.named("damage"))
    if damage:
        doing.hurt(hero, damage)
    monster = wandering(doing.now, tried.square) if drawn.named("arrival") else None
    if monster:
        doing.add(f"{monster.name} appears and attacks at once.", MonsterArrived(monster=monster))


def _find(doing: DeedInProgress, opening: str, finds: Sequence[Find]) -> None:
    say = " ".join(f"{find.name}: {find.item.about}" for find in finds if find.item.about)
    doing.add(f"{opening} and finds {listed(map(str, finds))}.")
    doing.deed = doing.deed.but(say=say)
