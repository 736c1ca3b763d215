import random
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.play.sight import known_pieces, ways_on
from gmscreen.quest.scenario import placing
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.overrides import Pick, RealDice, Reroll
from gmscreen.session.actions import party_and_teams, playing, quests, teams, tray
from gmscreen.session.files import locating
from tests.helpers import override, reopened, roll_quest
from tests.quest.playable import check_playable
from tests.session.evening import deed_in_quest, play_some

ROOM, FIRST = "E", "quest/room/E/content/1"


def furnish(session, *picks, insist=False):
    """Start a quest and reveal room E, empty but for what the picks give."""
    roll_quest(session, "22")
    for number in (1, 2, 3):
        override(session, Pick(f"quest/room/E/content/{number}", 2))
    for path, total in picks:
        override(session, Pick(FIRST + path, total), insist)
    session.do(partial(playing.reveal, letter=ROOM))


def attempt(session, what="treasure", hero="Elf", **options):
    quest = session.state.quest
    trap = next(
        (piece.id for piece in quest.scenario.by_area.get(ROOM, ()) if piece.kind == "trap"), ""
    )
    tried = Attempt(what=what, hero=hero, square=min(quest.board.squares[ROOM]), trap=trap)
    return session.do(partial(playing.attempt, tried=tried), **options)


def body(session, name):
    play = session.state.quest.play
    return play.body(next(hero for hero in play.heroes if hero.name == name))


def test_favours_come_first_then_the_deck_and_each_hero_searches_once(session):
    furnish(session, ("", 10), ("/favor", 6), ("/favor/equipment", 9))
    assert "finds Helmet" in attempt(session).label
    count = len(session.timeline.entries)
    with pytest.raises(Objection, match="Elf has searched room E already"):
        attempt(session)
    assert len(session.timeline.entries) == count
    card = attempt(session, insist=True).focus
    assert session.state.quest.tree.rolls[card].table == "heroquest.treasure_deck"


def test_overriding_a_drawn_card_carries_its_consequences(session):
    furnish(session)
    card = attempt(session).focus
    with pytest.raises(Objection, match="players have seen"):
        override(session, Reroll(card))
    for row, gold, elf, arrivals in ((4, 50, 6, 0), (9, 0, 5, 0), (11, 0, 6, 1), (1, 15, 6, 0)):
        override(session, Pick(card, row), insist=True)
        play = reopened(session).quest.play
        assert (play.party.hero("Elf").gold, body(session, "Elf"), len(play.arrivals)) == (
            gold,
            elf,
            arrivals,
        )


def test_nobody_searches_with_monsters_about_and_a_reroll_brings_fresh_ones(session):
    furnish(session, ("", 7), ("/peril", 12), ("/peril/archenemy", 3))
    with pytest.raises(Objection, match=session.state.quest.scenario.villain.name):
        attempt(session)
    (boss,) = (piece for piece in session.state.quest.scenario.by_area[ROOM] if piece.boss)
    assert "It drops" in session.do(partial(playing.change_body, id=boss.id, change=-9)).label
    attempt(session)
    override(session, Pick(f"{FIRST}/peril/archenemy", 3), insist=True)
    assert session.state.quest.play.body(boss) == 3


@pytest.mark.parametrize(
    ("hero", "face", "lost"), [("Dwarf", 1, 0), ("Dwarf", 6, 1), ("Elf", 1, 1), ("Elf", 6, 0)]
)
def test_disarming(session, hero, face, lost):
    furnish(session, ("", 7), ("/peril", 2), ("/peril/trap", 1))
    before = body(session, hero)
    assert "Pit" not in [thing.name for thing in scene_of(session.state.quest).things]
    with pytest.raises(Objection, match="not found"):
        attempt(session, "disarm", hero)
    session.do(partial(playing.search, square=session.state.quest.play.here, what="traps"))
    assert "Pit" in [thing.name for thing in scene_of(session.state.quest).things]
    session.do(partial(playing.change_purse, hero="elf", gained="tool kit"))
    override(session, RealDice(attempt(session, "disarm", hero).focus, (face,)), insist=True)
    assert body(session, hero) == before - lost


def test_the_dwarf_is_known_by_his_card_whatever_the_players_call_him(session):
    furnish(session, ("", 7), ("/peril", 2), ("/peril/trap", 1))
    dwarf, elf = (hero.as_fighter() for hero in session.state.quest.play.heroes[1:3])
    session.do(
        partial(
            teams.replace_team, team=0, fighters=[dwarf.but(name="Grim"), elf.but(name="Dwarfbane")]
        )
    )
    session.do(party_and_teams.team_to_party, insist=True)
    session.do(partial(playing.search, square=session.state.quest.play.here, what="traps"))
    with pytest.raises(Objection, match="Dwarfbane has no tool kit"):
        attempt(session, "disarm", "Dwarfbane")
    disarmed = override(
        session, RealDice(attempt(session, "disarm", "Grim").focus, (1,)), insist=True
    )
    assert (disarmed.label, body(session, "Grim")) == ("Real dice for Grim disarms: 1 skull", 7)


