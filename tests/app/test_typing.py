"""Pastes, and text of several lines."""

from functools import partial
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from textual.events import Paste

from gmscreen.session.actions import playing, tray
from tests.helpers import console, reopened, roll_quest, screen


async def paste(pilot, text):
    await pilot.pause()
    pilot.app.post_message(Paste(text))
    await pilot.pause()


def one_below_the_other(text, first, second):
    lines = text.splitlines()
    return any(first in line and second in below for line, below in pairwise(lines))


@pytest.mark.parametrize(("key", "kept"), [("3a", "one two"), ("3A", "one, two")])
async def test_a_field_keeps_every_pasted_line(session, key, kept):
    async with console(session) as pilot:
        await pilot.press(*key)
        await paste(pilot, "\none\r\n\r\ntwo\r")
        assert pilot.app.focused.value == kept


@pytest.mark.parametrize(
    "keys", ["n", "3A", "3N1", ("H", "tab")], ids=["note", "form", "card", "party"]
)
async def test_a_stray_click_loses_no_typing(session, keys):
    async with console(session, (140, 42)) as pilot:
        await pilot.press(*keys, *"Grak")
        await pilot.click(offset=(0, 0))
        assert "Grak" in await screen(pilot)


async def test_monsters_pasted_one_a_line_are_a_list(session):
    async with console(session) as pilot:
        await pilot.press("3", "A")
        await paste(pilot, "2 zombies,\rgoblin\rmummy\r")
        await pilot.press("enter")
        assert all(
            name in session.timeline.entries[-1].label for name in ("Zombie", "Goblin", "Mummy")
        )


async def test_a_note_keeps_its_lines(session):
    roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("n", "enter")
        assert "The note is empty" in await screen(pilot)
        await pilot.press(*"!Aa", "tab", *"Bb", "ctrl+j")
        await paste(pilot, "Cc\r\nDd\x1b")
        await pilot.press("enter")
        assert one_below_the_other(await screen(pilot), "✎ Aa", "Bb")
        await pilot.press("v")
        assert one_below_the_other(await screen(pilot), "Aa", "Bb")
    assert [note.text for note in reopened(session).tray.notes] == ["Aa\nBb\nCc\nDd\ufffd"]
    assert session.timeline.entries[-1].label == "Note for the players: Aa Bb Cc Dd\ufffd"


async def test_a_briefing_keeps_its_lines_and_can_be_edited_again(session, cli):
    roll_quest(session)
    async with console(session, (140, 42)) as pilot:
        pilot.app.tab.show("quest/theme/briefing")
        await pilot.press("e", "f7")
        await paste(pilot, "Go down.\n\n# Come back.")
        await pilot.press("enter", "e", "tab", *"Soon.", "enter")
        assert session.state.quest.scenario.story.briefing == "Go down.\n\n# Come back.\nSoon."
        assert "Go down.  # Come back. Soon." in await screen(pilot)
    assert "\n" not in session.timeline.entries[-1].label
    session.do(playing.start)
    session.do(partial(tray.note, text="one\n- two", shown=True))
    for audience in ([], ["--players"]):
        page = MarkdownIt().render(cli("export", "evening", "--format", "md", *audience))
        assert "Go down.<br />\n<br />\n# Come back.<br />\nSoon." in page
        assert "<li>one<br />\n- two</li>" in page
        page = cli("export", "evening", "--format", "html", *audience)
        assert "white-space: pre-line" in page and "<li>one\n- two</li>" in page
    assert '"Go down.\n\n# Come back.\nSoon.' in cli("show", "evening")
