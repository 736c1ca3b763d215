"""The list of figures at different widths."""

import pytest

from gmscreen.app.play.figure_rows import Columns, FigureRow

NAMES = ["Exalted Daemonette 1", "Exalted Daemonette 2", "Orc", "Grak the Thrice-Accursed of Karak"]
FIGURES = [
    FigureRow(name, key, name, False, 12, 12, "WS4 T4")
    for key, name in zip("abcd", NAMES, strict=True)
]


def lines_at(width):
    columns = Columns(FIGURES, width)
    lines = [line for figure in FIGURES for line in columns.lines(figure)]
    return ["".join(text for text, _ in line) for line in lines]


@pytest.mark.parametrize("width", range(24, 60, 5))
def test_no_name_is_cut(width):
    lines = lines_at(width)
    assert max(map(len, lines)) <= width
    assert set(" ".join(lines).split()) >= set(" ".join(NAMES).split())


def test_a_long_name_is_written_once_for_its_kind():
    assert lines_at(29)[:3] == [
        "   Exalted Daemonette",
        "a  Daemonette 1  12/12 WS4 T4",
        "b  Daemonette 2  12/12 WS4 T4",
    ]
