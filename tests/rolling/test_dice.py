from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from gmscreen.base.errors import GmError
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.dice import parse_dice


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("4D6-2", 4 @ d(6) - 2),
        ("4d6 – 2", 4 @ d(6) - 2),
        ("1d3", d(3)),
        ("1D2", d(2)),
        ("1D4", d(4)),
        ("D6", d(6)),
        ("3D3", 3 @ d(3)),
        ("D66", 10 * d(6) + d(6)),
        ("2d6 + 1", 2 @ d(6) + 1),
        ("1D6x100", 100 * d(6)),
        ("d20-d4", d(20) - d(4)),
        ("d666", 100 * d(6) + 10 * d(6) + d(6)),
        ("2W6", 2 @ d(6)),
        ("(1d6+2)*10", (d(6) + 2) * 10),
        ("10x1d6", 10 * d(6)),
        ("1d6/2", d(6) // 2),
        ("-1d6+2x3", 6 - d(6)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("3d4kl2+1d3", d(4).lowest(3, 2) + d(3)),
        ("3 combat dice", 3 @ (d(2) - 1)),
        ("3cd", 3 @ (d(2) - 1)),
    ],
)
def test_odds_are_exact_and_throws_follow_them(text, oracle):
    dice = parse_dice(text)
    assert {t: Fraction(n, sum(dice.ways.values())) for t, n in dice.ways.items()} == {
        t: oracle.probability(t) for t in oracle.outcomes()
    }
    totals = [dice.total(dice.throw(Chance(text, n))[0]) for n in range(4000)]
    assert sum(totals) / 4000 == pytest.approx(
        float(oracle.mean()), abs=4 * float(oracle.sd()) / 4000**0.5
    )


@pytest.mark.parametrize(
    "text",
    [
        "2dH",
        "1d0",
        "999999999d6",
        "",
        " ",
        "0d6",
        "1d6 1d6",
        "d",
        "9" * 200,
        "²d6",
        "1d6/0",
        "(1d6",
        "2d6kh3",
    ],
)
def test_bad_dice_get_one_plain_line(text):
    with pytest.raises(GmError) as error:
        parse_dice(text)
    assert len(str(error.value).splitlines()) == 1


def test_small_dice_are_made_from_red_dice():
    assert [parse_dice("1D3").total([face]) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    assert [parse_dice("1D2").total([face]) for face in range(1, 7)] == [1, 1, 1, 2, 2, 2]
    throws = [parse_dice("1D4").throw(Chance(n)) for n in range(100)]
    assert {face for _, _, discarded in throws for face in discarded} == {5, 6}


def test_typed_faces():
    dice = parse_dice("2D6")
    assert dice.read("3 4") == dice.read("3,4") == dice.read("34") == (3, 4)
    for text in ("7 1", "7", "1 2 3", "a b", ""):
        with pytest.raises(GmError):
            dice.read(text)


@pytest.mark.parametrize(
    ("dice", "text", "total"),
    [
        ("D100", "00", 100),
        ("D100", "90 6", 96),
        ("D%", "00 0", 100),
        ("D100", "00 6", 6),
        ("D100", "90 0", 90),
        ("D100", "07", 7),
        ("2D100", "90 6", 96),
        ("D100+D6", "10 5 3", 18),
        ("D10", "0", 10),
        ("D666", "352", 352),
        ("4D6kh3", "1 6 2 5", 13),
    ],
)
def test_real_dice_are_read_as_they_fall(dice, text, total):
    assert parse_dice(dice).total(parse_dice(dice).read(text)) == total


@pytest.mark.parametrize(
    ("dice", "text"), [("D100", "95 6"), ("D100", "6 90"), ("D6", "0"), ("5", "5")]
)
def test_faces_that_no_die_shows(dice, text):
    with pytest.raises(GmError):
        parse_dice(dice).read(text)


@settings(max_examples=1000)
@given(
    st.text("0123456789dDcC+-x*% –", max_size=12)
    | st.lists(
        st.sampled_from([*"0123()/+-x w", "d6", "4d6", "d666", "kh", "kl1"]), max_size=9
    ).map("".join)
    | st.text(max_size=8)
)
def test_any_text_gives_a_result_or_our_error(text):
    try:
        dice = parse_dice(text)
    except GmError:
        return
    assert dice.bounds[0] <= dice.total(dice.throw(Chance(text))[0]) <= dice.bounds[1]
    assert parse_dice(dice.notation).bounds == dice.bounds