def test_a_trapped_chest_is_just_a_chest_until_it_goes_off(session):
    # If the box's chests are all in use, another room must give one up.
    furnish(session, ("", 7), ("/peril", 2), ("/peril/trap", 6), insist=True)
    assert "rapped" not in repr(scene_of(session.state.quest))
    assert "chest is trapped" in attempt(session).label
    assert body(session, "Elf") == 5


def test_an_ally_joins_as_found(session):
    furnish(session, ("", 10), ("/favor", 12), ("/favor/ally", 3), ("/favor/ally/condition", 1))
    (ally,) = (
        piece for piece in session.state.quest.scenario.by_area[ROOM] if piece.kind == "ally"
    )
    session.do(partial(playing.join, id=ally.id))
    assert (body(session, "Dwarf ally"), session.state.quest.play.heroes[-1].stats.attack) == (1, 1)


def test_reveal_undo_reveal_gives_the_same_room_and_a_reroll_asks_first(session, cli):
    roll_quest(session, "22")
    first = cli("reveal", "evening", "e")
    cli("undo", "evening")
    assert cli("reveal", "evening", "E") == first
    assert "players have seen this. Add --force" in cli("reroll", "evening", FIRST, fails=True)
    cli("reroll", "evening", FIRST, "--force")


@pytest.mark.parametrize("seed", range(6))
def test_every_deed_can_be_undone_and_survives_a_restart(session, seed):
    rng = random.Random(seed)
    roll_quest(session, "10", seed)
    for _ in range(70):
        before = session.state
        with suppress(GmError):
            session.do(deed_in_quest(rng, before.quest), insist=True)
            after = session.state
            session.undo()
            assert session.state == before != after
            session.redo()
    assert reopened(session) == session.state


@pytest.mark.parametrize("seed", range(8))
def test_rerolls_in_play_move_nothing_seen_and_keep_the_quest_playable(session, seed):
    rng = random.Random(seed)
    roll_quest(session, "14", seed)
    play_some(session, rng, 12)
    quest, unasked = session.state.quest, 0
    for address in rng.sample(
        [address for address in quest.tree.rolls if address.startswith("quest/room/")], 15
    ):
        with suppress(GmError):
            override(session, Reroll(address))
            unasked += 1
    later = session.state.quest
    assert unasked > 4
    assert [p.squares for p in known_pieces(later.scenario, later.play)] == [
        p.squares for p in known_pieces(quest.scenario, quest.play)
    ]
    check_playable(later)


def test_a_two_card_deck_across_the_reshuffle(session, write):
    write(
        "home/tables/two.toml",
        '[[table]]\nid="two"\nname="Two"\ndeck=true\nrows=[{text="a"},{text="b"}]',
    )
    states = []
    for _ in range(3):
        session.do(partial(tray.roll, what="two"))
        states.append(session.state)
    assert {roll.text for roll in states[1].tray.tree.rolls.values()} == {"a", "b"}
    for step, wanted in (
        (session.undo, 1),
        (session.undo, 0),
        (session.redo, 1),
        (session.redo, 2),
    ):
        step()
        assert reopened(session) == states[wanted]


def test_play_waits_for_the_board(session):
    session.do(quests.advance)
    with pytest.raises(GmError, match="set the board"):
        locating.open_session(session.path).do(playing.start)


def test_moving_what_the_players_see_asks_first_and_an_open_door_stays_open(session):
    roll_quest(session, "14")
    session.do(playing.start)
    quest = session.state.quest
    id = next(
        way.id
        for way in ways_on(quest.board, quest.scenario, quest.play)
        if way.id in quest.scenario.doors
    )
    session.do(partial(playing.go_through, id=id))
    for place in placing.places(quest.board, quest.scenario, id):
        if place != quest.scenario.doors[id].edge and session.state.quest.play.revealed.issuperset(
            place
        ):
            break
    with pytest.raises(Objection, match="players have seen"):
        session.do(partial(quests.move, id=id, place=place))
    moved = session.do(partial(quests.move, id=id, place=place), insist=True).focus
    assert moved != id
    assert moved in reopened(session).quest.play.opened
    with pytest.raises(GmError, match="whole quest"):
        override(session, Reroll("quest"), insist=True)
