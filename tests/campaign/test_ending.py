import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.heroes.items import item_of
from gmscreen.heroes.seating import Seat
from gmscreen.quest.play.figures import spells_left
from gmscreen.quest.scenario.story import Reward
from gmscreen.session.actions import campaign, party, playing, quests
from gmscreen.session.decisions import Decision
from gmscreen.session.files import locating
from gmscreen.session.history.browsing import FILTERS, narrowed
from gmscreen.session.state import blank_state
from tests.campaign.company import Company
from tests.helpers import reopened, roll_quest
from tests.quest.drawn import two_rooms
from tests.quest.table import Table

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


def purses(company):
    return {holder.name: holder.gold for holder in company.party.holders if holder.gold}


def names(heroes):
    return [hero.name for hero in heroes]


def test_the_survivors_share_the_reward_and_the_common_purse_takes_the_rest(company):
    company.set_out(reward=Reward(gold_each=50, gold_shared=200))
    company.hurt("Dwarf")
    assert company.finish("won") == (
        "The Blade is won. Each survivor gets 116 gold. 2 gold goes to the common purse. "
        "Dwarf does not come home."
    )
    assert purses(company) == {"Barbarian": 116, "Elf": 116, "Wizard": 116, "The party": 2}
    assert company.chronicle[0].gold == 350


def test_a_reward_of_things_goes_to_each_and_is_worn_by_those_who_may(company):
    helmet = item_of(company.session.catalog.equipment["armor.helmet"])
    company.set_out(reward=Reward(items_each=(helmet,)))
    company.finish("won")
    worn = [hero.inventory[-1].readied for hero in company.party.heroes]
    assert worn == [True, True, True, False]


def test_a_reward_of_gear_is_credit_that_buys_only_gear(company):
    company.set_out(reward=Reward(gear_worth=250))
    company.finish("won")
    with pytest.raises(GmError, match="costs 200 gold, and Elf has 0"):
        company.buy("Elf", "Potion of Speed")
    company.buy("Elf", "Shield")
    assert company.things("party") == ["Armoury credit of 100 gold"]
    company.add("Dwarf", gold=30)
    company.buy("Dwarf", "Helmet")
    assert (company.things("party"), purses(company)) == ([], {"Dwarf": 5})


def test_a_reward_in_words_is_left_to_the_gm(company):
    company.set_out(reward=Reward(text="A title"))
    assert company.finish("won").endswith("for the GM to hand out: A title.")


def test_every_rolled_reward_pays_something(company):
    paid = {}
    for seed in range(25):
        before = company.party
        reward = roll_quest(company.session, "4", seed).scenario.story.reward
        company.do(campaign.finish, insist=True, how="won")
        paid[reward.text] = company.party != before
    assert len(paid) >= 6 and all(paid.values())


@pytest.mark.parametrize("how", ["lost", "abandoned"])
def test_a_quest_that_is_not_won_pays_nothing(company, how):
    company.set_out()
    company.add("Elf", gold=35)
    company.finish(how)
    assert (purses(company), company.chronicle[0].ending) == ({"Elf": 35}, how)


def test_an_ending_is_one_undo_step_and_happens_once(company, session):
    company.set_out()
    before = session.state
    company.finish("won")
    with pytest.raises(GmError, match="has ended"):
        company.finish("won")
    session.undo()
    assert session.state == before


def test_survivors_are_healed_and_regain_their_spells_and_kills_are_counted(company, session):
    table = Table(session, "Orc", "Goblin")
    table.attack("Barbarian", table.quest.play.called["m0"].name + " 1", 3, 0)
    table.use("Wizard", "Courage", "Elf")
    company.hurt("Elf", 4)
    company.finish("won")
    company.set_out()
    quest = reopened(session).quest
    assert [quest.play.body(hero) for hero in quest.play.heroes] == [8, 7, 6, 4]
    assert len(spells_left(quest, company["Wizard"])) == 9
    assert not quest.play.conditions
    (chapter,) = company.chronicle
    assert (chapter.slain, chapter.kills) == ({"Orc": 1}, {"hero Barbarian": 1})


def test_the_dead_stay_dead_with_their_gold_and_a_new_hero_takes_the_seat(company):
    company.set_out()
    company.add("Dwarf", gold=40)
    company.hurt("Dwarf")
    company.hurt("Elf")
    company.finish("lost", "elf")
    seats = party.present_seats(company.session.context())
    company.do(party.choose, seats=[*seats, Seat("dwarf", "Dwarf")])
    company.set_out()
    assert names(company.party.heroes) == ["Barbarian", "Elf", "Wizard", "Dwarf"]
    assert (company["Dwarf"].gold, company.party.fallen[0].gold) == (0, 40)
    assert company.chronicle[0].deaths == ("Dwarf",)


