"""Built encounters, ranks, and the miniatures that are owned."""

import json
from collections import Counter
from functools import partial
from statistics import mean

import pytest

from gmscreen.base.errors import GmError
from gmscreen.dungeon.armies import armies
from gmscreen.dungeon.bestiary import gold_of, known_profile
from gmscreen.dungeon.miniatures import Collection, needed_for, only_from, stand_ins
from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.play import monster_profiles
from gmscreen.rolling.overrides import Edit, Pick, Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import RollTree
from gmscreen.session.actions import dungeons
from gmscreen.session.game_data import GameData, shipped_library
from gmscreen.session.owning import shelves
from tests.helpers import override, reopened
from tests.session.test_dungeons import TILE, first_tile

MEAN_GOLD = {4: 1710, 5: 2670, 6: 3760, 7: 5030, 8: 6320, 9: 8320, 10: 8590}
BOX = Counter({"Minotaur": 3})
BOX.update(dict.fromkeys(["Orc", "Goblin", "Skaven Clanrat", "Snotling"], 12))
BOX.update(dict.fromkeys(["Giant Bat", "Giant Rat", "Giant Spider"], 12))
MONSTERS = f"{TILE}/contents/1/monsters"


def group(name, count=1):
    return Group(id=name, name=name, count=count, profile=known_profile(name, shipped_library()))


def built(level, count):
    """The groups of so many rolls on a level's table, without those that go up a level."""
    for seed in range(count):
        roller = Roller(RollTree(seed), shipped_library())
        outcome = roller.table(f"warhammer_quest.monsters_{level}", "monsters")
        if outcome.roll.total not in (11, 66):
            assert outcome.roll.origin == "added"
            yield [group(one.name, one.number) for one in outcome.things if one.kind == "monster"]


def worth(groups):
    return sum(one.count * one.gold for one in groups)


def printed(cli, *arguments):
    lines = cli("dungeon", "--seed", 1, "--format", "json", *arguments).splitlines()
    return [tile["monsters"] for line in lines for tile in json.loads(line)["tiles"]]


@pytest.mark.parametrize("level", MEAN_GOLD)
def test_built_encounters_have_the_levels_gold_belong_together_and_can_be_fought(level):
    encounters = list(built(level, 150))
    assert mean(map(worth, encounters)) == pytest.approx(MEAN_GOLD[level], rel=0.1)
    bands = [{*band.troops, *band.allies, *band.leaders} for band in armies().band]
    for groups in encounters:
        assert 0.5 < worth(groups) / MEAN_GOLD[level] < 1.5
        assert any(set(needed_for(groups)) <= band for band in bands)
        for one in groups:
            assert monster_profiles.attacks(one)
            assert monster_profiles.damage(one) or one.profile.traits.web


@pytest.mark.parametrize("level", range(1, 11))
def test_no_level_needs_a_book_and_the_base_box_is_enough(cli, level):
    free = printed(cli, "--level", level, "--count", 15)
    owned = printed(cli, "--level", level, "--count", 15, "--owned", "base")
    assert [bool(tile) for tile in free] == [bool(tile) for tile in owned]
    for tile in owned:
        needed = Counter()
        for one in tile:
            (miniature,) = [name for name in BOX if one["name"].endswith(name)]
            needed[miniature] += one["count"]
        assert needed <= BOX
    golds = [
        sum(one["count"] * one["gold"] for tile in tiles for one in tile) for tiles in (owned, free)
    ]
    assert golds[0] == pytest.approx(golds[1], rel=0.15)
    assert all(one["gold"] or one["name"] == "Ghost" for tile in free for one in tile)
    assert "your book" not in cli("dungeon", "--level", level, "--count", 15, "--seed", 1)


def test_each_rank_is_tougher_and_dearer_than_the_last():
    library = shipped_library()
    for band in armies().band:
        assert {*band.troops, *band.allies, *band.leaders} <= armies().monsters.keys()
    for monster in armies().monsters:
        ranks = [group(armies().titled(monster, rank)) for rank in range(5)]
        assert [one.gold for one in ranks] == [gold_of(monster, rank, library) for rank in range(5)]
        for values in ([one.gold for one in ranks], [one.wounds for one in ranks]):
            assert values == sorted(set(values))
    ogre = known_profile("chosen ogres", library)
    assert (ogre.name, ogre.stats["Damage"], ogre.traits.fear) == ("Chosen Ogre", "2D6/3D6(5+)", 10)


