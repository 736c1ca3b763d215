"""Whose sheets are exported, and the endings that an export's file may have."""

import re

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats.exporting import export_to, exported
from gmscreen.session.actions import dungeons
from tests.helpers import roll_quest


def sheets(session, **options):
    page = "".join(exported(session, "sheets", **options))
    return re.findall(r"<h1>(.*)</h1>", page), re.findall(r"<h2>(Body|Wounds)</h2>", page)


def test_the_sheets_are_of_the_games_that_are_played(session):
    session.do(dungeons.new)
    names = [warrior.name for warrior in session.state.warriors.values()]
    assert sheets(session) == (names, ["Wounds"] * 4)
    assert sheets(session, hero="elf") == (["Elf"], ["Wounds"])
    with pytest.raises(GmError, match='no warrior "Grak"'):
        sheets(session, hero="Grak")
    roll_quest(session, "4", 1)
    assert sheets(session)[1] == ["Body"] * 4 + ["Wounds"] * 4


@pytest.mark.parametrize(
    ("form", "name"),
    [("sheets", "q.pdf"), ("html", "q.PNG"), ("md", "q.html"), ("jsonl", "q.docx")],
)
def test_an_ending_that_belies_the_format_is_refused(session, tmp_path, form, name):
    with pytest.raises(GmError, match=r"not a \.\w+ file\. Name it q\."):
        export_to(tmp_path / name, session, form)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["q.HTML", "q.htm", "q.txt", "q", "St. Ives", "v1.2"])
def test_any_other_name_is_written(session, tmp_path, name):
    export_to(tmp_path / name, session, "sheets")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith("<!doctype html>")
