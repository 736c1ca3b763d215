"""Key to screen, through a real terminal, with every action committed to disk."""

from functools import partial
from itertools import count

from gmscreen.dungeon import foes
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.rows import Row
from gmscreen.session.actions import dungeons, overriding, playing, quests, room_monsters
from gmscreen.session.files import locating
from tests.benchmarks.measure import GMSCREEN, p95, report
from tests.benchmarks.terminal import Terminal

UP = "\x1b[A"
DOWN = "\x1b[B"
ESCAPE = "\x1b[27u"


def console(name, *options, size=(140, 42)):
    terminal = Terminal(GMSCREEN, "--session", str(name), *options, size=size)
    terminal.until("Quest")
    terminal.settle(1)
    return terminal


def report_keys(what, times):
    report(f"{what}, 95th percentile of {len(times)}", p95(times), at_most=33)


def report_phrases(terminal, phrases, where):
    """Each phrase leaves the screen as it found it, and is typed ten times."""
    for what, keys in phrases.items():
        times = [terminal.press(key) for _ in range(10) for key in keys]
        report_keys(f"{what}, {where}", times)


def at(size):
    return f"at {size[0]}x{size[1]}"


def quest(size):
    with console(f"keys {size[0]}", "--seed", "21", size=size) as terminal:
        for key in "N5":
            terminal.press(key)
        terminal.settle()
        where = f"22-room quest at {size[0]}x{size[1]}"
        report_keys(f"step, {where}", [terminal.press(" ") for _ in range(80)])
        terminal.press("f")
        terminal.press("g")
        terminal.press(DOWN)
        rerolls = []
        for _ in range(20):
            terminal.press(DOWN)
            rerolls += [terminal.press("r") for _ in range(2)]
        report_keys(f"reroll, {where}", rerolls)
        report_keys(f"undo, {where}", [terminal.press("u") for _ in range(40)])
        terminal.press("P")
        terminal.settle()
        reveals = []
        while len(reveals) < 40:
            reveals += [terminal.press(key) for key in "o\r" * 8]
            for _ in range(8):
                terminal.press("u")
        report_keys(f"reveal, {where}", reveals)
        openings = []
        for _ in range(20):
            openings.append(terminal.press("B"))
            terminal.press(ESCAPE)
        report_keys(f"open a menu, {where}", openings)
        with Terminal(GMSCREEN, "players", f"keys {size[0]}", size=size) as players:
            players.until("Barbarian")
            players.settle()
            delays = []
            for key in " u" * 10:
                terminal.press(key)
                players.until(".")
                delays.append(terminal.since_key(players.settle(0.13)))
        report(
            f"the players' window follows, slowest of 20 at {size[0]}x{size[1]}",
            max(delays),
            at_most=250,
        )


def fight(size):
    name = f"fight {size[0]}"
    with locating.open_or_create(locating.named(name), seed=7) as session:
        session.do(partial(quests.new, size="22", stride="all"))
        crowd = "4 mummies, 4 dread warriors"
        session.do(partial(room_monsters.set_monsters, area="K", text=crowd), insist=True)
        session.do(partial(playing.reveal, letter="K"))
    phrases = {
        "attack": "a1a3u",
        "cast": "c43au",
        "wound, heal and kill": "/13/1+2/axuuu",
        "end the round": ".u",
        "search": ["s", ESCAPE],
        "choose a door": ["o", ESCAPE],
        "show the rolls": "EE",
    }
    with console(name, size=size) as terminal:
        terminal.settle(3)
        report_phrases(terminal, phrases, f"eight monsters {at(size)}")


def menus(size):
    phrases = {
        "what now, before play": ["\r", ESCAPE],
        "a new quest": ["N", ESCAPE],
        "the dialog before play": [" ", ESCAPE],
        "help": ["?", ESCAPE],
    }
    with console(f"menus {size[0]}", "--seed", "21", size=size) as terminal:
        for key in "N5f":
            terminal.press(key)
        terminal.settle(3)
        report_phrases(terminal, phrases, f"22-room quest {at(size)}")


def crowded_quest(session):
    session.do(partial(quests.new, size="22", stride="all"))
    crowd = "10 mummies, 10 dread warriors"
    session.do(partial(room_monsters.set_monsters, area="K", text=crowd), insist=True)
    session.do(partial(playing.reveal, letter="K"))


def crowded_dungeon(session, crowds=("20 Orc",)):
    session.do(partial(dungeons.new, explored=True))
    room = session.state.dungeon.objective.number
    for number, crowd in enumerate(crowds, start=1):
        address = f"dungeon/tile/{room}/contents/{number}"
        row = Row(text=crowd, gives={"monster": (crowd,)})
        session.do(partial(overriding.override, change=Edit(address, row)), insist=True)


