import json
from functools import partial
from pathlib import Path

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.catalog.catalog import Catalog, entries_of
from gmscreen.catalog.entries import Pack
from gmscreen.catalog.outfitting import with_fields
from gmscreen.catalog.pack_writing import pack_text
from gmscreen.heroes.items import item_of
from gmscreen.session import pack_saving
from gmscreen.session.actions import homebrew, teams
from gmscreen.session.actions.homebrew import Bench
from gmscreen.session.game_data import GameData, shipped_catalog
from gmscreen.session.pack_files import PackNews, pack_news, unsaved
from tests.catalog.packs import PIKE, RANGER, SHAPES, SHOT, pack
from tests.catalog.test_drafts import new
from tests.helpers import reopened

PLACES = ["house.json", "home/packs/house.json"]


def brew(session, kind, entry):
    session.do(partial(homebrew.brew, kind=kind, entry=entry, bench=Bench(0, 0)))


def change_dart(session, **changes):
    brew(session, "skills", session.catalog.skills[SHOT["id"]].but(**changes))


def save(session, path, replace=False):
    written = pack_saving.save(session.context(), path, replace)
    session.do(partial(homebrew.saved, written=written))


def with_ranger(session, write, place, text=None):
    path = write(place, text or pack())
    if "home" not in place:
        session.do(partial(teams.add_pack, path=path))
    session.do(partial(teams.muster, team=0, text="ranger"))
    return path


def ranger(session):
    return session.state.teams.battle.teams[0][1]


def test_every_built_in_entry_reads_back_as_it_was_written(tmp_path):
    whole = shipped_catalog().as_pack()
    path = tmp_path / "all.json"
    path.write_text(pack_text(path, Pack(), whole, Pack()), encoding="utf-8")
    assert entries_of(Catalog().read([path])[0]) == entries_of(whole)


@pytest.mark.parametrize("place", PLACES)
def test_saving_changes_only_the_values_that_differ(session, write, place):
    effect = SHOT["effects"][0] | {"sound": "hiss"}
    dart = SHOT | {"art": "a\nb", "description": "Two\nlines", "effects": [effect]}
    dart["once_per_battle"] = dart.pop("oncePerBattle")
    document = {"schemaVersion": "1", "author": {"zero": None}, **SHAPES, "spells": [dart]}
    path = with_ranger(session, write, place, json.dumps(document))
    (damage,) = session.catalog.skills[SHOT["id"]].effects
    change_dart(session, once_per_battle=False, effects=(damage.but(damage=3),), traits=("lapses",))
    brew(session, "skills", new("spell").entry())
    save(session, path)

    saved = json.loads(path.read_text())
    made = saved["spells"].pop()
    dart |= {"once_per_battle": False, "traits": ["lapses"], "effects": [effect | {"damage": 3}]}
    assert saved == document
    assert made.keys() == SHOT.keys() - {"school"}
    assert not unsaved(session.context())
    assert pack_news(session.context()) == PackNews()
    assert reopened(session) == session.state


def test_the_folders_packs_are_still_followed_after_it_has_moved(session, write, home, monkeypatch):
    with_ranger(session, write, "home/packs/house.json")
    write("moved/packs/house.json", pack(**SHAPES | {"spells": [SHOT | {"range": 4}]}))
    monkeypatch.setenv("GMSCREEN_HOME", str(home.with_name("moved")))
    assert list(pack_news(session.context()).changed) == ["packs/house.json"]


def test_a_built_in_entry_can_lose_its_traits(session, home):
    brew(session, "equipment", session.catalog.equipment["weapon.dagger"].but(traits=()))
    save(session, pack_saving.likely_file(session.context()))
    assert GameData().catalog.equipment["weapon.dagger"].traits == ()


def test_an_entry_goes_back_to_its_own_file_in_the_folder(session, write, home):
    with_ranger(session, write, "home/packs/house.json")
    change_dart(session, range=3)
    brew(session, "items", new("item", ("Price", "75")).entry())
    save(session, home / "packs" / "other.json")
    fresh = GameData().catalog
    assert (fresh.skills[SHOT["id"]].range, fresh.items["house.novelty"].price) == (3, 75)
    assert item_of(fresh.items["house.novelty"]).about == "Heals 4 Body."
    assert session.state.teams.custom == Pack()


def test_a_pack_elsewhere_carries_the_cards_that_its_figures_need(session, write):
    with_ranger(session, write, "home/packs/house.json")
    brew(session, "combatants", session.catalog.combatants[RANGER["id"]].but(name="Warden"))
    save(session, Path("gift.json"))
    (gift,) = shipped_catalog().read([Path("gift.json")])
    assert [entry.name for entry in entries_of(gift).values()] == [
        "Warden",
        "Frost Dart",
        "Pike",
        "Tonic",
    ]


def test_a_file_is_left_alone_if_it_is_broken_changed_or_has_its_own_entry(session, write):
    changed = with_ranger(session, write, "house.json")
    change_dart(session, range=3)
    write("house.json", pack(spells=[SHOT | {"priority": 1}]))
    faults = {
        changed: "has changed on disk",
        write("broken.json", "{,}"): "not valid JSON",
        write("package.json", '{"name": "app"}'): "needs one of these lists",
        write("theirs.json", pack(skills=[SHOT])): "has its own Frost Dart",
    }
    for path, complaint in faults.items():
        before = path.read_bytes()
        with pytest.raises(GmError, match=complaint):
            save(session, path)
        assert path.read_bytes() == before
    save(session, path, replace=True)
    assert json.loads(path.read_text())["skills"] == [SHOT | {"range": 3}]


@pytest.mark.parametrize("place", PLACES)
def test_reloading_takes_the_files_changes_and_keeps_the_sessions(session, write, place):
    with_ranger(session, write, place)
    session.do(
        partial(teams.edit, team=0, place=1, change=partial(with_fields, changes={"mind": "9"}))
    )
    change_dart(session, range=3)
    stronger = RANGER | {"stats": RANGER["stats"] | {"body": 12, "mind": 1}, "defaultItems": {}}
    lists = SHAPES | {
        "combatants": [stronger],
        "equipment": [PIKE | {"name": "Lance"}],
        "items": [],
    }
    write(place, pack(**lists))
    assert session.do(homebrew.reload).label == "Reloaded house.json"
    card = ranger(session)
    assert (card.stats.body, card.stats.mind, card.items) == (12, 9, ())
    assert (card.equipment[0].name, card.skills[0].range) == ("Lance", 3)
    assert "potion.tonic" not in session.catalog.items

    write(place, pack(**lists | {"spells": [SHOT | {"range": 100}]}))
    with pytest.raises(Objection, match="unsaved changes to Frost Dart"):
        session.do(homebrew.reload)
    session.do(homebrew.reload, insist=True)
    assert ranger(session).skills[0].range == 100
    with pytest.raises(GmError, match="No pack has changed"):
        session.do(homebrew.reload)


@pytest.mark.parametrize("place", PLACES)
def test_a_pack_that_breaks_says_why_and_stays_as_it_was_loaded(session, write, place):
    with_ranger(session, write, place)
    write(place, pack(**SHAPES | {"spells": [SHOT | {"range": -1}]}))
    with pytest.raises(GmError, match=r"house\.frost_dart, range"):
        session.do(homebrew.reload)
    session.do(partial(teams.muster, team=1, text="ranger"))
    assert session.state.teams.battle.teams[1][1].skills[0].range == 10
    write(place, pack())
    assert pack_news(session.context()) == PackNews()
