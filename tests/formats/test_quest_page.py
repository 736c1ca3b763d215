"""The printed quest, and the drawn map on it."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gmscreen.base.words import plural
from gmscreen.formats.importing import read_quest, starting
from gmscreen.formats.quest_page import quest_page
from gmscreen.maps import symbols
from gmscreen.maps.chart import Area, Chart, Mark, Picture, block
from gmscreen.maps.sprites import sprites
from gmscreen.maps.svg import legend_html, map_svg, stylesheet
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.story import Goal
from gmscreen.quest.scenario.traps import known_traps
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.guide import guide
from gmscreen.quest.views.note_words import note_label, note_rules
from gmscreen.quest.views.scene import scene_of
from gmscreen.session.actions import playing
from gmscreen.session.game_data import GameData, shipped_catalog
from tests.formats.test_exports import read_html
from tests.helpers import console, roll_quest

MARKUP = "<script>a</script> & {{ 7*7 }}"
CELLAR = f"""
format = "gmscreen quest"
version = 1
title = "{MARKUP}"
briefing = "{MARKUP}"
start = {{at = [1, 1]}}
room = {{A = {{}}, B = {{say = "{MARKUP}"}}}}
door = [{{between = [[4, 2], [5, 2]]}}]
note = [{{mark = "A", text = "{MARKUP}", at = [5, 1]}}]
monster = [
  {{name = "Orc", at = [6, 2]}},
  {{name = "Orc", at = [4, 3], stats = {{body = 7}}}},
  {{name = "{MARKUP}", like = "Orc", at = [7, 3]}},
]
"""
COLD_CELLAR = """
format = "gmscreen quest"
version = 1
title = "The Cold Cellar"
briefing = "Something has moved in."
win = "Free Mira."
start = {at = [1, 1]}
goal = {kind = "captive", name = "Mira", piece = "mira", room = "C"}
room = {A = {}, B = {}, C = {finds = ["Gem worth 35 gold", "Gem worth 35 gold"]}}
door = [{between = [[4, 2], [5, 2]]}, {between = [[8, 2], [9, 2]]}]
monster = [
  {name = "Yeti", at = [6, 2]},
  {name = "Polar Warbear", at = [7, 3]},
  {name = "Specter", at = [10, 2]},
  {name = "Orc", at = [10, 3], spells = ["Summon Orcs", "Fear"]},
]
ally = [{name = "Mira", like = "Elf", id = "mira", at = [9, 5]}]
furniture = [
  {name = "Treasure chest", at = [5, 1], loot = ["Holy Water"]},
  {name = "Treasure chest", at = [8, 1]},
  {name = "Treasure chest", at = [11, 1]},
]

[[note]]
mark = "A"
say = "The innkeeper hands round flasks."
at = [3, 2]
twist = {effects = [{does = "give", on = "heroes", item = "Potion of Healing"}]}

