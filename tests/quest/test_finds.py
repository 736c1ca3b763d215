"""A find means the same wherever it is written."""

import json
import random
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.formats.importing import read_quest
from gmscreen.formats.quest_file.usual import standard_box
from gmscreen.heroes.finds import FindReader
from gmscreen.quest.plan.contents import Contents
from gmscreen.quest.play.events import Attempt
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.tree import RolledThing
from gmscreen.session.actions import campaign, party, playing, quest_writing, quests, warriors
from gmscreen.session.game_data import shipped_catalog
from tests.campaign.company import Company
from tests.quest.drawn import two_rooms

CATALOG = shipped_catalog()
POTION = "potion.healing"
QUEST = """format = "gmscreen quest"
version = 1
title = "The Cellar"
{top}
[start]
at = [1, 1]
[room.A]
finds = [{find}]
{rest}
"""
MEANINGS = {
    "25 gold": [25],
    "25 Gold Coins": [25],
    "25 gold pieces": [25],
    "25gp": [25],
    "1,000 gp": [1000],
    "1 000 gold": [1000],
    "1 gold": [1],
    "two hundred and fifty gold": [250],
    "a gold coin": [1],
    "50 gold in a leather sack": [50],
    "gems worth about 50 gold": [50],
    "Spell scroll: Genie": [CATALOG.card("Genie").id],
    "Gold: 40": [40],
    "a purse of 30 gold coins": [30],
    "a gem worth 50 gold": [50],
    "gem, worth 50 gp": [50],
    "Ruby (200 gold)": [200],
    "a 50 gp gem": [50],
    "black and gold mask (75 gold)": [75],
    "2 gems worth 50 gold each": [50, 50],
    "2 gems worth 50 gold": [50],
    "Healing Potion": [POTION],
    "a potion of healing": [POTION],
    "2 potions of healing": [POTION] * 2,
    "two healing potions": [POTION] * 2,
    "Potion of Healing x3": [POTION] * 3,
    "potion of defence": ["potion.defense"],
    "chainmail": [CATALOG.card("Chain Mail").id],
    "Borin\u2019s Armour": [CATALOG.card("Borin's Armor").id],
    "a longsword worth 350 gold": [CATALOG.card("Longsword").id],
    "Scroll of Genie": [CATALOG.card("Genie").id],
    "25 gold and a healing potion": [25, POTION],
    "rusty key, 10 gold": ["rusty key", 10],
    "rusty key": ["rusty key"],
    "10 foot pole": ["10 foot pole"],
    "gold ring": ["gold ring"],
    "pen and ink": ["pen and ink"],
}


def meant(finds):
    return [find.gold or find.item.id or find.item.name for find in finds]


def quest_file(write, find='"rope"', top="", rest=""):
    return write("quest.toml", QUEST.format(find=find, top=top, rest=rest))


def read(path):
    return read_quest(path, CATALOG, standard_box())


@pytest.mark.parametrize(("text", "meaning"), MEANINGS.items())
def test_a_quest_file_the_editor_and_the_party_read_it_alike(session, write, text, meaning):
    imported = read(quest_file(write, json.dumps(text)))
    assert (meant(imported.scenario.finds), imported.remarks) == (meaning, [])
    assert len({find.id for find in imported.scenario.finds}) == len(meaning)

    company = Company(session)
    company.do(quests.from_scenario, scenario=two_rooms(CATALOG))
    company.do(quest_writing.set_finds, square=(3, 3), text=text)
    assert meant(session.state.quest.scenario.rooms["A"].finds) == meaning

    company.do(playing.start)
    company.do(party.add, who="Elf", thing=text)
    company.do(playing.change_purse, hero="Dwarf", gained=text)
    for hero in (company["Elf"], company["Dwarf"]):
        assert hero.gold == sum(one for one in meaning if isinstance(one, int))
        things = [item.id or item.name for item in hero.finds]
        assert things == [one for one in meaning if isinstance(one, str)]


@pytest.mark.parametrize("text", [text for text in MEANINGS if text != "10 foot pole"])
@pytest.mark.parametrize("count", ["", "1 "], ids=["gives", "each"])
def test_a_row_of_a_table_gives_it_too(text, count):
    call = parse_call(count + text)
    contents = Contents("A")
    contents.add([RolledThing("treasure", call.name, call.number, "roll")], CATALOG)
    assert meant(contents.finds) == MEANINGS[text]


