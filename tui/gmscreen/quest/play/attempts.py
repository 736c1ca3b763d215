"""Deeds that roll dice or draw cards: searching for treasure, and dealing with a trap."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError, Refusal
from gmscreen.base.words import listed
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import DISARMS, TRAP_EXPERT
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.generation.contents import Contents
from gmscreen.quest.generation.generate import PLAY
from gmscreen.quest.play.belongings import gaining, taking
from gmscreen.quest.play.events import (
    Attempt,
    Deed,
    Discovered,
    MonsterArrived,
    PieceRemoved,
    TrapSprung,
    TreasureSought,
)
from gmscreen.quest.play.exploring import monsters_in_the_way
from gmscreen.quest.play.newcomers import wandering
from gmscreen.quest.play.wounds import hurting
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.traps import Trap
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.rolling.dice import COMBAT_FACES
from gmscreen.rolling.free import roll_dice
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import Roll
from gmscreen.rules import traps


def deed_address(number: int) -> str:
    """Where a deed's rolls are."""
    return f"{PLAY}/{number}"


def settle(quest: Quest, attempt: Attempt, roller: Roller, catalog: Catalog) -> Deed:
    """What comes of an attempt."""
    hero = quest.play.party.hero(attempt.hero)
    deed = quest.play.deed().but(attempt=attempt.but(hero=hero.id))
    if attempt.what == "treasure":
        return _search(quest, deed, hero, attempt, roller, catalog)
    piece, trap = _trap(quest, attempt)
    name = piece.name.lower()
    if attempt.what == "spring":
        deed = deed.plus(f"{hero.name} springs the {name}.")
        return _spring(quest, deed, hero, piece, trap, roller)
    roll = roll_dice(roller, "1CD", f"{deed_address(deed.number)}/disarm", f"{hero.name} disarms")
    face = COMBAT_FACES[_face_of(roll) - 1]
    if not traps.disarms(_face_of(roll), hero.has(TRAP_EXPERT)):
        deed = deed.plus(f"{hero.name} rolls a {face} and sets off the {name}.")
        return _spring(quest, deed, hero, piece, trap, roller)
    text = f"{hero.name} rolls a {face} and disarms the {name}."
    return deed.plus(text, Discovered(ids=(piece.id,)), PieceRemoved(piece=piece.id))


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


def _spring(quest: Quest, deed: Deed, hero: Hero, piece: Piece, trap: Trap, roller: Roller) -> Deed:
    skulls = 0
    if trap.dice:
        address = f"{deed_address(deed.number)}/damage"
        skulls = roll_dice(roller, f"{trap.dice}CD", address, f"{piece.name}, {hero.name}").total
    damage = traps.trap_damage(trap.damage, skulls)
    spent = PieceRemoved(piece=piece.id) if trap.leaves == "nothing" else TrapSprung(trap=piece.id)
    return hurting(deed.plus("", Discovered(ids=(piece.id,)), spent), quest, hero, damage)


def _search(
    quest: Quest, deed: Deed, hero: Hero, attempt: Attempt, roller: Roller, catalog: Catalog
) -> Deed:
    scenario, play = quest.scenario, quest.play
    area = quest.board.area[attempt.square]
    opening = f"{hero.name} searches {area_name(area)}"
    for piece in scenario.by_area.get(area, ()):
        if piece.trap and piece.trap.trigger == "search" and piece.id not in play.spent:
            deed = deed.plus(f"{opening}, but the chest is trapped and the turn is over.")
            return _spring(quest, deed, hero, piece, piece.trap, roller)
    deed = deed.plus("", TreasureSought(area=area, hero=hero.id))
    room = scenario.rooms.get(area)
    waiting = [find for find in room.finds if find.id not in play.taken] if room else []
    if waiting:
        return _finding(deed, opening, waiting).plus("", *taking(waiting, hero.id))

    address = f"{deed_address(deed.number)}/card"
    drawn = roller.table("heroquest.treasure_deck", address, label=opening)
    contents = Contents(area)
    contents.add(drawn.things, catalog)
    if contents.finds:
        deed = _finding(deed, opening, contents.finds).plus("", *gaining(contents.finds, hero.id))
    else:
        deed = deed.plus(f"{opening}. {drawn.roll.text}!")
    damage = len(drawn.named("damage"))
    if damage:
        deed = hurting(deed, quest, hero, damage)
    monster = wandering(quest, attempt.square) if drawn.named("arrival") else None
    if monster:
        text = f"{monster.name} appears and attacks at once."
        deed = deed.plus(text, MonsterArrived(monster=monster))
    return deed


def _finding(deed: Deed, opening: str, finds: Sequence[Find]) -> Deed:
    say = " ".join(f"{find.name}: {find.item.about}" for find in finds if find.item.about)
    return deed.plus(f"{opening} and finds {listed(map(str, finds))}.").but(say=say)