def test_a_mercenary_serves_one_quest_unpaid_and_hands_back_what_he_was_lent(company):
    company.add("Elf", "Helmet", gold=75)
    company.buy("Elf", "Crossbowman")
    company.give("Elf", "Helmet", to="Crossbowman")
    with pytest.raises(GmError, match="is a mercenary, and keeps the Crossbow"):
        company.sell("Crossbowman", "Crossbow")
    company.prepare()
    company.set_out()
    assert "Crossbowman" in names(company.party.heroes)
    company.finish("won")
    assert "Crossbowman" not in names(company.party.everyone)
    assert (company.things("party"), company.party.gold) == (["Helmet"], 40)


def test_moving_on_ends_a_quest_as_it_stands_and_says_how(company):
    company.set_out()
    assert company.prepare(title="Two") == "The Blade is abandoned. New quest: Two"
    assert company.prepare(title="Three") == "New quest: Three"
    company.do(playing.start)
    company.do(playing.mark_goal, insist=True)
    assert company.prepare().startswith("Three is won. Each survivor gets 10 gold.")
    company.do(playing.start)
    for hero in company.party.heroes:
        company.hurt(hero.id)
    assert company.prepare().startswith("The Blade is lost.")
    company.do(playing.start)
    assert (len(company.party.heroes), len(company.party.fallen)) == (4, 4)


def test_a_quest_played_on_paper_can_be_finished_if_the_gm_insists(company):
    company.prepare()
    with pytest.raises(Objection, match="not started"):
        company.finish("won")
    company.do(campaign.finish, insist=True, how="won")
    assert company.party.gold == 40


def test_the_party_outlasts_a_quest_that_is_rolled_step_by_step(company):
    company.add("Elf", gold=35)
    company.do(quests.advance)
    company.add("Elf", gold=5)
    company.do(quests.advance, stride="all")
    company.do(playing.start)
    assert purses(company) == {"Elf": 40}


def test_a_quest_that_was_walked_away_from_is_taken_up_by_the_party_as_it_is_now(company):
    company.add("Elf", gold=200)
    company.buy("Elf", "Scout")
    company.set_out()
    company.hurt("Elf", 2)
    company.hurt("Dwarf")
    company.prepare(title="Two")
    company.buy("Elf", "Helmet")
    company.reopen(1)
    assert names(company.party.heroes) == ["Barbarian", "Elf", "Wizard", "Scout"]
    assert (company.play.body(company["Elf"]), purses(company)) == (4, {"Elf": 25})
    company.finish("won")
    (chapter,) = company.chronicle
    assert (chapter.ending, chapter.deaths) == ("won", ("Dwarf",))


def test_a_won_quest_never_pays_again(company):
    company.set_out()
    company.do(playing.mark_goal, insist=True)
    company.set_out(title="Two")
    with pytest.raises(Objection, match="Two is abandoned"):
        company.reopen(1)
    company.reopen(1, insist=True)
    with pytest.raises(GmError, match="has ended"):
        company.finish("won")
    assert company.party.gold == 40


def test_the_history_has_a_filter_for_the_campaign(company, session):
    company.set_out()
    company.finish("won")
    company.add("Elf", gold=5)
    (kind,) = [one for one in FILTERS if one.name == "the campaign"]
    assert [entry.number for entry in narrowed(session, kind, "")] == [3, 4]


def belongings(company):
    return {holder.id: (holder.gold, company.things(holder.id)) for holder in company.party.holders}


def test_a_party_that_an_older_version_left_in_a_played_quest_is_fetched_by_reopening_it(company):
    company.set_out()
    company.add("Elf", gold=35)
    blank = replace(company.session.context(), state=blank_state())
    begun, *board = quests.from_scenario(blank, two_rooms(blank.catalog)).events
    events = [begun.but(number=2), *board]
    company.do(lambda _: Decision("quest", "New quest", events, base=0))
    assert company.party.gold == 0
    company.reopen(1)
    company.reopen(2, insist=True)
    assert (purses(company), company.play.started) == ({"Elf": 35}, False)


@pytest.mark.parametrize("name", ["quest", "evening"])
def test_a_format_1_party_goes_on_as_a_campaign(name):
    path = Path(shutil.copy(FORMAT_1 / f"{name}.gmscreen", "old.gmscreen"))
    with locating.open_session(path) as session:
        company = Company(session)
        before = belongings(company)
        before.pop("hero Elf ally", None)
        assert company.party.gold or any(holder.finds for holder in company.party.holders)
        company.finish("abandoned")
        roll_quest(session, "4")
        assert belongings(company) == before
        assert all(company.play.body(hero) == hero.body for hero in company.party.heroes)
        assert company.sell("Barbarian", "Broadsword").endswith("for 125 gold.")
