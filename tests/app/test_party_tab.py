"""The Party tab and the endings of quests, by keys."""

from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.formats.hero_file import hero_json
from gmscreen.session.actions import campaign, party, party_and_teams, playing, teams
from gmscreen.session.actions.camp import chronicle_of, party_now
from gmscreen.session.files import locating
from gmscreen.session.players import players_view
from tests.helpers import AWKWARD_NAMES, burst, console, fill, reopened, roll_quest, screen

PAYS_100_EACH = 3
"""The seed of a quest."""


def the_party(session):
    return party_now(session.state, session.catalog).party


def names(things):
    return [thing.name for thing in things]


def carried(session, who):
    return [(item.name, item.readied) for item in the_party(session).holder(who).inventory]


def endings(session):
    return [chapter.ending for chapter in chronicle_of(session.state)]


def in_play(session, *dead):
    roll_quest(session, seed=PAYS_100_EACH)
    session.do(playing.start)
    for name in dead:
        id = the_party(session).hero(name).id
        session.do(partial(playing.change_body, id=id, change=-9), insist=True)


async def buy(pilot, name):
    """With the armoury open."""
    wares = pilot.app.screen.focused
    place = [quote.offer.name for quote in wares.quotes].index(name)
    await burst(pilot, "home", *["down"] * place, "enter")


async def test_three_quests_with_shopping_a_death_and_a_replacement(session):
    roll_quest(session, seed=PAYS_100_EACH)
    async with console(session) as pilot:
        await pilot.press("P", "slash", "3", "2", "C", "w")
        assert "Each survivor gets 100 gold" in await screen(pilot)
        await pilot.press("escape", "p", "b")
        await buy(pilot, "Helmet")
        await pilot.press("right")
        await buy(pilot, "Shield")
        await buy(pilot, "Scout")
    assert the_party(session).gold == 400 - 125 - 150 - 50

    with locating.open_session(session.path) as second:
        async with console(second) as pilot:
            assert pilot.app.tab.id == "party"
            assert "After 1 quest" in await screen(pilot)
            await pilot.press("N", "1", "f", "P")
            play = second.state.quest.play
            assert names(play.heroes) == ["Barbarian", "Dwarf", "Elf", "Wizard", "Scout"]
            assert [play.body(hero) for hero in play.heroes] == [8, 7, 6, 4, 2]
            assert [hero.loadout.defense for hero in play.heroes[:2]] == [3, 3]
            await pilot.press("slash", "2", "x", "y", "x", "C", "a", "d")
            assert names(the_party(second).heroes) == ["Barbarian", "Elf", "Wizard"]
            assert "dead" in await screen(pilot)
            await pilot.press("r")
            await burst(pilot, *"kn", "tab", *"Berta", "enter")
            await pilot.press("end", "right", "end", "g", "4")
        assert ("Shield", False) in carried(second, "Berta")
        assert carried(second, "Dwarf") == [("Shortsword", True)]

    with locating.open_session(session.path) as third:
        async with console(third) as pilot:
            await pilot.press("N", "1", "f", "P", "C", "l")
            assert "After 3 quests" in await screen(pilot)
        now = the_party(third)
        assert names(now.heroes) == ["Barbarian", "Elf", "Wizard", "Berta"]
        assert (names(now.fallen), now.gold) == (["Dwarf"], 75)
        assert carried(third, "Barbarian") == [("Broadsword", True), ("Helmet", True)]
        assert endings(third) == ["won", "abandoned", "lost"]
        assert reopened(third) == third.state


async def test_what_cannot_be_had_says_why_and_changes_nothing(session):
    session.do(partial(party.add, who="Wizard", gold=200))
    before = session.state
    async with console(session) as pilot:
        await pilot.press("down", "down", "down", "b")
        listing = await screen(pilot)
        assert "250 short" in listing and "barred" in listing
        await buy(pilot, "Tool Kit")
        assert "Tool Kit costs 250 gold, and Wizard has 200." in await screen(pilot)
        await buy(pilot, "Helmet")
        assert "Wizard cannot use the Helmet" in pilot.app.screen.message
        await pilot.press("n", "left")
        assert "Defend 2→3" in await screen(pilot)
        await pilot.press("escape", "e", "down")
        await fill(pilot, "dagger, helmit")
        assert "No card is called helmit" in pilot.app.screen.message
        await pilot.press("n", "down", "s")
        assert "nothing that the armoury would buy" in await screen(pilot)
    assert session.state == before


