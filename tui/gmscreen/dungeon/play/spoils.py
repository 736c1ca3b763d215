"""What cleared monsters leave, whose turn it is to take it, and the objective's reward."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.dungeon import scores
from gmscreen.dungeon.encounters import treasure_of
from gmscreen.dungeon.pieces import Treasure
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.kit import item_called
from gmscreen.dungeon.play.warriors import Warrior, alive
from gmscreen.dungeon.state import SPOILS, Dungeon, DungeonDeed
from gmscreen.rolling.roller import Roller

TREASURE = "warhammer_quest.treasure"
ENDINGS = "warhammer_quest.endings"
REWARDS = "warhammer_quest.objective_treasure"


def just_cleared(dungeon: Dungeon, deed: DungeonDeed) -> list[str]:
    """The encounters whose last monster has fallen in a deed, and that have yet to pay a card."""
    if not dungeon.warriors or not deed.wounds:
        return []
    tiles = {dungeon.monsters[id].tile for id in deed.wounds}
    cleared = []
    for address, encounter in dungeon.encounters.items():
        if encounter.tile not in tiles or address in dungeon.spoils or encounter.unread:
            continue
        figures = list(dungeon.figures(encounter))
        if any(one.id in deed.wounds for one in figures) and not any(one.left for one in figures):
            cleared.append(address)
    return cleared


def draw_cards(dungeon: Dungeon, cleared: Sequence[str], roller: Roller) -> DungeonDeed:
    """One treasure card for each cleared encounter."""
    spoils = {}
    for number, encounter in enumerate(cleared, start=len(dungeon.spoils) + 1):
        label = f"Won on tile {dungeon.encounters[encounter].tile}"
        card = roller.table(TREASURE, f"{SPOILS}/{number}", label=label)
        spoils[encounter] = tuple(treasure_of(card.things))
    return DungeonDeed(spoils=spoils)


def next_finder(dungeon: Dungeon) -> Warrior | None:
    """The living warrior after the one who was last given treasure."""
    warriors = list(dungeon.warriors.values())
    ids = list(dungeon.warriors)
    start = ids.index(dungeon.turn.finder) + 1 if dungeon.turn.finder in ids else 0
    in_turn = warriors[start:] + warriors[:start]
    return next((warrior for warrior in in_turn if not warrior.dead), None)


def with_treasure(warrior: Warrior, treasure: Treasure) -> Warrior:
    """A warrior who has been given some gold or a thing."""
    if treasure.gold:
        return warrior.given(gold=treasure.gold)
    return warrior.given(item_called(treasure.name, treasure.worth))


def take(doing: DeedInProgress, treasure: Treasure, by: str) -> None:
    """Give a treasure to a warrior."""
    warrior = doing.warrior(by)
    doing.put(with_treasure(warrior, treasure))
    doing.settled.append(treasure.id)
    doing.paid.append(treasure.id)
    doing.turn = doing.turn.but(finder=by)
    doing.say(f"{warrior.name} takes: {treasure}.")


def is_wiped_out(dungeon: Dungeon) -> bool:
    """Whether there were warriors, and all are dead."""
    return bool(dungeon.warriors) and not alive(dungeon.warriors)


def to_hand_out(dungeon: Dungeon) -> list[Treasure]:
    """The treasure on the tile where a fight has just been won."""
    tile = dungeon.won_on
    if not tile or not scores.is_clear(dungeon, tile) or not next_finder(dungeon):
        return []
    return [thing for thing in scores.unsettled(dungeon, tile) if isinstance(thing, Treasure)]


def finish(doing: DeedInProgress, roller: Roller) -> DungeonDeed:
    """End the dungeon. If the objective is cleared, each survivor rolls for a reward."""
    dungeon = doing.dungeon
    if dungeon.ending:
        raise GmError("This dungeon has ended. Press N for the next.")
    survivors = alive(doing.warriors)
    if not scores.is_won(dungeon):
        is_lost = bool(doing.warriors) and not survivors
        ending = "No warrior comes back." if is_lost else "The warriors turn back."
        doing.say(ending)
        return doing.scored().but(ending=ending)
    ending = roller.table(ENDINGS, f"{SPOILS}/ending").roll.text
    doing.say(ending)
    rewards: list[Treasure] = []
    for warrior in survivors:
        label = f"Reward for {warrior.name}"
        won = treasure_of(roller.table(REWARDS, f"{SPOILS}/{warrior.id}", label=label).things)
        for treasure in won:
            doing.put(with_treasure(doing.warrior(warrior.id), treasure))
        doing.say(f"{warrior.name} wins: {listed(map(str, won)) or 'nothing'}.")
        rewards += won
    ids = tuple(treasure.id for treasure in rewards)
    return doing.scored().but(ending=ending, spoils={SPOILS: tuple(rewards)}, settled=ids, paid=ids)


def share_out(dungeon: Dungeon) -> DungeonDeed:
    """Deal out the common gold evenly, and the common treasure in turn."""
    warriors = alive(dungeon.warriors)
    gold = scores.common_gold(dungeon)
    things = scores.common_things(dungeon)
    if not warriors:
        raise GmError("There is nobody to share with.")
    if not gold and not things:
        raise GmError("There is nothing in common to share out.")
    each, odd = divmod(gold, len(warriors))
    shared = {}
    for place, warrior in enumerate(warriors):
        items = [item_called(one.name, one.worth) for one in things[place :: len(warriors)]]
        shared[warrior.id] = warrior.given(*items, gold=each + 1 if place < odd else each)
    shares = [f"{gold:,} gold"] if gold else []
    shares += [thing.name for thing in things]
    return DungeonDeed(
        text=f"The warriors share out {listed(shares)}.",
        warriors=shared,
        paid=tuple(thing.id for thing in things),
        shared=gold,
    )
