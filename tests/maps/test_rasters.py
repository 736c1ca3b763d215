"""The sizes of map: what fits, what stands apart, and what can be clicked."""

import re
from functools import partial
from itertools import combinations

import pytest

from gmscreen.dungeon.floor_plan import chart_of
from gmscreen.formats.text import map_lines
from gmscreen.maps.chart import FIGURES, Area, Chart, Mark, block
from gmscreen.maps.legend import legend
from gmscreen.maps.lettering import furniture, kind_glyphs, kind_letters
from gmscreen.maps.raster import CompactRaster, LowRaster, LowRoomyRaster, Raster, RoomyRaster
from gmscreen.quest.play.figures import labels
from gmscreen.quest.views.gm_map import gm_chart, players_chart
from gmscreen.session.actions import dungeons, playing
from tests.helpers import roll_quest

RASTERS = [CompactRaster, LowRaster, LowRoomyRaster, Raster, RoomyRaster]
ROOMS = (
    Area("A", frozenset(block(0, 0, 3, 3)), tint=1),
    Area("B", frozenset(block(3, 0, 3, 3)), tint=1),
)


@pytest.fixture(params=[1, 2, 3])
def charts(request, session):
    quest = roll_quest(session, "22", request.param)
    session.do(partial(dungeons.new, seed=request.param))
    session.do(dungeons.explore)
    return gm_chart(quest), chart_of(session.state.dungeon)


def rows_of(raster):
    columns = range(len(raster.across.slots))
    return [list(raster.cells(row, columns)) for row in range(raster.down.size)]


def test_the_board_takes_52_by_19_and_prints_within_80_columns(charts):
    raster = CompactRaster(charts[0])
    assert (raster.across.size, raster.down.size) == (52, 19)
    assert max(map(len, map_lines(charts[0]))) < 80


@pytest.mark.parametrize("kind", RASTERS)
def test_rows_are_even_a_letter_means_one_thing_and_every_door_can_be_clicked(charts, kind):
    for chart in charts:
        raster = kind(chart)
        for row in rows_of(raster):
            assert sum(len(cell.text) for cell in row) == raster.across.size
            for cell in row:
                if cell.role in FIGURES:
                    assert re.fullmatch(r"[A-Z][a-z]|•|!!?|@ ?", cell.text)
                elif cell.role == "label":
                    assert not re.match("[A-Z]", cell.text)
        places = block(0, 0, raster.across.size, raster.down.size)
        spots = {raster.spot_at(*place) for place in places}
        assert spots >= set(chart.doors)
        for spot in chart.doors:
            assert raster.spot_at(*raster.place_of(spot)) == spot


def test_a_wide_door_is_drawn_as_one():
    doors = {((2, y), (3, y)): "closed" for y in (0, 1)}
    rooms = (*ROOMS, Area("C", frozenset(block(6, 1, 1, 1))))
    for is_wide, count in ((False, 2), (True, 3)):
        lines = RoomyRaster(Chart(rooms, {}, doors, has_wide_doors=is_wide)).lines()
        assert "".join(lines).count("║") == count


def test_a_figure_in_a_doorway_leaves_the_door_in_sight():
    chart = Chart(ROOMS, {(2, 1): Mark("b ", "met", "Orc 1")}, {((2, 1), (3, 1)): "closed"})
    raster = CompactRaster(chart)
    assert raster.lines()[1] == "· · b║· · ·▕"
    assert [raster.spot_at(column, 1) for column in (4, 5)] == [(2, 1), ((2, 1), (3, 1))]


def test_the_smaller_rasters_keep_their_walls():
    chart = Chart(ROOMS, {(0, 2): Mark("Or", "monster", "Orc")}, {})
    assert CompactRaster(chart).lines() == ["· · ·▕· · ·▕", "· · ·▕· · ·▕", "Or▁▁▁▕▁▁▁▁▁▕"]
    assert LowRaster(chart).lines()[2:] == ["│· · · │· · · │", "│Or▁▁▁▁│▁▁▁▁▁▁│"]
    assert [row[0].on_wall for row in rows_of(CompactRaster(chart))] == [False, False, True]


@pytest.mark.parametrize("kind", RASTERS)
def test_furniture_bears_its_name_or_is_in_the_legend(kind):
    table = furniture("Table", block(0, 0, 3, 2))
    marks = dict.fromkeys(table.footprint, table) | {
        (5, 0): furniture("Throne", ((5, 0),), sign="π")
    }
    raster = kind(Chart(ROOMS, marks, {}))
    assert "".join(raster.lines()).count("table") == 1
    assert [(mark.glyph, mark.name) for mark in legend(raster)] == [("ππ", "Throne")]
    assert legend(raster, ROOMS[0].squares) == []


def test_narrow_furniture_has_a_sign_and_is_in_the_legend():
    bookcase = furniture("Bookcase", block(0, 0, 1, 3), "books", "▤")
    raster = CompactRaster(Chart(ROOMS, dict.fromkeys(bookcase.footprint, bookcase), {}))
    assert raster.caption(bookcase) == ("▒▒", "▤▤", "▒▒")
    assert [(mark.glyph, mark.name) for mark in legend(raster)] == [("▤▤", "Bookcase")]


@pytest.mark.parametrize("kind", RASTERS)
def test_furniture_of_any_shape_is_drawn(kind):
    for footprint in combinations(block(0, 0, 3, 3), 3):
        bench = furniture("Long bench", footprint)
        raster = kind(Chart(ROOMS, dict.fromkeys(footprint, bench), {}))
        for row in rows_of(raster):
            assert sum(len(cell.text) for cell in row) == raster.across.size
        assert [mark.name for mark in legend(raster)] in ([], ["Long bench"])


def test_kinds_that_share_an_initial_get_different_capitals():
    letters = kind_letters(["Goblin", "Gargoyle", "Abomination", "Giant Bat", "☠"])
    assert list(map(letters.get, ["Goblin", "Abomination", "Giant Bat"])) == ["G", "A", "B"]
    assert len(set(letters.values())) == 5


def test_kinds_that_share_two_letters_get_different_ones():
    glyphs = kind_glyphs(["Goblin", "Gargoyle", "Giant Spider", "Giant Scorpion", "X", "☠"])
    assert list(glyphs.values())[:3] == ["Go", "Ga", "Gs"]
    assert len(set(glyphs.values())) == 6
    assert all(re.fullmatch("[A-Z][a-z]", glyph) for glyph in glyphs.values())


def test_met_monsters_show_their_keys_on_both_maps_until_slain(session):
    quest = roll_quest(session, "14", 7)
    session.do(playing.start)
    monster = next(
        piece
        for piece in quest.scenario.of_kind("monster")
        if piece.squares and piece.area in quest.scenario.rooms
    )
    square = monster.squares[0]
    assert gm_chart(session.state.quest).marks[square].letter.isupper()
    session.do(partial(playing.reveal, letter=monster.area), True)
    label = labels(session.state.quest)[monster.id]
    for draw in (gm_chart, players_chart):
        mark = draw(session.state.quest).marks[square]
        assert (mark.glyph, mark.role, mark.name) == (f"{label.key} ", "met", label.name)
    session.do(partial(playing.change_body, id=monster.id, change=-monster.stats.body))
    marks = gm_chart(session.state.quest).marks
    assert label.name not in {mark.name for mark in marks.values() if mark.role == "met"}
