"""Every tab in other themes, without colour, and at other sizes."""

import pytest
from rich.color import ColorSystem
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from gmscreen.app.theme import inks
from gmscreen.base.errors import GmError
from gmscreen.session.settings import Settings
from tests.helpers import console, screen, settled
from tests.session.evening import whole_evening

MEANINGFUL = [
    "",
    "muted",
    "title",
    "good",
    "bad",
    "flag",
    "team1",
    "team2",
    "aloud",
    "monster",
    "trap",
    "stairs",
]


def luminance(colour):
    red, green, blue = (
        ((part / 255 + 0.055) / 1.055) ** 2.4 for part in Color.from_rich_color(colour).rgb
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize(
    "theme", ["torchlight", "textual-dark", "textual-light", "solarized-light"]
)
async def test_inks_stand_out_from_the_ground_even_in_16_colours(session, theme):
    async with console(session, settings=Settings(theme=theme)) as pilot:
        for ink in MEANINGFUL:
            style = inks(pilot.app).on(ink)
            darker, lighter = sorted(map(luminance, (style.color, style.bgcolor)))
            assert lighter / darker > 3, ink
            assert style.color.downgrade(ColorSystem.STANDARD) != style.bgcolor.downgrade(
                ColorSystem.STANDARD
            ), ink


@pytest.mark.parametrize(
    ("theme", "no_color"), [("textual-light", ""), ("ansi-dark", ""), ("ansi-light", "1")]
)
async def test_doors_and_shields_differ_by_glyph_in_any_colours(
    session, monkeypatch, theme, no_color
):
    if no_color:
        monkeypatch.setenv("NO_COLOR", no_color)
    whole_evening(session)
    async with console(session, (140, 42), Settings(theme=theme)) as pilot:
        assert pilot.app.theme == ("torchlight" if no_color else theme)
        await pilot.press("1")
        legend = [text.strip() for text, _ in pilot.app.tab.legend().spans if text.strip()]
        glyphs = dict(zip(legend[1::2], legend[::2], strict=True))
        assert len({glyphs[name] for name in ("Door", "Open\xa0door", "Secret\xa0door")}) == 3
        await pilot.press("2", "3", "5", "4")
        shown = await settled(pilot)
        assert all(face in shown for face in "☠◇◆")


@pytest.mark.parametrize(
    ("keys", "title"), [("1?", "Help"), ("3w", "Equipment"), ("4C", "controls"), ("3o", "Load")]
)
async def test_resizing_with_a_dialog_open(session, keys, title):
    whole_evening(session)
    async with console(session, (140, 42)) as pilot:
        await pilot.press(*keys)
        for size in ((40, 15), (5, 3), (80, 24)):
            await pilot.resize_terminal(*size)
        assert title in await screen(pilot)
        await pilot.press("escape")
        await pilot.resize_terminal(40, 15)
        assert "quit" in await screen(pilot)


async def test_help_lists_both_keys_of_a_pair(session):
    async with console(session, (140, 60)) as pilot:
        await pilot.press("3", "?")
        shown = await screen(pilot)
        assert all(
            words in shown for words in ("Raise the", "Lower the", "act earlier", "act later")
        )


async def test_a_key_can_be_remapped_and_a_bad_remapping_is_named(session, write):
    write("home/settings.json", '{"keys": {"advance_all": ["x"]}}')
    with pytest.raises(GmError, match="keys, advance_all"):
        Settings.load()
    write("home/settings.json", '{"keys": {"advance_all": "ctrl+f"}}')
    async with console(session, settings=Settings.load()) as pilot:
        await pilot.press("ctrl+f")
    assert session.state.quest.finished


async def test_the_map_follows_a_change_of_theme(session):
    async with console(session) as pilot:
        await pilot.press("f")
        pilot.app.theme = "textual-light"
        await settled(pilot)
        grounds = {
            segment.style.bgcolor for y in range(9) for segment in pilot.app.tab.map.render_line(y)
        }
        assert min(map(luminance, grounds)) > 0.3


@pytest.mark.parametrize("dialog", ["C", "t", "question_mark", "X"])
async def test_a_dialog_takes_down_the_toast_that_it_would_show_twice(session, dialog):
    async with console(session, (140, 42)) as pilot:
        await pilot.press("4", "y")
        assert (await screen(pilot)).count("no results yet") == 1
        await pilot.press(dialog)
        assert "no results yet" not in await screen(pilot)


@pytest.mark.parametrize(
    "theme", [name for name, theme in BUILTIN_THEMES.items() if not theme.dark]
)
async def test_the_footer_is_readable_in_every_light_theme(session, theme):
    async with console(session, settings=Settings(theme=theme)) as pilot:
        assert "Help" in (await screen(pilot)).splitlines()[-1]
        footer = pilot.app.screen._compositor.render_strips()[-1]
        for style in {segment.style for segment in footer if segment.text.strip()}:
            if pilot.app.current_theme.ansi:
                assert style.color.is_default and style.bgcolor.is_default
            else:
                assert luminance(style.bgcolor) / luminance(style.color) >= 4.5


async def test_how_to_quit_is_at_the_top_of_every_tabs_help(session):
    async with console(session) as pilot:
        for tab in "123456":
            await pilot.press(tab, "?")
            assert "Q or ctrl+q quits" in await screen(pilot)
            await pilot.press("escape")


@pytest.mark.parametrize("size", [(80, 24), (101, 30), (140, 42)])
async def test_each_toast_begins_on_the_same_row_and_shows_its_last_word(session, size):
    async with console(session, size) as pilot:
        for length in range(44, 102, 2):
            pilot.app.runner.say("BEGIN" + " o" * length + " END")
            await pilot.pause()
            shown = await screen(pilot)
            assert "BEGIN" in shown.splitlines()[2]
            assert "END" in shown
