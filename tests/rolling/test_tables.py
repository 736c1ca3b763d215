import json

import pytest

from gmscreen.base.errors import GmError
from gmscreen.rolling.library import Library
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RollTree

WEATHER = """
[[table]]
id = "house.weather"
name = "Weather"
dice = "2D6"
rows = [
  { on = "2-6", text = "Clear" },
  { on = "7-11", text = "Rain" },
  { on = 12, text = "Something stirs", roll = ["heroquest.monsters"] },
]
"""


def table(id, rows, head='dice = "1D6"'):
    return f'[[table]]\nid = "{id}"\nname = "{id}"\n{head}\nrows = [{rows}]\n'


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            table("t", '{on="1-3",text="a"},{on="3-6",text="b"}'),
            ["table t", "(1-3)", "(3-6)", "cover 3"],
        ),
        (table("t", '{on="1-2",text="a"},{on="4-6",text="b"}'), ["3 is not covered"]),
        (table("t", '{on="1-7",text="a"}'), ["row 1", "cannot roll 1-7"]),
        (table("t", '{on="1-6",text="a",reroll=true}'), ["every row is a reroll"]),
        (
            table("a", '{on="1-6",text="",roll=["b"]}')
            + table("b", '{on="1-6",text="",roll=["a"]}'),
            ["never finish"],
        ),
        (table("t", '{on="1-6",text="a",roll=["nowhere"]}'), ["row 1", "no table nowhere"]),
        (table("t", '{on="1-6",txt="a"}'), ["row 1, txt: is not a known key", "text: is missing"]),
        (table("t", '{on="1-6",text="a"}', 'dice = "2dH"'), ["not dice"]),
        (table("t", '{on="1-6",text="a"}', 'dice = "100d1000"'), ["at most 1,000 totals"]),
        (table("t", '{on="1-6",text="a"}') * 2, ["stands twice"]),
        ("[[table]\n", ["not valid TOML", "line 1"]),
        ("", ["no tables"]),
        ("#" * 2_000_001, ["too large"]),
    ],
    ids=range(13),
)
def test_broken_tables_are_refused_at_load(write, text, named):
    with pytest.raises(GmError) as error:
        Library().plus([write("house.toml", text)])
    assert [part for part in ["house.toml", *named] if part not in str(error.value)] == []


def test_a_reroll_row_is_thrown_again_and_stays_visible(write):
    library = Library().plus(
        [write("t.toml", table("t", '{on="1-4",text="a"},{on="5-6",text="",reroll=true}'))]
    )
    rolls = [Roller(RollTree(seed), library).table("t", "tray/1").roll for seed in range(50)]
    assert {roll.text for roll in rolls} == {"a"}
    assert {faces for roll in rolls for faces in roll.discarded} == {(5,), (6,)}


def test_a_table_that_multiplies_itself_is_stopped(write):
    text = table("t", '{on="1-5",text="a",roll=["9 t"]},{on=6,text="end"}')
    with pytest.raises(GmError, match="ran away"):
        Roller(RollTree(2), Library().plus([write("t.toml", text)])).table("t", "tray/1")


def test_a_file_as_windows_saves_it_rolls_like_a_clean_one(write, cli):
    messy = "\ufeff" + WEATHER.replace("2-6", "2–6").replace("7-11", "7 - 11").replace("\n", "\r\n")
    results = [
        cli("roll", "house.weather", "--tables", write(name, text), "--seed", 1, "--times", 80)
        for name, text in (("clean.toml", WEATHER), ("messy.toml", messy))
    ]
    assert results[0] == results[1]
    assert "Monsters:" in results[0]


def test_the_users_folder_replaces_a_table_by_id(write, cli):
    write("home/tables/mine.toml", table("heroquest.traps", '{on="1-6",text="Acid \\u001b[31m"}'))
    assert (
        json.loads(cli("roll", "heroquest.traps", "--format", "json"))["text"] == "Acid \ufffd[31m"
    )


def test_a_redraw_takes_only_cards_that_are_not_held_elsewhere(write):
    library = Library().plus(
        [write("d.toml", table("d", '{text="a"},{text="b"},{text="c"}', "deck = true"))]
    )

    def deal(tree, override=None):
        roller = Roller(tree, library, override)
        return [roller.table("d", f"tray/{n}/card").roll.text for n in (1, 2)], roller.finish()

    (_, second), tree = deal(RollTree(3))
    redrawn = set()
    for _ in range(20):
        (first, still), tree = deal(tree, Reroll("tray/1/card"))
        assert still == second
        redrawn.add(first)
    assert redrawn == {"a", "b", "c"} - {second}


def test_a_d666_table_with_rows_from_1_keeps_its_one_die(write, cli):
    rows = '[{on = "1-300", text = "Low"}, {on = "301-666", text = "High"}]'
    path = write("old.toml", f'[[table]]\nid = "old"\nname = "Old"\ndice = "D666"\nrows = {rows}')
    assert "Low" in cli("roll", "old", "--tables", path, "--dice", "7")
    assert "High" in cli("roll", "old", "--tables", path, "--dice", "309")


def rolled(library, id, seed=0):
    """The texts of a roll and its follow-up rolls, and what they give."""
    roller = Roller(RollTree(seed), library)
    things = roller.table(id, "tray/1").things
    return [roll.text for roll in roller.rolls.values()], things


def test_cards_with_the_same_text_are_each_drawn_once(write):
    deck = table("d", '{text="Gem"},{text="Gem"},{text="Trap"}', "deck = true")
    hand = table("hand", '{text="Hand",roll="3 d"}', "")
    library = Library().plus([write("d.toml", deck + hand)])
    for seed in range(40):
        texts, _ = rolled(library, "hand", seed)
        assert sorted(texts) == ["Gem", "Gem", "Hand", "Trap"]


@pytest.mark.parametrize("calls", [["loot", "loot", "loot2"], ["loot2", "loot", "loot"]])
def test_a_table_named_like_a_second_roll_on_another_is_rolled_too(write, calls):
    tables = [table(id, f'{{text="{id}"}}', "") for id in ("loot", "loot2")]
    tables.append(table("all", f'{{text="All",roll={json.dumps(calls)}}}', ""))
    texts, _ = rolled(Library().plus([write("t.toml", "".join(tables))]), "all")
    assert texts == ["All", *calls]


def test_a_row_gives_its_own_text_as_it_is_shown(write):
    text = table("t", '{text="Spikes — 2d6 of them, hitting on 4+"}', 'each = "trap"')
    (shown, spikes), things = rolled(Library().plus([write("t.toml", text)]), "t")
    assert shown == f"Spikes — 2d6 ({spikes}) of them, hitting on 4+"
    assert [(thing.name, thing.number) for thing in things] == [(shown, 1)]


def test_a_sum_of_gold_may_group_thousands(write):
    row = '{text="Hoard",gives={gold="1,000 gold",treasure="2,000 beads"}}'
    _, things = rolled(Library().plus([write("t.toml", table("t", row, ""))]), "t")
    assert [(thing.name, thing.number) for thing in things] == [("gold", 1000), ("2,000 beads", 1)]
