"""The printed quest, and the drawn map on it."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gmscreen.formats.quest_page import quest_page
from gmscreen.maps import symbols
from gmscreen.maps.chart import Area, Chart, Mark, Picture, block
from gmscreen.maps.sprites import sprites
from gmscreen.maps.svg import legend_html, map_svg, stylesheet
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.traps import known_traps
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.note_words import note_label, note_rules
from gmscreen.quest.views.scene import scene_of
from gmscreen.session.actions import playing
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
    wanted += [find.name for find in scenario.finds]
    for note in scenario.notes.values():
        wanted += [note_label(quest, note), note_rules(quest, note)]
        wanted += [note.text, note.twist.omen, note.say]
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