async def test_gold_is_pooled_without_leaving_the_armoury(session):
    for hero in ("Dwarf", "Elf"):
        session.do(partial(party.add, who=hero, gold=100))
    async with console(session) as pilot:
        await pilot.press("b", "p")
        await buy(pilot, "Helmet")
        assert "Barbarian has 0 gold, the common purse 75" in await screen(pilot)


async def test_a_party_on_paper_is_typed_in(session):
    def line(text):
        return ["space" if letter == " " else letter for letter in text]

    async with console(session) as pilot:
        await pilot.press("6", "e")
        await pilot.press(*"340", "down", *line("battle, chain, 2 healing"), "down", "9", "enter")
        assert pilot.app.screen.message == "Barbarian would lose: Broadsword."
        await pilot.press("y")
        assert "2 Potions of Healing" in await screen(pilot)
    hero = the_party(session).hero("Barbarian")
    assert (hero.gold, hero.body, hero.loadout.defense) == (340, 9, 3)
    assert [weapon.dice for weapon in hero.loadout.weapons] == [4]
    assert len(session.timeline.entries) == 1


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"things": "potion"}, "Type more of the name"),
        ({"things": "100 daggers"}, "The number of daggers"),
        ({"gold": "-1"}, "Gold"),
        ({"body": "0"}, "Body"),
        ({"name": "elf"}, "Someone else is called elf"),
    ],
)
def test_a_bad_sheet_is_refused(session, changes, problem):
    with pytest.raises(GmError, match=problem):
        session.do(partial(campaign.retype, who="Dwarf", changes=changes), insist=True)
    assert not session.timeline.entries


def test_retyping_keeps_what_is_listed_as_it_was(session):
    for thing in ("Sleep", "Potion of Healing", "Potion of Healing", "Dagger"):
        session.do(partial(party.add, who="Elf", thing=thing))
    before = the_party(session).hero("Elf")
    things = "Shortsword, Sleep (scroll), 2 Potions of Healing, Dagger, helm"
    session.do(partial(campaign.retype, who="Elf", changes={"things": things}))
    *kept, helmet = the_party(session).hero("Elf").inventory
    assert (tuple(kept), helmet.name, helmet.readied) == (before.inventory, "Helmet", True)


async def test_enter_leads_to_selling_absence_raising_and_dismissal(session):
    name = AWKWARD_NAMES[0]
    session.do(partial(campaign.retype, who="Barbarian", changes={"name": name}))
    async with console(session) as pilot:
        await pilot.press("enter", "l", "enter", "s")
        assert (carried(session, name), the_party(session).hero(name).gold) == ([], 125)
        await pilot.press("enter", "p", "enter", "equals_sign")
        assert [holder.gold for holder in the_party(session).holders] == [31, 31, 31, 31, 1]
        await pilot.press("enter", "m")
        assert names(the_party(session).absent) == [name]
        assert name in await screen(pilot)
        await pilot.press("enter", "d", "enter", "d")
        assert names(the_party(session).heroes)[0] == name
        await pilot.press("enter", "x", "y")
    assert (len(the_party(session).everyone), the_party(session).common.gold) == (3, 32)


