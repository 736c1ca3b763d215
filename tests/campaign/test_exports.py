import json
from dataclasses import replace

import pytest

from gmscreen.catalog.fighter import fighter_of
from gmscreen.formats.exporting import exported
from gmscreen.formats.hero_file import hero_json, read_hero
from gmscreen.heroes.items import item_of
from gmscreen.heroes.seating import playable
from gmscreen.heroes.sheet import hero_of
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.scenario.story import Persona
from gmscreen.session.actions import party, playing, quests, teams
from gmscreen.session.files import locating
from tests.campaign.company import Company
from tests.catalog.packs import pack
from tests.helpers import AWKWARD_NAMES
from tests.quest.drawn import two_rooms


def text_of(session, form, **options):
    return "".join(exported(session, form, **options))


def turn_back_from(session, villain):
    """Nobody opens the door, behind which there may be a villain with the blade."""
    scenario = two_rooms(session.catalog)
    if villain:
        story = scenario.story.but(villain="Orc", persona=Persona(name=villain))
        scenario = with_pieces(scenario, scenario.pieces["Orc"].but(name=villain))
        scenario = replace(scenario, story=story)
    else:
        scenario = replace(scenario, rooms={"A": scenario.rooms["A"]}, doors={})
    company = Company(session)
    company.do(quests.from_scenario, scenario=scenario)
    company.do(playing.start)
    company.add("Elf", gold=35)
    company.hurt("Dwarf")
    company.finish()
    company.prepare(title=f"The revenge of {villain}")


def test_the_players_chronicle_and_sheets_hold_nothing_hidden(session):
    turn_back_from(session, "Rukka")
    with locating.open_or_create(locating.named("other"), seed=8) as other:
        turn_back_from(other, "")
        for form in ("chronicle", "sheets"):
            assert text_of(session, form, players=True) == text_of(other, form, players=True)
    for form in ("chronicle", "md", "html"):
        for_gm, for_players = text_of(session, form), text_of(session, form, players=True)
        for secret in ("Rukka, never met", "Never found"):
            assert secret in for_gm and secret not in for_players
        assert "Rukka" not in for_players
        assert "0 of 1" in for_players and "Died" in for_players


def test_there_is_a_sheet_for_each_living_hero_or_for_one(session):
    turn_back_from(session, "Rukka")
    sheets = text_of(session, "sheets")
    assert (sheets.count("<article"), "Dwarf" in sheets) == (3, False)
    assert text_of(session, "sheets", hero="dwarf").count("<article") == 1


def test_names_stay_text(company, session):
    seats = party.present_seats(session.context())
    renamed = [
        seat._replace(name=name) for seat, name in zip(seats, AWKWARD_NAMES[2:], strict=True)
    ]
    company.do(party.choose, seats=renamed)
    company.add("party", "<i>y")
    company.set_out(title="<u>z")
    company.finish("won")
    for form in ("chronicle", "sheets"):
        page = text_of(session, form)
        assert "&lt;b&gt;x" in page and "&lt;u&gt;z" in page
        assert not any(tag in page for tag in ("<b>x", "<i>y", "<u>z"))


def test_a_campaign_survives_json_lines(session, cli):
    turn_back_from(session, "Rukka")
    cli("export", "evening", "-o", "all.jsonl")
    cli("import", "all.jsonl", "--session", "copy")
    with locating.open_session(locating.named("copy")) as copy:
        assert copy.state == session.state and copy.state.campaign.chronicle


def test_every_hero_and_card_survives_a_hero_file(session, write):
    catalog = session.catalog
    cards = (*catalog.equipment.values(), *catalog.items.values(), *catalog.skills.values())
    heroes = [hero_of(fighter_of(figure, catalog), id="") for figure in playable(catalog)]
    lasting = tuple(item for item in map(item_of, cards) if not item.spoils)
    heroes.append(heroes[0].but(gold=7, inventory=lasting))
    for hero in heroes:
        assert read_hero(write("hero.json", hero_json(hero))) == hero


def test_a_hero_joins_another_session_with_gear_from_a_pack_that_it_lacks(company, cli, write):
    company.do(teams.add_pack, path=write("house.json", pack()))
    company.add("Elf", "Pike", gold=35)
    cli("export", "evening", "--hero", "elf", "-o", "elf.json")
    assert "OK, Elf, with 35 gold and 2 things" in cli("check", "elf.json")
    told = [cli("import", "elf.json", "--session", "other", "--join") for _ in range(7)]
    assert told[0] == "Elf joins the party.\n"
    assert told[6] == "Elf joins the party as Elf 7, and stays at home until a seat is free.\n"
    with locating.open_session(locating.named("other")) as other:
        elf = Company(other)["Elf"]
    assert (elf.gold, elf.loadout, elf.spells) == (
        35,
        company["Elf"].loadout,
        company["Elf"].spells,
    )


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda keys: keys.update(version=2), "of a later version"),
        (lambda keys: keys.update(gold=-1), "gold: must be from 0 to 1,000,000"),
        (lambda keys: keys.update(name=" "), "name: must be from 1 to 100 characters"),
        (lambda keys: keys.update(glod=1), "glod: is not a known key"),
        (lambda keys: keys.pop("stats"), "stats: is missing"),
        (lambda keys: keys.update(inventory=keys["inventory"] * 2), "cannot both be readied"),
    ],
)
def test_a_bad_hero_file_makes_no_session(session, cli, write, change, why):
    keys = json.loads(cli("export", "evening", "--hero", "Elf"))
    change(keys)
    assert why in cli("import", write("elf.json", json.dumps(keys)), "--session", "new", fails=True)
    assert not locating.named("new").exists()
