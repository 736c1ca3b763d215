import random
import sqlite3
from contextlib import closing, suppress

import pytest

from gmscreen.base.errors import GmError
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.actions import quests
from gmscreen.session.files import locating
from gmscreen.session.storage.database import Database
from tests.helpers import override, reopened, roll_quest


@pytest.mark.parametrize("seed", range(4))
def test_folding_the_journal_equals_the_live_state_at_every_step(session, seed):
    rng, live = random.Random(seed), []
    session.do(quests.advance)
    for _ in range(120):
        quest = session.state.quest
        with suppress(GmError):
            match rng.choice("aaaarrruuU"):
                case "a":
                    session.do(quests.advance)
                case "r" if quest:
                    override(session, Reroll(rng.choice(list(quest.tree.rolls))))
                case "u":
                    session.undo()
                case "U":
                    session.redo()
        live.append((len(session.timeline.entries), session.state.quest))
    with locating.open_session(session.path) as again:
        assert all(again.timeline.state(number).quest == quest for number, quest in live)


def test_the_events_rebuild_exactly_what_was_decided(session):
    roll_quest(session)
    change = Reroll("quest/rooms")
    decided = session.decide(lambda turn: quests.overridden(turn, [change]))
    override(session, change)
    assert reopened(session).quest == decided


def test_undo_and_redo_are_unlimited_and_outlive_the_process(session):
    states = [session.state.quest]
    for _ in range(25):
        session.do(quests.advance)
        states.append(session.state.quest)
    for step, wanted in (("undo", states[-2::-1]), ("redo", states[1:])):
        for quest in wanted:
            with locating.open_session(session.path) as again:
                getattr(again, step)()
                assert again.state.quest == quest
        with pytest.raises(GmError, match=f"nothing to {step}"):
            getattr(session, step)()
    assert len(session.timeline.entries) == 75


def test_results_outlive_an_edited_table(session, write):
    quest = roll_quest(session)
    table = '[[table]]\nid="heroquest.room_content"\nname="x"\ndice="1D6"\n'
    table += 'rows=[{on="1-6",text="Changed"}]'
    write("home/tables/mine.toml", table)
    assert reopened(session).quest == quest
    override(session, Reroll("quest/theme/title"))
    assert session.state.quest.scenario.pieces == quest.scenario.pieces


@pytest.mark.parametrize("content", [b"shopping list, not a database" * 9, None])
def test_a_file_that_is_no_session_is_left_as_it_was(write, content):
    path = write("other.db", content or b"")
    if content is None:
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE theirs (x)")
    before = path.read_bytes()
    with pytest.raises(GmError, match="not a gmscreen session"):
        locating.open_or_create(path)
    assert path.read_bytes() == before


def test_a_newer_format_is_refused(session):
    with closing(sqlite3.connect(session.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(GmError, match="newer gmscreen"):
        locating.open_session(session.path)


@pytest.mark.parametrize(
    ("limit", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "readonly")]
)
def test_what_cannot_be_saved_is_not_shown_and_the_rest_stays_whole(
    session, limit, cause, monkeypatch
):
    quest = roll_quest(session)
    usual = Database.file

    def limited(path):
        file = usual(path)
        file.connection.execute(f"PRAGMA {limit}")
        return file

    monkeypatch.setattr(Database, "file", limited)
    with pytest.raises(GmError, match=f"{cause}.*not saved"):
        roll_quest(session, "22")
    assert session.state.quest == reopened(session).quest == quest