async def test_an_ending_is_one_step_and_may_spare_the_dead(session):
    in_play(session, "Dwarf", "Elf")
    before = session.state
    async with console(session) as pilot:
        await pilot.press("C", "w", "escape")
        assert session.state == before
        await pilot.press("C", "w", "2", "d", "escape")
        now = the_party(session)
        assert names(now.fallen) == ["Dwarf"]
        assert (now.hero("Elf").gold, now.gold) == (100, 300)

        ended = session.state
        await pilot.press("1")
        for key in ("o", "s", "w", "full_stop", "C"):
            await pilot.press(key)
            assert "This quest has ended" in await screen(pilot)
        assert session.state == ended
        await pilot.press("v")
        players = await screen(pilot)
        assert "Between quests" in players and "100 gold" in players and "Dwarf" not in players
        await pilot.press("v", "u")
    assert session.state == before
    assert players_view(session.state).camp == ()


async def test_the_last_death_offers_the_ending(session):
    in_play(session, "Dwarf", "Elf", "Wizard")
    async with console(session) as pilot:
        await pilot.press("slash", "1", "x", "y", "p", "enter", "enter")
        assert "Nobody is left" in await screen(pilot)
        await pilot.press("H", "enter")
    now = the_party(session)
    assert endings(session) == ["lost"]
    assert len({hero.id for hero in now.everyone}) == 8


@pytest.mark.parametrize("keys", [["N", "1"], ["N", "d"], ["O", "e", "2"]], ids="".join)
async def test_another_quest_asks_how_this_one_ended(session, keys):
    roll_quest(session, seed=1)
    in_play(session)
    before = session.state
    async with console(session) as pilot:
        await pilot.press(*keys)
        assert "First, how did" in await screen(pilot)
        assert session.state == before
        await pilot.press("w")
    assert endings(session) == ["won"]
    assert session.state.quest.title != before.quest.title
    assert session.state.quest.play.party.gold == 400
    session.undo()
    assert session.state == before


async def test_a_successor_is_not_a_namesake_who_is_at_home(session):
    seats = party.present_seats(session.context())
    second = seats[1]._replace(name="Grim", hero_id="")
    session.do(partial(party.choose, seats=[*seats, second]))
    session.do(partial(campaign.move, who="Grim", place="absent"))
    session.do(partial(campaign.move, who="Dwarf", place="fallen"))
    async with console(session) as pilot:
        await pilot.press("r", "enter")
        assert names(the_party(session).absent) == ["Grim"]
        await pilot.press("end", "d")
    assert names(the_party(session).heroes) == ["Barbarian", "Dwarf 2", "Elf", "Wizard", "Dwarf"]


def test_teams_and_the_party_between_quests(session):
    in_play(session)
    session.do(partial(party.add, who="Barbarian", thing="Helmet"))
    session.do(partial(campaign.finish, how="won"))
    with pytest.raises(Objection, match="Barbarian would lose: Helmet"):
        session.do(party_and_teams.team_to_party)
    before = the_party(session)
    session.do(party_and_teams.party_to_team)
    assert len(teams.current(session.context()).battle.teams[0]) == 4
    session.do(party_and_teams.team_to_party)
    assert the_party(session) == before


async def test_d_on_a_hero_who_fell_in_this_quest_offers_to_raise_him_in_his_seat(session):
    in_play(session, "Dwarf")
    async with console(session) as pilot:
        await pilot.press("6", "down", "d")
        assert "Raise Dwarf from the dead" in await screen(pilot)
        await pilot.press("y")
    play = session.state.quest.play
    assert names(play.heroes) == ["Barbarian", "Dwarf", "Elf", "Wizard"]
    assert play.body(play.heroes[1]) == 7


@pytest.mark.parametrize(("key", "purses"), [("u", [0, 70, 0, 0]), ("a", [0, 0, 0, 0, 70])])
async def test_opening_the_file_of_a_hero_in_the_party_asks(session, write, key, purses):
    path = write("dwarf.json", hero_json(the_party(session).hero("Dwarf").but(gold=70)))
    session.do(partial(party.add, who="Elf", thing="Helmet"))
    async with console(session) as pilot:
        await pilot.press("6", "o", *path.name, "enter")
        assert "Gold would go from 0 to 70" in await screen(pilot)
        await pilot.press(key)
    assert [hero.gold for hero in the_party(session).heroes] == purses