def test_the_command_reads_it_too(cli):
    cli("quest", "--seed", 7, "--session", "s")
    assert cli("give", "s", "Elf", "1,000 gp") == "Elf gains 1000 gold.\n"
    assert cli("give", "s", "Elf", "a gem worth 50 gold") == "Elf gains Gem (50 gold).\n"
    assert cli("give", "s", "Elf", "2 healing potions") == "Elf gains 2 Potions of Healing.\n"
    told = cli("give", "s", "Dwarf", "healing potion", "--from", "Elf")
    assert told == "Elf gives the Potion of Healing to Dwarf.\n"


def test_a_search_pays_the_gold_and_gives_the_potion(session, write):
    company = Company(session)
    path = quest_file(write, '"25 gold", "Healing Potion"')
    company.do(quests.from_scenario, scenario=read(path).scenario)
    company.do(playing.start)
    company.do(playing.attempt, tried=Attempt(what="treasure", hero="Elf", square=(3, 3)))
    assert company["Elf"].gold == 25
    assert [item.use for item in company["Elf"].finds] == [CATALOG.items[POTION]]


def test_a_twist_and_a_reward_pay_too(session, write):
    top = 'reward = {text = "Thanks", items_each = ["10 gold", "2 healing potions"]}'
    twist = '{when = "revealed", effects = [{does = "give", item = "25 gp and holy water"}]}'
    path = quest_file(write, top=top, rest=f'[[note]]\ntext = "x"\nat = [3, 3]\ntwist = {twist}')
    company = Company(session)
    company.do(quests.from_scenario, scenario=read(path).scenario)
    company.do(playing.start)
    assert company.party.gold == 25
    company.finish("won")
    assert company.party.gold == 25 + 4 * 10
    assert company.things("Wizard").count("Potion of Healing") == 2


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Potion of Heeling", "Did you mean Potion of Healing?"),
        ("large healing potion", "Did you mean Potion of Healing?"),
        ("2 helmits", "Did you mean Helmet?"),
        ("2d6 gold", "pays nothing"),
        ("50 gold each", "pays nothing"),
    ],
)
def test_what_is_nearly_a_card_or_gold_is_asked_about(session, cli, write, text, doubt):
    assert doubt in cli("check", quest_file(write, json.dumps(text)))
    session.do(partial(quests.from_scenario, scenario=two_rooms(CATALOG)))
    for action in (
        partial(party.add, who="Elf", thing=text),
        partial(quest_writing.set_finds, square=(3, 3), text=text),
    ):
        with pytest.raises(Objection, match=doubt):
            session.do(action)


@pytest.mark.parametrize("text", ["2,5 gold", "-5 gold", "9999999 gold", "500 daggers"])
def test_a_bad_number_is_refused_when_typed_but_its_file_still_opens(write, text):
    with pytest.raises(GmError, match="must be a whole number"):
        FindReader(CATALOG).read(text)
    imported = read(quest_file(write, json.dumps(text)))
    assert meant(imported.scenario.finds) == [text]
    assert "must be a whole number" in imported.remarks[0].text


def test_check_names_a_tables_near_miss(cli, write):
    rows = '[{text = "Potion of Heeling"}, {text = "25 gold"}, {text = "rusty key"}]'
    table = f'[[table]]\nid = "house.loot"\nname = "Loot"\neach = "treasure"\nrows = {rows}'
    _, warning = cli("check", write("loot.toml", table)).splitlines()
    assert "house.loot" in warning and "Did you mean Potion of Healing?" in warning


def test_like_nothing_keeps_a_thing_plain(write):
    imported = read(quest_file(write, '{name = "Healing Potion", like = ""}'))
    assert (meant(imported.scenario.finds), imported.remarks) == (["Healing Potion"], [])


def test_gold_among_a_retyped_sheets_things_or_added_to_a_warrior_is_gold(session):
    company = Company(session)
    company.do(campaign.retype, insist=True, who="Elf", changes={"things": "dagger, 1,200 gp"})
    assert (company["Elf"].gold, company.things("Elf")) == (1200, ["Dagger"])
    company.do(warriors.recruit, kind="elf")
    before, *_ = session.state.warriors.values()
    company.do(warriors.add, who=before.id, thing="25 gold coins")
    after, *_ = session.state.warriors.values()
    assert (after.gold - before.gold, after.items) == (25, before.items)


def test_any_words_are_read_as_something_or_refused():
    words = [*" ".join(MEANINGS).split(), ",", ";", "(", ")", "x", "+", "0", "\u0663", "\u017fix"]
    chance = random.Random(1)
    reader = FindReader(CATALOG)
    for _ in range(1500):
        text = " ".join(chance.choices(words, k=chance.randint(1, 5)))
        try:
            finds = reader.read(text)
        except GmError:
            continue
        assert finds and all(found.item.name and found.gold >= 0 for found in finds), text