[[note]]
mark = "B"
at = [6, 2]
twist.when = "slain"
twist.omen = "A key is frozen to its fur."
twist.effects = [{does = "unlock", room = "C"}, {does = "delay", on = "monsters", room = "C"}]
"""
FOR_A_STRANGER = [
    "Note A, at the start",
    "Each hero gets a Potion of Healing.",
    "The innkeeper hands round flasks.",
    "A key is frozen to its fur.",
    "Every door, until note B, in room B.",
    "Note B, in room B, if it has happened.",
    "Captive allies: Mira",
    "it joins the party",
    "If Mira dies, the quest is lost.",
    "loses 2 Body a turn",
    "Attacks twice a turn.",
    "on black shields",
    "4 Orcs on 1-3; 5 Orcs on 4-5; 6 Orcs on 6",
    "any 6 passes",
    "chest (no. 1 from the left)",
    "Treasure chest (no. 2 from the left): Empty.",
    "2 Gems (35 gold each)",
    "Read them aloud",
]


def open_file(session, write, text):
    session.do(starting(read_quest(write("quest.toml", text), shipped_catalog(), GameData().box)))


def words_of(cli, form, *options):
    """An export as it reads, without its markup."""
    text = cli("export", "evening", "--format", form, *options)
    text = text.replace("**", "") if form == "md" else " ".join(read_html(text)[1])
    return " ".join(text.split())


def titles(svg):
    return Counter(title.text for title in ElementTree.fromstring(svg).findall(".//{*}title"))


def room_with(*marks):
    placed = {square: mark for mark in marks for square in mark.picture.squares}
    return Chart((Area("A", frozenset(block(0, 0, 5, 5))),), placed, {})


@pytest.mark.parametrize("seed", range(8))
def test_a_rolled_quest_is_printed_whole(session, seed):
    quest = roll_quest(session, seed=seed)
    scenario, story = quest.scenario, quest.scenario.story
    page = "".join(quest_page(quest))
    text = "".join(read_html(page)[1])
    wanted = [story.title, story.opening, story.win, story.reward.text, story.ending]
    wanted += [room.say for room in scenario.rooms.values()]
    wanted += [find.name for find in scenario.finds if plural(find.name) not in text]
    for note in scenario.notes.values():
        wanted += [note_label(quest, note), note_rules(quest, note)]
        wanted += [note.text, note.twist.omen, note.say]
    wanted += [f"until note {note.mark}" for note in quest.locks.values()]
    wanted += [door.clue for door in scenario.doors.values()]
    assert [words for words in wanted if words not in text] == []
    assert not re.search(r"src=|href=|url\(|@import", page)

    drawn = titles(map_svg(gm_chart(quest)))
    standing = [piece for piece in scenario.pieces.values() if piece.squares]
    for name, count in Counter(piece.name for piece in standing if piece.kind != "block").items():
        assert drawn[name] == count
    locked = sum(count for name, count in drawn.items() if name.endswith(", locked"))
    assert locked == len(locks(quest.board, scenario))


def test_the_page_is_the_quest_as_prepared(session, cli):
    roll_quest(session)
    before = cli("export", "evening", "--format", "page")
    session.do(playing.start)
    assert cli("export", "evening", "--format", "page") == before


def test_the_page_needs_a_quest_and_is_not_for_players(session, cli):
    assert "no quest" in cli("export", "evening", "--format", "page", fails=True)
    roll_quest(session)
    assert "every secret" in cli("export", "evening", "--format", "page", "--players", fails=True)
    cli("export", "evening", "-o", "log.html")
    assert "What happened" in Path("log.html").read_text(encoding="utf-8")


def test_an_imported_quest_keeps_its_text_and_its_odd_stats(cli, write):
    cli("import", write("cellar.toml", CELLAR), "--session", "new")
    tags, text = read_html(cli("export", "new", "--format", "page"))
    assert "script" not in tags
    assert text.count(MARKUP) >= 7
    assert {"Orc (room A)", "Orc (room B)", "7"} <= set(text)


@pytest.mark.parametrize("form", ["page", "md", "html"])
def test_a_stranger_is_told_all_that_the_console_would_do(session, cli, write, form):
    open_file(session, write, COLD_CELLAR)
    text = words_of(cli, form)
    assert [words for words in FOR_A_STRANGER if words not in text] == []
    assert re.search(r"chest( holds)?: 2 Gems", text)


@pytest.mark.parametrize("form", ["md", "html"])
def test_the_players_are_told_none_of_it(session, cli, write, form):
    open_file(session, write, COLD_CELLAR)
    session.do(playing.start)
    text = words_of(cli, form, "--players")
    assert "Something has moved in." in text
    assert [words for words in FOR_A_STRANGER if words in text] == [FOR_A_STRANGER[2]]


def test_only_what_the_quest_uses_is_explained(session, write):
    open_file(session, write, CELLAR)
    assert list(dict(guide(session.state.quest.scenario))) == ["Signs", "Winning", "Notes"]


@pytest.mark.parametrize(("win", "is_told"), [("Kill or capture it.", True), ("Slay it.", False)])
def test_capture_is_explained_where_the_goal_allows_it(session, win, is_told):
    scenario = roll_quest(session).scenario
    goal = Goal(kind="archenemy", name="Grak", piece=scenario.villain.id)
    scenario = replace(scenario, story=scenario.story.but(goal=goal, win=win))
    assert ("Capture" in dict(guide(scenario))) == is_told


async def test_the_console_names_the_page_after_the_quest(session):
    quest = roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("X", "1", "enter")
    (path,) = Path().glob("*.html")
    assert path.stem.split()[0] in quest.title
    assert path.read_text(encoding="utf-8") == "".join(quest_page(quest))


def test_all_in_the_box_has_a_symbol_whose_inks_are_styled(session):
    box = roll_quest(session).begun.box
    assert {name.casefold() for name in box.furniture} <= set(symbols.FURNITURE)
    assert (
        {"goblin", "orc", "gargoyle"} <= set(symbols.FACES) <= set(map(str.casefold, box.figures))
    )
    assert set(known_traps()) <= set(symbols.TRAPS)
    for symbol in (*symbols.FURNITURE.values(), *symbols.TRAPS.values(), *symbols.DOORS.values()):
        assert all(f".map .{ink}" in stylesheet() for ink, _ in symbol.layers)


@pytest.mark.parametrize(
    ("squares", "facing", "turns"),
    [
        (block(1, 0, 3, 1), "", 0),
        (block(4, 1, 1, 3), "", 1),
        (block(1, 4, 3, 1), "", 2),
        (block(0, 1, 1, 3), "", 3),
        (block(1, 0, 3, 1), "north", 2),
    ],
)
def test_furniture_has_its_back_to_the_wall_unless_turned(squares, facing, turns):
    bookcase = Mark("▒▒", "furniture", "Bookcase", picture=Picture("Bookcase", squares, facing))
    assert [sprite.turns for sprite in sprites(room_with(bookcase))] == [turns]


def test_different_monsters_never_share_a_token():
    names = ["Giant Spider", "Giant Scorpion", "Giant Spider"]
    marks = [
        Mark("GS", "monster", name, picture=Picture("", ((x, 0),))) for x, name in enumerate(names)
    ]
    chart = room_with(*marks)
    first, second, third = (sprite.look for sprite in sprites(chart))
    assert first == third != second
    assert legend_html(chart).count("<li>") == 2


def test_the_players_map_shows_the_party_and_no_lock(session):
    roll_quest(session)
    session.do(playing.start)
    scene = scene_of(session.state.quest)
    assert titles(map_svg(scene.chart, scene.here))["The heroes"] == 1
    assert "Locked" not in legend_html(scene.chart)
    assert "Locked" in legend_html(replace(scene.chart, locked=frozenset(scene.chart.doors)))
