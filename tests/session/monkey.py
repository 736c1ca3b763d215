"""Random actions with no console: undo, redo and restarts among them, and every export after.

For a long run: `python -m tests.session.monkey 1-10 1000`, seeds then steps.
"""

import json
import os
import random
import sys
import tempfile
import tomllib
from contextlib import chdir, suppress
from pathlib import Path
from xml.etree import ElementTree

from click.testing import CliRunner

from gmscreen.base.errors import GmError
from gmscreen.cli.main import gmscreen
from gmscreen.formats.exporting import SUFFIXES, exported
from gmscreen.session.actions.camp import party_now
from gmscreen.session.files import copying, locating
from gmscreen.session.projector import Projector
from tests.helpers import reopened
from tests.session.antics import GAMES, antic
from tests.test_fuzz import outcome

PARSERS = {"heroscribe": ElementTree.fromstring, "quest": tomllib.loads, "hero": json.loads}
READINGS = [
    ["show", "monkey"],
    ["show", "monkey", "--format", "json"],
    ["show", "monkey", "--players"],
    ["show", "monkey", "--players", "--format", "json"],
    ["party", "monkey"],
    ["party", "monkey", "--format", "json"],
    ["history", "monkey"],
]
MAY_REFUSE = [
    ["arc", "monkey"],
    ["playtest", "monkey", "--runs", "3"],
    ["playtest", "monkey", "--from-start", "--loot", "--watch", "0"],
]


def play(session, rng, steps, game="both"):
    for _ in range(steps):
        chance = rng.random()
        with suppress(GmError):
            if chance < 0.05:
                session.undo()
            elif chance < 0.08:
                session.redo()
            elif chance < 0.085:
                session.return_to(max(0, len(session.timeline.entries) - rng.randrange(9)))
            else:
                session.do(antic(rng, session, game), insist=rng.random() < 0.7)


def command(*arguments):
    result = CliRunner().invoke(gmscreen, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def check_exports(session):
    """Each is well formed, with typed tags as text, and those that can be read back are."""
    heroes = party_now(session.state, session.catalog).party.everyone
    for form, suffix in SUFFIXES.items():
        for players in (False, True):
            hero = heroes[0].id if heroes and form == "hero" else ""
            try:
                text = "".join(exported(session, form, players, hero))
            except GmError:
                assert form not in ("md", "html", "jsonl"), form
                continue
            assert suffix != ".html" or "<zz>" not in text, form
            if form in PARSERS:
                PARSERS[form](text)
                Path(f"exported{suffix}").write_text(text, encoding="utf-8")
                command("import", f"exported{suffix}", "--session", "scratch", "--force")


def check_round_trip(session):
    command("export", "monkey", "-o", "all.jsonl", "--force")
    command("import", "all.jsonl", "--session", "copy", "--force")
    with locating.open_session(locating.named("copy")) as copy:
        assert copy.state == session.state
        assert list(copying.stored_entries(copy)) == list(copying.stored_entries(session))


def monkey(seed, steps):
    """Returns the topics that it changed."""
    rng = random.Random(seed)
    game = sorted(GAMES)[seed % len(GAMES)]
    for _ in range(steps // 50):
        with locating.open_or_create(locating.named("monkey"), seed=seed) as session:
            projector = Projector()
            for _ in range(10):
                play(session, rng, 5, game)
                projector.page(session)
            assert reopened(session) == session.state
            check_exports(session)
            for reading in READINGS:
                command(*reading)
            for reading in MAY_REFUSE:
                outcome(*reading)
    with locating.open_session(locating.named("monkey")) as session:
        check_round_trip(session)
        return {entry.topic for entry in session.timeline.entries}


if __name__ == "__main__":
    first, _, last = sys.argv[1].partition("-")
    for seed in range(int(first), int(last or first) + 1):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ["GMSCREEN_HOME"] = folder
            print(seed, sorted(monkey(seed, int(sys.argv[2]))), flush=True)