def test_a_built_roll_is_stored_and_only_its_own_reroll_changes_it(session):
    before = first_tile(session, ("/contents/1", 2), ("/contents/1/monsters", 35), level=7)
    assert all(monster.group.added for monster in before.monsters.values())
    assert reopened(session).dungeon.monsters == before.monsters
    override(session, Pick(f"{TILE}/room", 10), insist=True)
    assert session.state.dungeon.tree.rolls[MONSTERS] == before.tree.rolls[MONSTERS]
    texts = set()
    for _ in range(5):
        override(session, Reroll(MONSTERS), insist=True)
        texts.add(session.state.dungeon.tree.rolls[MONSTERS].text)
    assert len(texts) == 5


@pytest.mark.parametrize(
    ("met", "advice"),
    [
        ({"Orc": 12, "Minotaur": 3}, []),
        ({"Ogre": 2}, ["2 Minotaurs for 2 Ogres"]),
        ({"Elite Black Orc": 7}, ["7 Orcs for 7 Black Orcs"]),
        ({"Skaven Stormvermin": 5}, ["5 Skaven Clanrats for 5 Skaven Stormvermin"]),
        ({"Orc": 4, "Orc Boss": 1}, ["1 Goblin for 1 Orc Boss"]),
        ({"Minotaur": 2, "Troll": 2}, ["1 Minotaur and 1 Goblin for 2 Trolls"]),
        ({"Goblin": 13}, ["1 Orc for 1 more Goblin"]),
    ],
)
def test_stand_ins(met, advice):
    groups = [group(name, count) for name, count in met.items()]
    assert stand_ins(groups, only_from("base")) == advice


def test_coins_stand_in_last_and_nothing_does_until_something_is_ticked():
    groups = [group("Ghoul", 5)]
    assert stand_ins(groups, Collection(figures={"Orc": 2})) == ["2 Orcs and 3 coins for 5 Ghouls"]
    assert stand_ins(groups, Collection()) == []


def test_events_that_pile_up_on_a_tile_never_need_more_than_is_owned(session):
    session.do(partial(dungeons.new, level=5, seed=3, miniatures=only_from("base")))
    session.do(partial(dungeons.open_door, id="door 0.1"))
    for turn in range(1, 10):
        session.do(partial(dungeons.power_phase, tile=1), insist=True)
        override(session, Pick(f"dungeon/power/{turn}", 1), insist=True)
        encounters = session.state.dungeon.encounters_on(1)
        assert needed_for(one for encounter in encounters for one in encounter.groups) <= BOX
    assert sum(bool(encounter.rulings) for encounter in encounters) >= 4


def test_what_the_gm_types_stays_though_it_is_not_owned(session, write):
    write("home/miniatures.toml", "only_owned = true\n[figures]\norcs = 12")
    dungeon = first_tile(session, ("/contents/1", 2), ("/contents/1/monsters", 12))
    assert set(needed_for(one.group for one in dungeon.monsters.values())) == {"Orc"}
    override(session, Edit(MONSTERS, Row(text="T", gives={"monster": ("Troll",)})), insist=True)
    assert [one.group.name for one in session.state.dungeon.monsters.values()] == ["Troll"]


def test_the_shelf_keeps_what_was_written_by_hand(write, cli):
    path = write("home/miniatures.toml", "# Mine\n[figures]\norcs = 2 # painted\nWyrm = 1\n")
    shelf = shelves()[1]
    shelf.keep(shelf.toggled(shelf.presets[0]))
    assert "# Mine" in path.read_text() and "orcs = 14 # painted" in path.read_text()
    assert GameData().miniatures == Collection(figures=BOX + Counter(Orc=2, Wyrm=1))
    assert "Stand-ins" in cli("dungeon", "--seed", 1, "--level", 3)
    assert "no monster is called Wyrm" in cli("check", path)
    path.write_text('sets = ["bass"]')
    with pytest.raises(GmError, match=r'miniatures\.toml.*"bass" is not one of base'):
        GameData().load()
