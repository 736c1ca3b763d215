"""Each limit in docs/limits.md is refused by name, by a process capped in memory and time."""

import json
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from gmscreen.base.errors import GmError
from gmscreen.dungeon.play import typed_sheets
from gmscreen.quest.playtest.engine import PackedCopy
from gmscreen.quest.playtest.kernel import layout
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.session.actions import warriors
from gmscreen.session.game_data import shipped_library
from tests.catalog.packs import RANGER, SHOT, pack
from tests.helpers import roll_quest
from tests.web.stage import staged

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 600 * 2**20, 20
LIMITS = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")


def table(rows, id="t", dice=""):
    return f'[[table]]\nid = "{id}"\nname = "T"\ndice = "{dice}"\nrows = [{rows}]\n'


def giving(id, gives):
    return table(f'{{text = "x", gives = {{{gives}}}}}', id)


def nested(id, times, gives, own=""):
    return table(f'{{text = "x", roll = "{times} inner", gives = {{{own}}}}}', id) + giving(
        "inner", gives
    )


def teams(card=None, count=1, **more):
    return json.dumps(
        {"schemaVersion": 1, "teams": [[card or {"template": "orc"}] * count] * 2} | more
    )


ROOM, TILE = "heroquest.room_content", "warhammer_quest.contents"
EVERY_ROOM = table(
    '{text = "x", gives = {shape = "room", doors = "3 door"}}', "warhammer_quest.master"
)
MANY_SKILLS = [SHOT | {"id": f"s{n}", "effects": SHOT["effects"] * 8} for n in range(640)]
QUEST = 'format = "gmscreen quest"\nversion = 1\ntitle = "T"\n'
ONE_ROOM = QUEST + "[start]\nat = [1, 1]\n[room.A]\n"
TWIST = (
    '[[note]]\ntext = "x"\nat = [3, 3]\ntwist = {when = "searched", effects = [{does = "heal"}]}\n'
)
IMPORT = "import FILE.{} --session s"


def heroscribe(inside="", board=""):
    return f'<quest name="T" width="1" height="1"><board>{board}</board>{inside}</quest>'


def hero(**keys):
    stats = {"attack": 1, "defense": 2, "body": 5, "mind": 3}
    return json.dumps({"format": "gmscreen hero", "version": 1, "name": "H", "stats": stats} | keys)


def pieces(kind, name, count):
    """A quest with so many of a piece, each on a square of its own."""
    squares = [[x, y] for y in range(19) for x in range(26) if x > 2 or y > 2][:count]
    return ONE_ROOM + "".join(f'[[{kind}]]\nname = "{name}"\nat = {at}\n' for at in squares)


