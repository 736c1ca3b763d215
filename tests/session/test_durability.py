import random
import subprocess
import sys
import time
from pathlib import Path

from gmscreen.base.files import home
from gmscreen.formats.hero_file import read_hero
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.owning import shelves

ROOT = Path(__file__).parents[2]
WRITER = """
import sys
from functools import partial
from gmscreen.session.files import locating
from gmscreen.session.actions import quests, tray

with locating.open_or_create(locating.named("shared")) as session:
    for count in range(int(sys.argv[2])):
        note = partial(tray.note, text=f"{sys.argv[1]} {count}")
        entry = session.do(partial(quests.new, stride="all") if count % 3 == 2 else note)
        print(entry.number, entry.label, flush=True)
"""


def writer(name, actions):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, name, str(actions)], stdout=subprocess.PIPE, text=True
    )


def saved():
    with locating.open_session(locating.named("shared")) as session:
        assert session.journal.held.connection.execute("PRAGMA integrity_check").fetchone() == (
            "ok",
        )
        assert session.state.tray.notes
        return {f"{entry.number} {entry.label}\n" for entry in session.timeline.entries}


def kill_while_writing(times):
    rng = random.Random(times)
    for round in range(times):
        with writer(f"round {round}", 10_000) as process:
            confirmed = [process.stdout.readline()]
            time.sleep(rng.uniform(0, 0.1))
            process.kill()
            confirmed += [line for line in process.stdout if line.endswith("\n")]
        assert set(confirmed) <= saved()


def test_a_killed_process_loses_no_confirmed_action():
    kill_while_writing(4)


def kill_while_keeping_files(times):
    rng = random.Random(times)
    for round in range(times):
        command = [sys.executable, "-m", "tests.session.keeper", f"round{round}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
            confirmed = [process.stdout.readline() for _ in range(6)]
            time.sleep(rng.uniform(0, 0.2))
            process.kill()
            confirmed += [line for line in process.stdout if line.endswith("\n")]
        game_data = GameData()
        kept = {
            "profile": game_data.library.profiles,
            "table": [id.removeprefix("house.") for id in game_data.library.tables],
            "spell": game_data.catalog.skills,
        }
        for kind, name in map(str.split, confirmed):
            assert kind not in kept or name in kept[kind]
        assert not game_data.library.left_out
        assert all(shelf.counts for shelf in shelves())
        assert read_hero(home() / "elf.json").name == "Elf"


def test_a_killed_process_leaves_every_file_of_the_gms_whole():
    kill_while_keeping_files(2)


def test_two_processes_lose_and_interleave_nothing():
    with writer("one", 45) as one, writer("two", 45) as two:
        confirmed = [*one.stdout, *two.stdout]
    assert len(confirmed) == 90
    assert set(confirmed) == saved()
    with locating.open_session(locating.named("shared")) as session:
        assert (len(session.state.tray.notes), session.state.quest.begun.number) == (60, 30)
