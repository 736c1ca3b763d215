"""What is sent: the players' projection, and nothing else."""

import random
from functools import partial

import aiohttp
import pytest

from gmscreen.base.errors import GmError
from gmscreen.maps.shown_dice import Face, Throw
from gmscreen.quest.play.events import Strike
from gmscreen.rolling.overrides import Edit, Reroll
from gmscreen.rolling.rows import Row
from gmscreen.session.actions import campaign, dungeons, playing, quests, room_monsters, tray
from gmscreen.session.players import live_view
from gmscreen.session.projector import Projector
from tests.helpers import override, roll_quest
from tests.quest.table import Table
from tests.session.evening import play_some
from tests.web.stage import (
    blow,
    dungeon_with_a_fight,
    next_parts,
    quest_with_a_fight,
    staged,
    strike,
)

SECRET = "ZZSECRET"


def hide_in_the_quest(session):
    quest = session.state.quest
    rooms = quest.scenario.rooms
    unseen = [room for room in rooms if not quest.board.squares[room] & quest.play.revealed]
    for room in sorted(set(unseen) - {quest.scenario.story.goal.room}):
        try:
            yield override(session, Reroll(f"quest/room/{room}/content"))
            yield session.do(partial(room_monsters.set_monsters, area=room, text="3 mummies"), True)
        except GmError as error:
            assert "players have seen" in str(error) or "take off the board" in str(error)
    assert session.state.quest.scenario != quest.scenario


def hide_in_the_dungeon(session):
    for address, roll in session.state.dungeon.tree.rolls.items():
        for kind in {"trap", "treasure"} & set(roll.row.gives) & set(address.split("/")):
            row = Row(text=SECRET, gives={kind: (SECRET, f"Other {SECRET}")})
            yield override(session, Edit(address, row))
    assert SECRET in repr(session.state.dungeon.encounters)


def hide_in_the_tray(session):
    yield session.do(partial(tray.note, text=SECRET))
    yield session.do(partial(tray.roll, what="1d1000"))


async def assert_nothing_shows(session, *hidings):
    """Those watching are sent nothing, and a newcomer gets the same bytes as before."""

    async def arrive():
        stream = await client.get(stage.site.url + "events")
        headers = [header for header in stream.raw_headers if header[0] != b"Date"]
        return stream, (headers, await stream.content.readuntil(b"\n\n", max_size=2**24))

    async with staged(session) as stage, aiohttp.ClientSession() as client:
        watching, before = await arrive()
        for hiding in (*hidings, hide_in_the_tray):
            for _ in hiding(session):
                stage.publish()
                stream, after = await arrive()
                stream.close()
                assert after == before
        stage.do(tray.note, text="Pizza", shown=True)
        assert list(await next_parts(watching)) == ["shown"]
    return before


@pytest.mark.parametrize("seed", range(3))
async def test_a_quests_secrets_change_no_byte(session, seed):
    roll_quest(session, "16", seed)
    play_some(session, random.Random(seed), 15)
    before = await assert_nothing_shows(session, hide_in_the_quest)
    assert b"<svg" in before[1]
    assert await sent_afresh(session) == before


async def sent_afresh(session):
    """What a server sends that never saw the earlier secrets, once the note is undone."""
    session.undo()
    return await assert_nothing_shows(session)


@pytest.mark.parametrize("seed", (3, 4, 5))
async def test_a_dungeons_secrets_change_no_byte(session, seed):
    dungeon_with_a_fight(session, seed, tiles=8)
    blow(session)
    before = await assert_nothing_shows(session, hide_in_the_dungeon)
    assert await sent_afresh(session) == before


async def test_work_on_the_other_game_does_not_bring_it_to_the_front(session):
    quest_with_a_fight(session)
    dungeon_with_a_fight(session)
    _, page = await assert_nothing_shows(session, hide_in_the_quest)
    assert b"Dungeon 1" in page


async def test_the_next_quest_is_prepared_unseen(session):
    def prepare(session):
        yield session.do(partial(quests.new, size="12", stride="all"))

    quest_with_a_fight(session)
    session.do(campaign.finish, insist=True)
    _, page = await assert_nothing_shows(session, prepare)
    assert b"The armoury" in page
    assert session.state.campaign.chronicle[0].missed and b"Never found" not in page


def test_the_game_that_the_players_last_saw_change_is_in_front(session):
    projector = Projector()
    quest_with_a_fight(session)
    title = projector.page(session).front.title
    session.do(dungeons.new)
    assert projector.page(session).front.title == "Dungeon 1, level 1"
    strike(session)
    assert projector.page(session).front.title == title


def test_a_hidden_change_turns_no_page_or_window_even_after_a_restart(session):
    def titles():
        return {Projector().page(session).front.title, live_view(session.timeline).scene.title}

    quest_with_a_fight(session, doors=2)
    quest = session.state.quest
    hidden = next(letter for letter in quest.scenario.rooms if not quest.is_revealed(letter))
    session.do(dungeons.new)
    session.do(partial(room_monsters.set_monsters, area=hidden, text="3 mummies"), insist=True)
    assert titles() == {"Dungeon 1, level 1"}
    session.undo()
    assert titles() == {"Dungeon 1, level 1"}
    strike(session)
    assert titles() == {quest.title}
    session.undo()
    assert titles() == {quest.title}


def throws(session):
    return Projector().page(session).front.throws


def test_typed_counts_show_as_that_many_symbols_among_blank_dice(session):
    Table(session, "Mummy").attack("Barbarian", "Mummy 1", 2, 1)
    miss = Face("blank", counts=False)
    skull = Face("combat", "skull")
    assert throws(session) == (
        Throw("Barbarian", (skull, skull, miss)),
        Throw("Mummy 1", (Face("combat", "black shield"), miss, miss, miss)),
    )
    session.do(partial(playing.change_body, id=session.state.quest.play.heroes[0].id, change=-1))
    assert throws(session) == ()


def test_rolled_dice_show_their_faces_and_which_count(session):
    table = Table(session, "Mummy")
    tried = Strike(attacker=table["Barbarian"].id, defender=table["Mummy 1"].id)
    table.settle(tried, lambda need: None)
    (rolled,) = (one for one in table.quest.tree.rolls.values() if "attacks" in one.label)
    names = {4: "white shield", 5: "white shield", 6: "black shield"}
    faces = [Face("combat", names.get(face, "skull"), face <= 3) for face in rolled.dice]
    assert list(throws(session)[0].faces) == faces


def test_a_warriors_blow_shows_its_dice(session):
    dungeon_with_a_fight(session)
    blow(session, hit="6", damage="2")
    assert [throw.faces for throw in throws(session)] == [(Face("pips", n),) for n in "62"]


def test_a_shown_roll_keeps_its_dice_when_the_tray_forgets_it(session, monkeypatch):
    monkeypatch.setattr(tray, "KEPT_ROLLS", 1)
    address = session.do(partial(tray.roll, what="1d6+1d20")).focus
    six, twenty = session.state.tray.tree.rolls[address].dice
    session.do(partial(tray.show, address=address))
    session.do(partial(tray.roll, what="1d6"))
    assert address not in session.state.tray.tree.rolls
    ((_, (throw,)),) = Projector().page(session).shown
    assert throw.faces == (Face("pips", str(six)), Face("number", str(twenty)))
