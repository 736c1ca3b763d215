"""Deeds that roll dice or draw cards: searching for treasure, and springing or disarming a trap."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.fighter import Fighter
from gmscreen.quest.generation.contents import Contents
from gmscreen.quest.generation.generate import PLAY
from gmscreen.quest.play.exploring import monsters_in_the_way
from gmscreen.quest.play.state import Attempt, Played, find_id
from gmscreen.quest.play.tracking import hero_named, hurt, wandering
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.scenario import FALLING_BLOCK, PIT, SPEAR, TRAPPED_CHEST, Card, Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.rolling.dice import COMBAT_FACES
from gmscreen.rolling.free import roll_dice
from gmscreen.rolling.roller import Roller

_TRAP_DICE = {SPEAR: "1CD", FALLING_BLOCK: "3CD"}
_STAY = (PIT, FALLING_BLOCK)


def deed_address(number: int) -> str:
    """Where a deed's rolls are."""
    return f"{PLAY}/{number}"


def settle(quest: Quest, attempt: Attempt, roller: Roller, catalog: Catalog) -> Played:
    """What comes of an attempt."""
    deed = Played(number=quest.play.next_number, attempt=attempt, hero=attempt.hero)
    if attempt.what == "treasure":
        return _search(quest, deed, attempt, roller, catalog)
    trap = _trap(quest, attempt)
    if attempt.what == "spring":
        return _spring(quest, deed, trap, roller, f"{attempt.hero} springs the {trap.name.lower()}")
    roll = roll_dice(
        roller, "1CD", f"{deed_address(deed.number)}/disarm", f"{attempt.hero} disarms"
    )
    face = COMBAT_FACES[roll.dice[0] - 1] if roll.dice else COMBAT_FACES[0 if roll.total else 3]
    if face == ("black shield" if _is_dwarf(hero_named(quest, attempt.hero)) else "skull"):
        return _spring(
            quest,
            deed,
            trap,
            roller,
            f"{attempt.hero} rolls a {face} and sets off the {trap.name.lower()}",
        )
    text = f"{attempt.hero} rolls a {face} and disarms the {trap.name.lower()}."
    return deed.but(text=text, found=(trap.id,), spent={trap.id: "gone"})


def against(quest: Quest, attempt: Attempt) -> str:
    """Why the rules would not allow an attempt, or ""."""
    play, hero, area = quest.play, hero_named(quest, attempt.hero), quest.board.area[attempt.square]
    if not play.body(hero):
        return f"{hero.name} is dead."
    if attempt.what == "treasure":
        if area == CORRIDOR:
            return "Only rooms can be searched for treasure."
        if (area, hero.name) in play.searched:
            return (
                f"{hero.name} has searched room {area} already; each hero may search a room once."
            )
        return monsters_in_the_way(quest, attempt.square)
    trap = _trap(quest, attempt)
    if trap.id in play.spent and not (
        attempt.what == "spring" and trap.name == PIT and play.spent[trap.id] == "sprung"
    ):
        return f"That {trap.name.lower()} is no longer armed."
    if play.revealed.isdisjoint(trap.squares):
        return "The heroes have not reached that square."
    if attempt.what == "disarm" and trap.id not in play.found:
        return "The heroes have not found that trap."
    tools = [piece.name for piece in hero.equipment] + [
        card.name for card in play.carried(hero.name)
    ]
    if attempt.what == "disarm" and not _is_dwarf(hero) and "Tool Kit" not in tools:
        return f"{hero.name} has no tool kit; only the Dwarf can do without."
    return ""


def _is_dwarf(hero: Fighter) -> bool:
    """Players rename their heroes, so the name counts only for an ally or a custom card."""
    return "dwarf" in (hero.template or hero.name).casefold()


def _trap(quest: Quest, attempt: Attempt) -> Piece:
    if trap := quest.scenario.pieces.get(attempt.trap):
        return trap
    raise GmError("That trap is no longer on the board.")


def _spring(quest: Quest, deed: Played, trap: Piece, roller: Roller, opening: str) -> Played:
    damage = 1
    if dice := _TRAP_DICE.get(trap.name):
        damage = roll_dice(
            roller, dice, f"{deed_address(deed.number)}/damage", f"{trap.name}, {deed.hero}"
        ).total
    wounds, harm = hurt(quest, hero_named(quest, deed.hero), damage)
    spent = {trap.id: "sprung" if trap.name in _STAY else "gone"}
    return deed.but(text=f"{opening}. {harm}", found=(trap.id,), spent=spent, wounds=wounds)


def _search(
    quest: Quest, deed: Played, attempt: Attempt, roller: Roller, catalog: Catalog
) -> Played:
    scenario, play, area = quest.scenario, quest.play, quest.board.area[attempt.square]
    opening = f"{attempt.hero} searches {area_name(area)}"
    for piece in scenario.by_area.get(area, ()):
        if piece.name == TRAPPED_CHEST and piece.id not in play.spent:
            return _spring(
                quest,
                deed,
                piece,
                roller,
                f"{opening}, but the chest is trapped and the turn is over",
            )
    deed = deed.but(searched=area)
    room = scenario.rooms.get(area)
    if favours := [
        card for card in (room.finds if room else ()) if find_id(card) not in play.taken
    ]:
        return _finding(deed, favours, opening).but(taken=tuple(map(find_id, favours)))

    drawn = roller.table(
        "heroquest.treasure_deck", f"{deed_address(deed.number)}/card", label=opening
    )
    contents = Contents(area)
    contents.add(drawn.things, catalog)
    deed = (
        _finding(deed, contents.finds, opening)
        if contents.finds
        else deed.but(text=f"{opening}. {drawn.roll.text}!")
    )
    if damage := len(drawn.named("damage")):
        wounds, harm = hurt(quest, hero_named(quest, attempt.hero), damage)
        deed = deed.but(text=f"{deed.text} {harm}", wounds=wounds)
    if drawn.named("arrival"):
        monster = wandering(quest, attempt.square)
        deed = deed.but(
            text=f"{deed.text} {monster.name} appears and attacks at once.", arrived=monster
        )
    return deed


def _finding(deed: Played, cards: list[Card], opening: str) -> Played:
    return deed.but(
        text=f"{opening} and finds {listed(map(str, cards))}.",
        say=" ".join(f"{card.name}: {card.effect}" for card in cards if card.effect),
        gold=sum(card.gold for card in cards),
        finds=tuple(card for card in cards if not card.gold),
    )
