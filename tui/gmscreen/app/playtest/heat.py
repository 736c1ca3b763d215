"""Where Body is lost, drawn on the map as bars whose height needs no colour."""

from dataclasses import replace

from gmscreen.app.widgets.spans import Par, Span
from gmscreen.maps.chart import Chart, Mark
from gmscreen.quest.playtest.results import Results

LEVELS = {
    0.02: Mark("▁▁", "hot"),
    0.1: Mark("▃▃", "hot"),
    0.3: Mark("▅▅", "hot"),
    1.0: Mark("▇▇", "hot"),
}
"""By the least Body lost on a square in an average play. One scale lets maps be compared."""


def heat_chart(chart: Chart, results: Results) -> Chart:
    """A chart with bars in place of whatever was on the squares where Body is lost.

    A room's letter moves aside.
    """
    marks = dict(chart.marks)
    for square, lost in results.heat.items():
        reached = [mark for least, mark in LEVELS.items() if lost / results.runs >= least]
        if reached:
            marks[square] = reached[-1]
    for square, mark in chart.marks.items():
        if mark.role == "label" and marks[square] != mark:
            free = sorted(chart.floor[square].squares - marks.keys())
            marks.update(dict.fromkeys(free[:1], mark))
    return replace(chart, marks=marks)


def heat_legend(results: Results) -> Par:
    """What the bars mean."""
    spans: list[Span] = [(f"Body that {results.tactics.style} heroes lose there: ", "")]
    for least, mark in LEVELS.items():
        spans += [(mark.glyph, mark.role), (f" {least:g}+  ", "muted")]
    return Par([*spans, ("a play", "muted")], wrap=False)
