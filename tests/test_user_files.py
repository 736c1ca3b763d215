"""Which of the user's files are read, in which encodings, and how a file is replaced."""

import codecs
import os
import re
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


SIX_ROWS = [
    ("cp1250", "Złoty miecz/Żądło pająka/Księga zaklęć/Święta woda/Pierścień mocy/Łuk elfów"),
    ("cp1250", "Meč/Štít/Kůň/Dveře/Zlato/Příšera"),
    ("cp1251", "Золотой меч/Жало паука/Книга заклинаний/Святая вода/Кольцо силы/Лук эльфов"),
    ("mac_roman", "Épée brisée/Trésor caché/Potion de guérison/Clé rouillée/Bâton/Flèche dorée"),
    ("cp1252", "Épée brisée/Trésor caché/Potion de guérison/Clé rouillée/Bâton/Flèche dorée"),
    ("cp1252", "Große Tür/Böser Ork/Schlüssel/Käse/Rüstung/Straße"),
    ("cp1252", "Niño/Poción/Araña/Cofre vacío/Ladrón/Dragón"),
    ("cp1252", "Spada/Città perduta/È buio/Più oro/Caffè/Virtù"),
    ("cp1252", "Café/Sand"),
    ("cp1252", "Grak’s axe/Sand"),
    ("iso8859-2", "Złoty miecz/Żądło pająka/Księga zaklęć/Święta woda/Pierścień mocy/Łuk elfów"),
    ("cp1252", "Svärd/Sköld/Båge/Dörr/Fälla/Guld"),
    ("cp1252", "A rusty key/Two goblins/An empty chest/A trap door/A potion/The king’s ring"),
]  # fmt: skip
DEN = """<?xml version="1.0" encoding="{}"?>
<quest name="The Den" version="1.0" width="1" height="1">
  <board><object id="Stairway" left="2" top="2" rotation="downward"/></board>
  <speech>{}</speech>
</quest>"""


@pytest.mark.parametrize(("encoding", "rows"), SIX_ROWS)
def test_a_table_in_an_older_encoding_is_read_and_check_names_that(cli, write, encoding, rows):
    text = "".join(f"{number} {row}\n" for number, row in enumerate(rows.split("/"), 1))
    path = write("home/tables/loot.txt", text.encode(encoding))
    assert read_text(path) == text
    for report in (cli("check", path), cli("check")):
        named = re.search(r"Read as (\S+)\.", report)[1]
        assert codecs.lookup(named).name == codecs.lookup(encoding).name
    assert "Read as" not in cli("check", write("unicode.txt", text.encode("utf-16")))


@pytest.mark.parametrize("words", ["Épée trésor", "café", "Золотой меч"])
def test_a_stray_byte_in_utf_8_is_named_by_its_line(cli, write, words):
    path = write("a.toml", table(words).encode() + b"# caf\xe9\n")
    assert "line 5" in cli("check", path, fails=True)


@pytest.mark.parametrize(
    ("declared", "saved", "words"),
    [
        ("windows-1250", "cp1250", "Złoto i żądło below."),
        ("ISO-8859-2", "iso8859-2", "Złoto i żądło below."),
        ("ISO-8859-1", "cp1252", "“Grak’s” café"),
        ("windows-1250", "utf-8", "Złoto i żądło below."),
    ],
)
def test_xml_is_read_as_it_declares_unless_it_is_unicode(cli, write, declared, saved, words):
    path = write("den.xml", DEN.format(declared, words).encode(saved))
    assert ("Read as" in cli("import", path, "--session", "s")) == (saved != "utf-8")
    assert words in cli("export", "s", "--format", "quest")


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