# The start of the limit's row in the docs, the command, the file that FILE names,
# and what the message must hold.
CASES = [
    ("Dice in an", "roll 999999999d6", "", "100"),
    ("Dice to keep", "roll 21d6kh3", "", "20"),
    ("The total of", "roll 1d6x1000000x1000000x1000000", "", "1,000,000,000,000,000"),
    ("Sides", "roll 1d999999999", "", "1,000"),
    ("Characters in a dice", "roll " + "1+" * 5000 + "1", "", "100"),
    ("A number in", "roll 1d6+99999999999", "", "1,000,000"),
    ("A seed", f"roll 1d6 --seed {2**53}", "", str(2**53 - 1)),
    ("A row's `text`", "check FILE.toml", table(f'{{text = "{"x" * 20_001}"}}'), "20000"),
    ("Typed text", "check FILE.toml", table(f'{{text = "x", say = "{"x" * 2001}"}}'), "2000"),
    ("A session's name", "quest --session " + "x" * 61, "", "60"),
    ("An id", "check FILE.json", pack(skills=[SHOT | {"name": "x" * 101}]), "100"),
    ("A table file", "check FILE.json", " " * 2_000_001, "2 MB"),
    ("A list, CSV", "roll FILE.md", "- x\n" * 10_001, "10,000"),
    ("Tables in such", "roll FILE.md", "# T\n- a\n- b\n" * 501, "500"),
    ("A row's weight", "roll FILE.csv", "text,weight\nMud,10001\nAsh,1", "10,000"),
    ("A line of", "import FILE.jsonl --session s", "[" + "1," * 10_000_001 + "1]", "20 MB"),
    ("Rows in", "check FILE.toml", table('{text = "x"},' * 50_000), "1000"),
    ("Rows in", "check FILE.toml", table('{on = "100+", text = "x"}', dice="100D1000"), "1,000"),
    ("Rows in", "check FILE.toml", table('{on = "0+", text = "x"}', dice="100D1000/1000"), "1,000"),
    ("Rows in", "check FILE.toml", table('{on = "999999999+", text = "x"}', dice="1D6"), "1,000"),
    ("The count", "check FILE.toml", giving("t", 'gold = "10001 gold"'), "10,000"),
    (
        "Rolls that",
        "roll t --tables FILE.toml",
        table('{text = "x", roll = "9999 heroquest.perils"}'),
        "2,000",
    ),
    (
        "Figures and traps",
        "quest --tables FILE.toml",
        giving("heroquest.room_content", 'monster = "61 Orc"'),
        "60",
    ),
    (
        "Figures and traps",
        "quest --tables FILE.toml",
        giving("heroquest.room_content", 'treasure = "61 Gem"'),
        "60",
    ),
    (
        "Monsters on",
        "dungeon --tables FILE.toml",
        giving("warhammer_quest.contents", 'monster = "9999 Orc"'),
        "200",
    ),
    (
        "Other things",
        "dungeon --tables FILE.toml",
        giving("warhammer_quest.contents", 'trap = "9999 Pit"'),
        "30",
    ),
    ("Other things", "dungeon --tables FILE.toml", nested(TILE, 1900, 'trap = "30 Pit"'), "30"),
    ("Other things", "dungeon --tables FILE.toml", nested(TILE, 31, 'feature = "Well"'), "30"),
    ("Monsters on", "dungeon --tables FILE.toml", nested(TILE, 1900, 'monster = "0 Orc"'), "200"),
    ("Rolls that", "roll t --tables FILE.toml", nested("t", 1500, 'gold = "1D6 gold"'), "2,000"),
    (
        "Things that",
        "roll t --tables FILE.toml",
        nested("t", 1900, f"gold = {['1 gold'] * 99}"),
        "10,000",
    ),
    (
        "The count",
        "quest --tables FILE.toml",
        nested("heroquest.room_doors", 1900, 'door = "9999 x"'),
        "10,000",
    ),
    (
        "Figures and traps",
        "quest --tables FILE.toml",
        nested(ROOM, 61, 'treasure = "Gem"', 'ally = "Elf"'),
        "60",
    ),
    (
        "A stat",
        "quest --tables FILE.toml",
        giving(ROOM, 'ally = "Elf", stat = "101 Attack"'),
        "100",
    ),
    ("Tiles in", "dungeon --length as-written --seed 1 --tables FILE.toml", EVERY_ROOM, "1,000"),
    ("A quest file", IMPORT.format("toml"), QUEST + "#" * 1_100_000, "1"),
    ("A quest file", IMPORT.format("toml"), QUEST + f"rock = {'[' * 17}{']' * 17}", "16"),
    ("A text in a quest", IMPORT.format("toml"), QUEST + f'briefing = "{"x" * 20_001}"', "20,000"),
    (
        "A text in a quest",
        IMPORT.format("xml"),
        heroscribe(f"<speech>{'x' * 20_001}</speech>"),
        "20,000",
    ),
    ("Entries of one", IMPORT.format("toml"), QUEST + "[[note]]\n" * 1001, "1,000"),
    ("A HeroScribe file", IMPORT.format("xml"), heroscribe("<a/>" * 10_001), "10,000"),
    ("A HeroScribe file", IMPORT.format("xml"), heroscribe("<a>" * 33 + "</a>" * 33), "32"),
    (
        "Objects on a",
        IMPORT.format("xml"),
        heroscribe(board='<object id="Orc" left="2" top="2"/>' * 1001),
        "1,000",
    ),
    ("Objects on a", IMPORT.format("xml"), heroscribe("<note>x</note>" * 501), "500"),
    ("`roll --times`", "roll 1d6 --times 1000001", "", "1000000"),
    ("`quest --count`", "quest --count 100001", "", "100000"),
    ("Figures in a team", "simulate FILE.json", teams(count=20_000), "128"),
    (
        "A stat",
        "check FILE.json",
        pack(combatants=[RANGER | {"stats": RANGER["stats"] | {"body": 101}}]),
        "100",
    ),
    ("A range", "simulate --distance 1001", "", "1000"),
    (
        "Skills and items",
        "simulate FILE.json",
        teams({"template": "orc", "skills": ["water.sleep"] * 65}),
        "64",
    ),
    ("Effects on", "check FILE.json", pack(skills=[SHOT | {"effects": SHOT["effects"] * 9}]), "8"),
    ("Rounds in a fight", "simulate --round-limit 1001", "", "1000"),
    ("Fights in", "simulate --iterations 1000000001", "", "1000000000"),
    ("The log buffer", "simulate FILE.json", teams(controls={"logBuffer": 100_001}), "100000"),
    ("`simulate --threads`", "simulate --threads 65", "", "64"),
    ("Versions of", "compare" + " --team1 elf" * 21, "", "20"),
    ("A hero file", IMPORT.format("json"), hero(inventory=[{"name": "Rope"}] * 501), "500"),
    ("A hero file", IMPORT.format("json"), hero() + " " * 2_000_000, "2 MB"),
    ("In a playtest: heroes", "playtest FILE.toml --party " + "elf," * 24 + "elf", ONE_ROOM, "24"),
    ("In a playtest: heroes", "playtest FILE.toml", pieces("monster", "Orc", 201), "200"),
    ("In a playtest: rooms", "playtest FILE.toml", pieces("trap", "Pit", 257), "256"),
    ("In a playtest: rooms", "playtest FILE.toml", ONE_ROOM + TWIST * 33, "32"),
    ("`playtest --runs`", "playtest s --runs 100000001", "", "100000000"),
    ("`playtest --runs`", "playtest s --threads 65", "", "64"),
    ("`advise --effort`", "advise s --effort 101", "", "100"),
    ("Quests in a story", "arc s --begin 11", "", "10"),
    (
        "Quests in a story",
        "arc s --begin 3 --tables FILE.toml",
        giving("heroquest.arcs", 'parts = "t"') + table('{text = "x"},' * 17),
        "16",
    ),
]