def keeping_score(size):
    def begin_turn(session):
        crowded_dungeon(session)
        session.do(partial(dungeons.power_phase, tile=session.state.dungeon.objective.number))

    # Escape leaves for later a fallen hero's rescue, and the dungeon's treasure.
    games = {
        "quest": (crowded_quest, ["*", "*", ESCAPE, "u", "u"], "Ku"),
        "dungeon": (begin_turn, "**uu", ["K", ESCAPE, "u"]),
    }
    for game, (prepare, turns, win) in games.items():
        name = f"score {game} {size[0]}"
        with locating.open_or_create(locating.named(name), seed=7) as session:
            prepare(session)
        phrases = {
            "what can be done": ["\r", DOWN, ESCAPE],
            "a blow in the queue": " a1u",
            "roll each side's turn": turns,
            "win the fight": win,
        }
        with console(name, size=size) as terminal:
            terminal.settle(3)
            report_phrases(terminal, phrases, f"20 monsters in a {game} {at(size)}")


def revealing(size):
    games = {
        "quest": [
            partial(quests.new, size="22", stride="all"),
            partial(playing.start, way="reveal"),
        ],
        "dungeon": [partial(dungeons.new, way="reveal")],
    }
    for game, actions in games.items():
        name = f"reveal {game} {size[0]}"
        with locating.open_or_create(locating.named(name), seed=21) as session:
            for action in actions:
                session.do(action)
        with console(name, size=size) as terminal:
            terminal.settle(3)
            phrases = {"the next room, and back": " " * 5 + "u" * 5}
            report_phrases(terminal, phrases, f"Reveal only in a {game} {at(size)}")


def editor(size):
    phrases = {
        "move the cursor": [UP, DOWN],
        "go to a room": "gagk",
        "place a monster": "mou",
        "place and turn furniture": "ftruu",
        "place a door": ["d", DOWN, "u"],
        "drop a room": "gaougk",
    }
    with console(f"editor {size[0]}", "--seed", "21", size=size) as terminal:
        for key in "N5fMgkoo":
            terminal.press(key)
        terminal.settle(3)
        report_phrases(terminal, phrases, f"editing 22 rooms {at(size)}")


def playtest(rooms, at_most):
    name = f"playtest {rooms}"
    with locating.open_or_create(locating.named(name), seed=21) as session:
        session.do(partial(quests.new, size=str(rooms), stride="all"))
        letter = max(session.state.quest.scenario.rooms)
        session.do(partial(room_monsters.set_monsters, area=letter, text="2 mummies"), insist=True)
    with console(name) as terminal:
        terminal.settle(3)
        # The figures of an earlier state end in an ellipsis.
        waits = [terminal.answers(key, r"death in \S+% ", 1.5) for key in "uU" * 4]
        what = f"a playtest of {rooms} rooms"
        report(f"from an edit to {what} on screen, slowest of 8", max(waits), at_most=at_most)
        terminal.settle(1)
        times = []
        for key in "uU" * 5:
            terminal.press(key)
            times += [terminal.answers(one, "Room|room|Corridor", 0.04) for one in (UP, DOWN) * 3]
        report_keys(f"first drawing after a key, during {what}", times)
        times = []
        for band in "41" * 2:
            terminal.answers("Z", "Deadly", 1.5)
            terminal.answers(band, "tuning to")
            times += [terminal.answers(key, "Room|room|Corridor", 0.02) for key in (UP, DOWN) * 3]
            terminal.settle(3)
            terminal.send(ESCAPE)
        report_keys(f"first drawing after a key, while tuning {rooms} rooms", times)
        report(f"peak memory with {what}", terminal.peak_megabytes(), "MB", at_most=300)


def engine_loading():
    with Terminal(GMSCREEN, "--session", "playtest 22") as terminal:
        terminal.until("Room")
        times = [terminal.answers(key, "Room|room|Corridor", 0.03) for key in (UP, DOWN) * 12]
        report("slowest key just after a start, while the playtest loads", max(times))


def dungeon():
    with locating.open_or_create(locating.named("deep")) as session:
        for seed in count():
            session.do(partial(dungeons.new, length="as-written", seed=seed))
            while session.state.dungeon.closed_doors and len(session.state.dungeon.tiles) < 200:
                session.do(
                    partial(dungeons.open_door, id=session.state.dungeon.closed_doors[-1]),
                    insist=True,
                )
            if len(session.state.dungeon.closed_doors) > 20:
                break
    with console("deep") as terminal:
        report_keys("open a door, dungeon of 200 tiles", [terminal.press(" ") for _ in range(40)])
        report_keys("Power Phase, dungeon of 200 tiles", [terminal.press("w") for _ in range(20)])
        report_keys("undo, dungeon of 200 tiles", [terminal.press("u") for _ in range(40)])


def melee(size):
    name = f"melee {size[0]}"
    with locating.open_or_create(locating.named(name), seed=7) as session:
        crowded_dungeon(session, ("20 Orc", "12 Skeleton", "8 Ghoul"))
        assert len(foes.in_the_fight(session.state.dungeon)) >= 40
    phrases = {
        "a warrior's blow": "a2a656u",
        "the monsters' phase, adjusted": ".a1\ru",
        "wound and kill": "/a2/bxuu",
        "the Power Phase": "wu",
    }
    with console(name, size=size) as terminal:
        terminal.settle(3)
        report_phrases(terminal, phrases, f"40 monsters {at(size)}")


def run():
    dungeon()
    for size in ((80, 24), (140, 42)):
        quest(size)
        fight(size)
        melee(size)
        menus(size)
        keeping_score(size)
        revealing(size)
        editor(size)
    playtest(12, at_most=500)
    playtest(22, at_most=1000)
    engine_loading()
