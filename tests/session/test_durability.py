import random
import subprocess
import sys
import time

from gmscreen.session import shelf

WRITER = """
import sys
from functools import partial
from gmscreen.session import shelf
from gmscreen.session.actions import quests, tray

with shelf.open_or_create(shelf.named("shared")) as session:
    for count in range(int(sys.argv[2])):
        note = partial(tray.note, text=f"{sys.argv[1]} {count}")
        entry = session.do(partial(quests.new, stride="all") if count % 3 == 2 else note)
        print(entry.number, entry.label, flush=True)
"""


def writer(name, actions):
    return subprocess.Popen([sys.executable, "-c", WRITER, name, str(actions)], stdout=subprocess.PIPE, text=True)


def saved():
    with shelf.open_session(shelf.named("shared")) as session:
        assert session.journal.held.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert session.state.desk.notes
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


def test_two_processes_lose_and_interleave_nothing():
    with writer("one", 45) as one, writer("two", 45) as two:
        confirmed = [*one.stdout, *two.stdout]
    assert len(confirmed) == 90
    assert set(confirmed) == saved()
    with shelf.open_session(shelf.named("shared")) as session:
        assert (len(session.state.desk.notes), session.state.quest.begun.number) == (60, 30)
