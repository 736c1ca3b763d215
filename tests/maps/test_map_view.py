"""The map widget at different sizes."""

from textual.app import App

from gmscreen.app.widgets.map_view import MapView
from gmscreen.quest.views.gm_map import gm_chart
from tests.helpers import roll_quest, screen


class JustAMap(App):
    def compose(self):
        yield MapView()


def legend_text(view):
    return "".join(text for text, _ in view.legend().spans)


async def test_the_largest_raster_that_fits_is_taken_and_the_legend_follows_the_view(session):
    chart = gm_chart(roll_quest(session, "14", 7))
    async with JustAMap().run_test(size=(100, 40)) as pilot:
        view = pilot.app.query_one(MapView)
        view.show(chart)
        for size, width in (((79, 32), 79), ((78, 32), 66), ((100, 31), 52), ((52, 19), 52)):
            await pilot.resize_terminal(*size)
            shown = await screen(pilot)
            assert view.raster.across.size == width
            assert "≡≡" in shown and "★" in shown
        assert "G\xa0Goblin" in legend_text(view)
        await pilot.resize_terminal(8, 3)
        view.follow([square for square, mark in chart.marks.items() if mark.role == "stairs"])
        await pilot.pause()
        assert "Stairs" in legend_text(view) and "Goal" not in legend_text(view)
