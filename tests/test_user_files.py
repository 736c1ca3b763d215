"""Which of the user's files are read, in which encodings, and how a file is replaced."""

import os
import stat

import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.files import data_files, read_text, write_text
from gmscreen.session.game_data import GameData
from tests.catalog.packs import pack

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
PROFILE = '[[profile]]\nname = "Lurker"\nstats = {W = 3}\n'


def table(text, id="house.weather"):
    return f'[[table]]\nid = "{id}"\nname = "Weather"\nrows = [{{text = "{text}"}}]\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [("tables/{}.toml", table("Rain")), ("tables/{}.toml", PROFILE), ("packs/{}.json", pack())],
)
def test_two_files_that_define_one_id_are_both_named(write, name, text):
    paths = [write("home/" + name.format(stem), text) for stem in ("mine", "mine_old")]
    with pytest.raises(GmError) as error:
        GameData().load()
    assert f"{paths[0]} and {paths[1]} both define" in str(error.value)


def test_a_built_in_or_a_named_file_still_replaces(cli, write):
    own = write("home/tables/a.toml", table("Mine", "heroquest.perils"))
    named = write("b.toml", table("Named", "heroquest.perils"))
    assert "Mine" in cli("roll", "heroquest.perils", "--tables", own)
    assert "Named" in cli("roll", "heroquest.perils", "--tables", named)


@posix
def test_hidden_folders_are_skipped_and_links_followed_once(write, home):
    folder = home / "tables"
    write("home/tables/.stversions/a.toml", "")
    elsewhere = write("elsewhere/b.toml", "").parent
    (folder / "linked").symlink_to(elsewhere)
    (folder / "twice").symlink_to(elsewhere)
    (elsewhere / "loop").symlink_to(folder)
    assert data_files(folder, ".toml") == [folder / "linked" / "b.toml"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("words", ["Þórr", "½ × 2–5", "“Grak’s” £5", "Größe", ""])
def test_text_as_windows_saves_it(write, encoding, words):
    path = write("a.toml", table(words).replace("\n", "\r\n").encode(encoding))
    assert read_text(path) == table(words)


@pytest.mark.parametrize("words", ["½→☠", "ß◆°", "Жa"])
def test_utf_8_is_never_taken_for_something_else(write, words):
    assert read_text(write("a.toml", table(words))) == table(words)


@posix
def test_a_replaced_file_keeps_its_link_and_mode(write, tmp_path):
    target = write("private/log.md", "old")
    target.chmod(0o600)
    link = tmp_path / "link.md"
    link.symlink_to(target)

    def failing():
        yield "half"
        raise GmError("stopped")

    with pytest.raises(GmError):
        write_text(link, failing(), replace=True)
    assert target.read_text() == "old"
    write_text(link, ["new"], replace=True)
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o600)
    assert list(target.parent.iterdir()) == [target]


@posix
def test_a_link_to_a_session_is_not_written_through(write, tmp_path):
    (tmp_path / "log.md").symlink_to(write("a.gmscreen", "session"))
    with pytest.raises(GmError, match="session file"):
        write_text(tmp_path / "log.md", ["new"], replace=True)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.toml", '[[table]]\nid =\xa0"a"', "no-break space"),
        ("a.json", "{\n“skills”: []}", "curly quote"),
    ],
)
def test_a_pasted_lookalike_is_named(cli, write, name, text, cause):
    assert cause in cli("check", write(name, text), fails=True)
