"""The chronicle states only what was recorded, and heroes keep their sheets and seats."""

import json
from dataclasses import replace

import pytest

from gmscreen.base.errors import Objection
from gmscreen.campaign.chronicle import as_the_players_know_it, chapter_facts, totals
from gmscreen.campaign.sequels import Recaps
from gmscreen.quest.play.winning import summary
from gmscreen.quest.scenario.story import Goal, Persona
from gmscreen.session.actions import campaign, party, playing, quests
from tests.helpers import reopened
from tests.quest.drawn import two_rooms

QUARRY = Goal(kind="archenemy", name="Orc", piece="Orc", room="B")


def facts(company):
    return dict(chapter_facts(company.chronicle[-1]))


def seats(company):
    return [hero.name for hero in company.party.heroes]


def with_villain(company, **story):
    company.set_out(villain="Orc", persona=Persona(name="Orc"), **story)


def recap(company):
    session = company.session
    recaps = Recaps(session.state.campaign, session.game_data.library, session.catalog)
    return recaps.last_quest(company.party)


@pytest.mark.parametrize("how", ["--won", "--lost"])
@pytest.mark.parametrize("seed", [12, 13, 14, 15])
def test_a_quest_played_on_paper_is_told_without_what_nobody_recorded(cli, seed, how):
    cli("quest", "--seed", seed, "--session", "p")
    cli("finish", "p", how, "--force")
    told = cli("export", "p", "--format", "chronicle") + cli("party", "p")
    for claim in ("never met", "Never found", ", slain", "escaped", "captured"):
        assert claim not in told
    assert "0 kills on record" in told


def test_a_quest_on_paper_counts_nothing_and_does_not_give_its_villain_away(company):
    company.prepare(villain="Orc", persona=Persona(name="Orc"))
    company.do(campaign.finish, insist=True, how="won")
    assert [label for label, _ in summary(company.session.state.quest)] == ["Goal", "Reward"]
    assert dict(totals(company.chronicle))["Monsters slain"] == "0+"
    assert facts(company)["Villain"] == "Orc"
    assert as_the_players_know_it(company.chronicle)[0].villain is None


def test_a_whole_record_says_what_was_missed(company):
    with_villain(company)
    company.finish("abandoned")
    assert facts(company)["Villain"] == "Orc, never met"
    assert facts(company)["Never found"] == "Spirit Blade"


def test_a_win_that_the_record_cannot_explain_shows_that_it_has_gaps(company):
    with_villain(company)
    company.finish("won")
    assert facts(company)["Villain"] == "Orc"
    assert "Never found" not in facts(company)


@pytest.mark.parametrize("retyped", [False, True])
def test_a_prize_that_the_gm_handed_over_is_not_missed(company, retyped):
    company.set_out()
    if retyped:
        company.do(campaign.retype, insist=True, who="Dwarf", changes={"things": "spirit blade"})
    else:
        company.add("Dwarf", "Spirit Blade")
    company.finish("abandoned")
    assert "Never found" not in facts(company)


@pytest.mark.parametrize(
    ("is_met", "wounds", "how", "fate"),
    [
        (True, 0, "won", "captured"),
        (True, 9, "won", "slain"),
        (False, 0, "won", "defeated"),
        (True, 0, "lost", "escaped"),
    ],
)
def test_the_quarry_is_slain_only_if_he_lost_his_body(company, is_met, wounds, how, fate):
    with_villain(company, goal=QUARRY)
    if is_met:
        company.do(playing.reveal, letter="B")
    if wounds:
        company.do(playing.change_body, id="Orc", change=-wounds)
    company.finish(how)
    assert facts(company)["Villain"] == f"Orc, {fate}"
    assert bool(company.session.state.campaign.at_large) == (fate == "escaped")


def test_gold_won_is_not_what_was_spent_sold_or_passed_round(company):
    company.add("Barbarian", gold=500)
    company.set_out()
    company.add("Elf", gold=100)
    company.buy("Barbarian", "Battle Axe", insist=True)
    sword = company["Barbarian"].inventory[0]
    company.do(campaign.sell, insist=True, who="Barbarian", item=sword)
    company.do(party.give_gold, who="Elf", gold=40, to="Dwarf")
    company.do(campaign.pool)
    assert dict(summary(company.session.state.quest))["Gold found"] == "100"
    company.finish("abandoned")
    assert dict(totals(company.chronicle))["Gold won"] == "100"