def stated(row):
    found = re.search(rf"^\| {re.escape(row)}.* \| (.*) \|$", LIMITS, re.MULTILINE)
    return found[1].replace(",", "")


def numbers_in(row):
    return [int(number) for number in re.findall(r"\d+", stated(row))]


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.mark.parametrize(
    ("row", "command", "text", "limit"), CASES, ids=[case[0] for case in CASES]
)
def test_input_past_a_limit(row, command, text, limit, write):
    for name in re.findall(r"FILE\.\w+", command):
        write(name, text)
    arguments = [sys.executable, "-m", "gmscreen", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, preexec_fn=capped)
    assert done.returncode in (1, 2)
    assert "Traceback" not in done.stderr
    assert re.search(rf"\b{limit}\b", done.stderr), done.stderr[:500]
    assert limit.replace(",", "") in stated(row).replace("2^53 - 1", str(2**53 - 1))


def test_too_many_things_in_one_find(session, cli):
    (most,) = numbers_in("Things in one typed")
    refusal = cli("give", session.path, "Elf", f"{most + 1} potions of healing", fails=True)
    assert f"1 to {most}" in refusal


def test_too_many_effects_in_one_battle(cli, write):
    cards = [
        {"template": "orc", "skills": [s["id"] for s in MANY_SKILLS[n::10]]} for n in range(10)
    ]
    path = write(
        "c.json",
        json.dumps({"schemaVersion": 1, "teams": [cards, cards[:1]], "skills": MANY_SKILLS}),
    )
    assert "4,096" in cli("simulate", path, fails=True)


def test_a_treasure_deck_too_thick_to_playtest(cli, write):
    thickest = numbers_in("In a playtest: rooms")[3]
    deck = table(f'{{text = "Dust", weight = {thickest + 1}}}', "heroquest.treasure_deck")
    write("home/tables/deck.toml", deck + "deck = true")
    refusal = cli("playtest", write("quest.toml", ONE_ROOM), fails=True)
    assert f"at most {thickest} treasure cards" in refusal


async def test_one_watcher_too_many(session):
    (most,) = numbers_in("Watchers of")
    async with staged(session) as stage, aiohttp.ClientSession() as client:
        streams = [await client.get(stage.site.url + "events") for _ in range(most + 1)]
        assert [stream.status for stream in streams] == [200] * most + [503]


def test_warriors_at_their_limits_and_past_them(session):
    most, wounds, letters = numbers_in("Warriors;")
    fields = typed_sheets.warrior_fields(warriors.BLANK) | {
        "Name": "x" * letters,
        "Wounds": str(wounds),
    }
    for past, limit in (({"Name": "x" * (letters + 1)}, letters), ({"Wounds": "1000"}, wounds)):
        with pytest.raises(GmError, match=str(limit)):
            session.do(partial(warriors.recruit, fields=fields | past))
    session.do(partial(warriors.recruit, fields=fields))
    while len(warriors.warriors_now(session.context())) < most:
        session.do(partial(warriors.recruit, kind="elf"))
    with pytest.raises(GmError, match=f"at most {most} warriors"):
        session.do(partial(warriors.recruit, kind="elf"))


def test_a_watched_play_is_cut_short_and_still_ends(session):
    rounds, events = numbers_in("Rounds in a play")
    setup = setup_of(roll_quest(session), session.catalog, shipped_library())
    played = PackedCopy(Packed(setup), Tactics())
    played.record["recording"] = True
    played.record["event_count"] = events - 5
    played.play(1, range(1))
    assert played.record["event_count"] == len(played.record["events"]) == events
    assert 0 < played.record["play"]["round"] <= rounds == layout.MAX_ROUNDS


def test_every_stated_limit_has_a_case():
    rows = re.findall(r"^\| (.*?) \|", LIMITS, re.MULTILINE)[1:]
    tried = (*(case[0] for case in CASES), "Effects of all", "Watchers", "Warriors;")
    tried += ("Rounds in a play", "Things in one typed")
    assert [row for row in rows if not row.startswith(tried)] == []
