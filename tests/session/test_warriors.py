import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.dungeon import scores
from gmscreen.dungeon.play import typed_sheets
from gmscreen.dungeon.play.warriors import WarriorItem
from gmscreen.session.actions import archive, dungeon_fights, dungeons, warriors
from gmscreen.session.files import locating
from gmscreen.session.history.browsing import adventures
from tests.dungeon.fights import facing
from tests.helpers import AWKWARD_NAMES, reopened

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


def profile(**changes):
    return typed_sheets.warrior_fields(warriors.BLANK) | {"Name": "Grimm"} | changes


def test_warriors_typed_in_before_the_first_dungeon_go_into_it(session, cli):
    fields = profile(Level="7", Wounds="41", Spells="fireball, Acid Blast 4")
    session.do(partial(warriors.recruit, fields=fields))
    session.do(partial(warriors.recruit, kind="elf"))
    session.do(partial(warriors.retire, who="dwarf"))
    session.do(dungeons.new)
    party = json.loads(cli("party", "evening", "--format", "json"))["warriors"]
    assert [one["name"] for one in party] == ["Barbarian", "Elf", "Wizard", "Grimm", "Elf 2"]
    grimm = {"level": 7, "wounds": 41, "left": 41, "spells": ["Fireball", "Acid Blast"]}
    assert grimm.items() <= party[3].items() and 1 <= party[3]["reserve"] <= 6
    assert "Wounds 41 of 41" in cli("party", "evening")


@pytest.mark.parametrize(
    "wrong", [{"Name": ""}, {"Level": "11"}, {"Wounds": "x"}, {"Spells": "Firebal"}]
)
def test_a_wrong_profile_is_refused(session, wrong):
    with pytest.raises(GmError, match=r"name must|whole number|Did you mean Fireball"):
        session.do(partial(warriors.recruit, fields=profile(**wrong)))
    assert not session.timeline.entries


def test_shopping_waits_for_the_dungeons_end_and_needs_the_gold(session):
    facing(session, "Orc")
    buy = partial(warriors.buy, who="elf", item=WarriorItem(name="Shield", armour=1), price=100)
    with pytest.raises(GmError, match="only 0 gold"):
        session.do(buy)
    session.do(partial(warriors.add, who="elf", gold=130))
    with pytest.raises(Objection, match="still in the dungeon"):
        session.do(buy)
    with pytest.raises(Objection, match="no reward"):
        session.do(dungeon_fights.finish)
    session.do(dungeon_fights.finish, insist=True)
    session.do(buy)
    elf = reopened(session).warriors["elf"]
    assert (elf.gold, elf.armour, len(elf.items)) == (30, 1, 4)


def test_no_gold_is_lost_in_sharing_and_the_dead_stay_behind(session):
    (orc,) = facing(session, "Orc").monsters
    for id in (orc, "dwarf"):
        session.do(partial(dungeons.wound, id=id, change=-99))
    session.do(partial(dungeons.power_phase, tile=1), insist=True)
    session.do(warriors.share_out)
    assert [one.gold for one in session.state.warriors.values()] == [19, 0, 18, 18]
    with pytest.raises(GmError, match="nothing in common"):
        session.do(warriors.share_out)
    session.do(dungeons.new)
    gold = {id: one.gold for id, one in session.state.warriors.items()}
    assert gold == {"barbarian": 19, "elf": 18, "wizard": 18}


def test_a_released_dungeon_keeps_its_pooled_gold_and_can_take_on_warriors(tmp_path):
    with locating.open_session(Path(shutil.copy(FORMAT_1 / "dungeon.gmscreen", tmp_path))) as old:
        states = {n: old.timeline.state(n).dungeon for n in range(1, len(old.timeline.entries))}
        old.return_to(max(states, key=lambda number: scores.gold(states[number])))
        pool = scores.gold(old.state.dungeon)
        assert pool and not old.state.warriors
        old.do(warriors.muster)
        assert scores.common_gold(old.state.dungeon) == pool
        old.do(dungeons.new)
        assert sum(one.gold for one in old.state.warriors.values()) == pool


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_the_players_see_sheets_and_blows_but_no_card_that_is_not_taken(session, cli, name):
    (orc,) = facing(session, "Orc").monsters
    session.do(partial(warriors.edit, who="elf", fields=profile(Name=name, Strength="20")))
    while session.state.dungeon.living:
        session.do(partial(dungeon_fights.strike, by="elf", target=orc), insist=True)
    (card,) = scores.unsettled(session.state.dungeon, 1)
    printed = cli("show", "evening", "--players", "--format", "json")
    scene = json.loads(printed)["dungeon"]
    assert (scene["sheets"][2]["name"], scene["sheets"][2]["gold"]) == (name, 55)
    assert f"{name} hits Orc 1" in scene["story"][-1]["text"]
    assert card.name not in printed


def test_reopening_a_dungeon_asks_before_the_warriors_lose_what_they_have_won_since(session):
    def reopen(place, insist=False):
        session.do(partial(archive.reopen, adventure=adventures(session.timeline)[place]), insist)

    session.do(dungeons.new)
    session.do(partial(dungeons.wound, id="elf", change=-2))
    session.do(dungeons.new)
    reopen(0)
    reopen(1)
    session.do(partial(warriors.add, who="elf", gold=500))
    with pytest.raises(Objection, match="Dungeon 1"):
        reopen(0)
    reopen(0, insist=True)
    assert session.state.warriors["elf"].gold == 0
