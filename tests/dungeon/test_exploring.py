import random
from collections import Counter

import pytest

from gmscreen.base.errors import GmError
from gmscreen.dungeon.doorways import door_places
from gmscreen.dungeon.explore import LENGTHS, Explorer
from gmscreen.dungeon.state import ENTRANCE, DungeonBegun, begin
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import lineage, within
from gmscreen.session.game_data import shipped_library

WINDOWS = {"short": (4, 7), "standard": (7, 13), "long": (14, 20), "as-written": (1, 1000)}
SIZES = {
    "small room": 4,
    "room": 16,
    "corridor": 12,
    "passage": 12,
    "dead end": 6,
    "T-junction": 16,
}
SIZES |= {"left turn": 12, "right turn": 12, "objective room": 32}


def explorer(dungeon, override=None):
    return Explorer(dungeon, Roller(dungeon.tree, shipped_library(), override))


def entrance(seed, length="standard", level=1):
    return begin(DungeonBegun(number=1, seed=seed, level=level, length=length))


def explored(seed, length="standard"):
    work = explorer(entrance(seed, length))
    work.to_the_objective()
    return work.finish()


def check_map(dungeon):
    tiles = list(dungeon.tiles.values())
    squares = Counter(square for tile in tiles for square in tile.squares) + Counter(ENTRANCE)
    assert set(squares.values()) == {1}
    assert [(tile.number, len(tile.squares)) for tile in tiles] == [
        (n, SIZES[t.shape]) for n, t in enumerate(tiles, 1)
    ]
    for door in dungeon.doors.values():
        assert set(door.doorway.squares) <= set(dungeon.squares_of(door.tile))
        assert not set(door.doorway.beyond) & set(dungeon.squares_of(door.tile))
        assert door.state != "open" or set(door.doorway.beyond) <= set(dungeon.squares_of(door.to))
    assert sorted(door.to for door in dungeon.doors.values() if door.to) == [
        tile.number for tile in tiles
    ]
    objectives = [tile.number for tile in tiles if tile.objective]
    assert len(objectives) == 1 or (not objectives and dungeon.begun.length == "as-written")
    first, last = WINDOWS[dungeon.begun.length]
    assert all(
        first <= number and (number <= last or tiles[number - 2].defers_objective)
        for number in objectives
    )


def wander(seed, length, rerolls=0.3, beyond=5):
    """Open random doors up to the objective and a little past it, rerolling and moving doors."""
    rng = random.Random(seed)
    dungeon = explorer(entrance(seed, length, level=seed % 4 + 1)).finish()
    while dungeon.closed_doors and (not dungeon.objective or (beyond := beyond - 1) > 0):
        work, id = explorer(dungeon), rng.choice(dungeon.closed_doors)
        if dungeon.tiles and rng.random() < rerolls:
            work.doors[id] = work.doors[id].but(doorway=rng.choice(door_places(dungeon, id)))
        work.open(id)
        dungeon = work.finish()
        if rng.random() < rerolls:
            roll = rng.choice(
                [address for address in dungeon.tree.rolls if "tile" in address][-12:]
            )
            address = rng.choice(list(lineage(roll))[:-2])
            work = explorer(dungeon, Reroll(address))
            try:
                later = work.finish(work.redo(address))
            except GmError as error:
                assert "shape" in str(error)
                continue
            assert bool(later.objective) == bool(dungeon.objective)
            assert (
                "shape" in address
                or address.count("/") == 2
                or (later.tiles, later.doors) == (dungeon.tiles, dungeon.doors)
            )
            kept = dungeon.tree.rolls.keys() & later.tree.rolls.keys()
            assert all(
                within(at, address) or dungeon.tree.rolls[at] == later.tree.rolls[at] for at in kept
            )
            dungeon = later
    check_map(dungeon)
    return dungeon


@pytest.mark.parametrize("length", LENGTHS)
def test_any_door_order_with_rerolls_gives_a_whole_dungeon(length):
    dungeons = [wander(seed, length) for seed in range(40)]
    assert any(door.hidden for dungeon in dungeons for door in dungeon.doors.values()) == (
        length != "as-written"
    )


def test_the_objective_always_has_monsters_unless_as_written():
    for seed in range(80):
        dungeon = explored(seed, "short")
        assert dungeon.encounters_on(dungeon.objective.number)[0].groups


def test_a_ruling_that_overrides_the_dice_says_so():
    dungeons = [explored(seed, "long") for seed in range(40)]
    for dungeon in dungeons:
        for address, tile in dungeon.tiles.items():
            shapes = [
                roll.row.gives.get("shape") for roll in dungeon.tree.branch(f"{address}/shape")
            ]
            assert (tile.shape,) in shapes or tile.ruling
    assert any(door.state == "bricked" for dungeon in dungeons for door in dungeon.doors.values())
