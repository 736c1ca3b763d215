"""Wrapping and cutting styled text."""

from hypothesis import given
from hypothesis import strategies as st
from textual.content import Content

from gmscreen.app.theme import TORCHLIGHT, Inks
from gmscreen.app.widgets.spans import Par, flush, keyed, strip, width_of, wrapped

INKS = Inks(TORCHLIGHT.to_color_system().generate())
TEXT = st.text("ab  [/]$\xa0☠龍\n", max_size=30)
SPANS = st.lists(st.tuples(TEXT, st.sampled_from(["", "key", "muted"])), max_size=5)
WIDTHS = st.integers(12, 40)


def inked_letters(spans):
    return [(letter, ink) for text, ink in spans for letter in text if not letter.isspace()]


def drawn_letters(lines, width):
    names = {INKS.on(ink): ink for ink in ("", "key", "muted")}
    segments = [segment for line in lines for segment in strip(line, width, INKS)]
    return inked_letters((segment.text, names[segment.style]) for segment in segments)


@given(SPANS, WIDTHS, st.sampled_from([0, 2, 6, 9]))
def test_wrapping_keeps_every_letter_in_its_ink(spans, width, hang):
    lines = wrapped(Par(spans, hang), width)
    assert all(line.cell_length <= width for line in lines)
    assert all(line.plain.startswith(" " * hang) for line in lines[1:])
    assert drawn_letters(lines, width) == inked_letters(spans)


@given(SPANS, st.integers(0, 40))
def test_a_strip_is_exactly_as_wide_as_asked(spans, width):
    line = strip(Content.assemble(*spans), width, INKS)
    assert sum(segment.cell_length for segment in line) == width
    assert "\n" not in line.text


@given(SPANS, WIDTHS)
def test_flushed_spans_end_at_the_right_edge(spans, width):
    line = flush(spans, [("right", "key")], width)
    assert width_of(line) == width
    assert line[-1] == ("right", "key")


@given(st.integers(15, 40))
def test_a_key_stays_with_what_it_does(width):
    hints = keyed(("enter", "open it"), ("+ -", "by one"), ("x", "take it away"))
    lines = [line.plain.replace("\xa0", " ") for line in wrapped(hints, width)]
    for hint in ("enter open it", "+ - by one", "x take it away"):
        assert any(hint in line for line in lines)