def test_a_chapter_stored_with_less_than_no_gold_is_not_told_so(company):
    company.set_out()
    company.finish("lost")
    old = company.chronicle[0].but(gold=-350)
    assert dict(totals([old]))["Gold won"] == "0"
    assert "Gold" not in dict(chapter_facts(old))


def test_a_hero_marked_dead_or_sent_home_in_mid_quest_took_part(company):
    company.set_out()
    company.do(campaign.move, insist=True, who="Dwarf", place="fallen")
    company.do(campaign.move, insist=True, who="Elf", place="absent")
    company.do(quests.from_scenario, insist=True, scenario=two_rooms(company.session.catalog))
    assert facts(company)["Party"] == "Barbarian, Dwarf, Elf and Wizard"
    assert facts(company)["Died"] == "Dwarf"
    company.reopen(1, insist=True)
    company.finish("abandoned")
    assert facts(company)["Died"] == "Dwarf"


def test_a_recap_does_not_mourn_one_who_was_raised(company):
    company.set_out()
    company.hurt("Dwarf")
    company.finish("abandoned")
    assert "the Dwarf" in recap(company)
    company.do(campaign.move, who="Dwarf", place="present")
    assert "Dwarf" not in recap(company)


def test_a_recap_does_not_say_that_a_dead_captive_is_on_the_mend(company):
    scenario = two_rooms(company.session.catalog)
    elf = scenario.pieces["Orc"].but(kind="ally", name="Prisoner")
    story = scenario.story.but(goal=Goal(kind="captive", name="the prisoner", piece="Orc"))
    scenario = replace(scenario, pieces={**scenario.pieces, "Orc": elf}, story=story)
    company.do(quests.from_scenario, scenario=scenario)
    company.do(playing.reveal, letter="B")
    company.do(playing.join, id="Orc")
    company.hurt("Prisoner ally")
    company.finish("won")
    assert "Prisoner" in recap(company)
    assert "on the mend" not in recap(company)


@pytest.mark.parametrize("leaving", [("Dwarf", "Elf"), ("Elf", "Dwarf"), ("Barbarian", "Wizard")])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("place", ["absent", "fallen"])
def test_those_who_come_back_have_their_seats_again(company, leaving, order, place):
    before = seats(company)
    for who in leaving:
        company.do(campaign.move, who=who, place=place)
    for who in leaving[::order]:
        company.do(campaign.move, who=who, place="present")
    assert seats(company) == before
    assert reopened(company.session) == company.session.state


@pytest.mark.parametrize("is_over", [False, True])
def test_a_hero_killed_in_a_quest_is_raised_in_his_seat(company, is_over):
    company.set_out()
    company.hurt("Dwarf")
    if is_over:
        company.finish("abandoned")
    company.do(campaign.move, insist=True, who="Dwarf", place="present")
    assert seats(company) == ["Barbarian", "Dwarf", "Elf", "Wizard"]
    assert company.play.body(company["Dwarf"]) == 7


def test_the_file_of_a_hero_in_the_party_asks_whether_to_update_him(company):
    company.add("Dwarf", "Helmet")
    sheet = company["Dwarf"].losing(company["Dwarf"].inventory[-1]).but(id="", gold=70)
    with pytest.raises(Objection, match=r"in the party already.* 0 to 70\. .*lose: Helmet"):
        company.do(campaign.welcome, hero=sheet)
    company.do(campaign.welcome, hero=sheet, update=True)
    assert seats(company) == ["Barbarian", "Dwarf", "Elf", "Wizard"]
    assert company["Dwarf"] == sheet.but(id=company["Dwarf"].id)


@pytest.mark.parametrize(
    ("flag", "purses"),
    [("--update", [0, 70, 0, 0]), ("--force", [0, 70, 0, 0]), ("--join", [0, 70 + 5, 0, 0, 70])],
)
def test_the_command_asks_too(company, cli, flag, purses):
    company.add("Dwarf", gold=70)
    cli("export", "evening", "--hero", "Dwarf", "-o", "dwarf.json")
    company.add("Dwarf", gold=5)
    asked = cli("import", "dwarf.json", "--session", "evening", fails=True)
    assert "--update" in asked and "--join" in asked and "from 75 to 70" in asked
    cli("import", "dwarf.json", "--session", "evening", flag)
    heroes = json.loads(cli("party", "evening", "--format", "json"))["heroes"]
    assert [hero["gold"] for hero in heroes] == purses
