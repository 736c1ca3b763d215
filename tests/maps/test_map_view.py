"""The map widget at different sizes."""

import re

from textual.app import App
from textual.geometry import Offset

from gmscreen.app.widgets.map_view import MapView
from gmscreen.maps.chart import Area, Chart, Mark, block
from gmscreen.maps.lettering import furniture
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.session.actions import playing
from tests.helpers import console, roll_quest, screen


class JustAMap(App):
    def compose(self):
        self.pointed = []
        yield MapView()

    def on_map_view_pointed(self, event):
        self.pointed.append((event.spot, event.clicked))


def legend_text(view):
    return "".join(text for text, _ in view.legend().spans)


async def test_the_largest_raster_that_fits_is_taken_and_the_legend_follows_the_view(session):
    chart = gm_chart(roll_quest(session, "14", 7))
    async with JustAMap().run_test(size=(100, 40)) as pilot:
        view = pilot.app.query_one(MapView)
        view.show(chart)
        sizes = {(79, 32): 79, (78, 32): 66, (100, 31): 79, (66, 20): 66, (52, 19): 52}
        for size, width in sizes.items():
            await pilot.resize_terminal(*size)
            shown = await screen(pilot)
            assert view.raster.across.size == width
            assert "≡≡" in shown and "★" in shown
        assert "Go\xa0Goblin" in legend_text(view)
        await pilot.resize_terminal(8, 3)
        view.follow([square for square, mark in chart.marks.items() if mark.role == "stairs"])
        await pilot.pause()
        assert "Stairs" in legend_text(view) and "Goal" not in legend_text(view)


def corridor(first, last, party, marks=None, doors=None):
    """Rooms of four squares by four in a row, numbered from the west."""
    rooms = {n: frozenset(block(4 * n, 0, 4, 4)) for n in range(first, last + 1)}
    areas = tuple(Area(str(n), squares, tint=1) for n, squares in rooms.items())
    return Chart(areas, marks or {}, doors or {}, party=rooms[party])


def on_screen(view, square):
    return Offset(*view.raster.place_of(square)) - view._origin


async def test_the_window_moves_only_when_the_party_or_the_selection_leaves_it():
    async with JustAMap().run_test(size=(52, 19)) as pilot:
        view = pilot.app.query_one(MapView)
        view.show(corridor(0, 20, party=10), follows_party=True)
        start = on_screen(view, (40, 0))
        assert start.x == 21
        for chart in (corridor(0, 20, 11), corridor(-3, 20, 11), corridor(-3, 20, 9)):
            view.show(chart, follows_party=True)
            view.select(outlined=chart.party)
            assert on_screen(view, (40, 0)) == start
        view.select([(80, 1)])
        assert on_screen(view, (80, 1)) in view.size.region
        view.show(corridor(-3, 20, 2), follows_party=True)
        view.select([(80, 1)])
        assert on_screen(view, (8, 0)).x in (20, 21)


async def test_the_edge_points_to_doors_and_monsters_and_a_click_there_opens_nothing():
    near, far = ((39, 1), (40, 1)), ((79, 1), (80, 1))
    marks = {(1, y): Mark(f"{key} ", "met", "Orc") for y, key in enumerate("abc")}
    chart = corridor(0, 20, 10, marks, dict.fromkeys((near, far), "closed"))
    async with JustAMap().run_test(size=(36, 19)) as pilot:
        view = pilot.app.query_one(MapView)
        view.show(chart, {near: "12", far: "3"}, follows_party=True)
        await click_on(pilot, "12")
        assert "◀a+2" in await screen(pilot)
        await click_on(pilot, "3▶")
        assert pilot.app.pointed == [(near, True), (far, False)]
        shown = await screen(pilot)
        assert "◀12" in shown and "3▶" not in shown


async def test_neither_a_number_nor_the_edge_cuts_a_name():
    table = furniture("Table", block(45, 0, 3, 1))
    marks = dict.fromkeys(table.footprint, table) | {(41, 2): Mark("Go", "monster", "Goblin")}
    async with JustAMap().run_test(size=(30, 19)) as pilot:
        view = pilot.app.query_one(MapView)
        view.show(corridor(0, 20, 10, marks), {(41, 2): "1"}, follows_party=True)
        for width in range(28, 44):
            await pilot.resize_terminal(width, 19)
            await pilot.pause()
            shown = "\n".join(view.render_line(y).text for y in range(19))
            assert set(re.findall(r"\w+", shown)) - {"table"} == {"Go1"}
        assert "table" in shown


async def click_on(pilot, text):
    await pilot.pause()
    view = pilot.app.query_one(MapView)
    lines = [view.render_line(y).text for y in range(view.size.height)]
    (place,) = [(line.index(text) + 1, y) for y, line in enumerate(lines) if text in line]
    await pilot.click(view, offset=place)


async def test_play_has_a_window_with_walls_and_z_the_whole_board(session):
    quest = roll_quest(session, "14", 7)
    session.do(playing.start)
    async with console(session, (80, 24)) as pilot:
        view = pilot.app.tab.map
        for key, is_whole in (("escape", False), ("z", True), ("z", False)):
            await pilot.press(key)
            shown = await screen(pilot)
            assert "│" in shown and "≡≡" in shown
            assert all(f"#{letter}" in shown for letter in quest.scenario.rooms) == is_whole
            assert all(on_screen(view, at) in view.size.region for at in view.raster.chart.party)
