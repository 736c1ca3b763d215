"""The export formats, by name."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.base.errors import GmError
from gmscreen.base.files import write_text
from gmscreen.formats.json_lines import as_lines
from gmscreen.session.session import Session

if TYPE_CHECKING:
    from gmscreen.quest.play.quest import Quest

SUFFIXES = {
    "md": ".md",
    "html": ".html",
    "page": ".html",
    "jsonl": ".jsonl",
    "heroscribe": ".xml",
    "quest": ".toml",
    "chronicle": ".html",
    "sheets": ".html",
    "hero": ".json",
}
_OTHER_SPELLINGS = {".htm": ".html", ".markdown": ".md", ".ndjson": ".jsonl"}
_ENDING = re.compile(r"\.[a-z][a-z0-9]*")
"""What follows the stop in "v1.2" or "St. Ives" is no file's ending."""


def exported(session: Session, form: str, players: bool = False, hero: str = "") -> Iterable[str]:
    """A session's text in a format, in pieces. For `players` it is made from their view alone.

    `hero` says whose file or sheet is wanted.
    """
    from gmscreen.formats.evening_log import gm_log, players_log
    from gmscreen.formats.markdown import as_markdown
    from gmscreen.formats.recap import view_record
    from gmscreen.session.players import players_view

    if form in ("chronicle", "sheets"):
        return _campaign_page(session, form, players, hero)
    if form == "hero":
        return [_hero_file(session, hero)]
    if form == "jsonl" and players:
        record = view_record(players_view(session.state))
        return [json.dumps(record), "\n"]
    if form == "jsonl":
        return as_lines(session)
    if form == "heroscribe":
        return [_heroscribe_xml(session, players)]
    if form == "quest":
        return [_quest_file(session, players)]
    if form == "page":
        return _quest_page(session, players)
    blocks = players_log(session) if players else gm_log(session)
    if form == "md":
        return as_markdown(blocks)
    from gmscreen.formats.html import as_html

    return as_html(blocks)


def _heroscribe_xml(session: Session, players: bool) -> str:
    from gmscreen.formats.heroscribe.writing import quest_xml, scene_xml
    from gmscreen.session.players import players_view

    if players:
        scene = players_view(session.state).scenes.get("quest")
        if scene is None:
            raise GmError("The players have seen no quest yet.")
        return scene_xml(scene)
    return quest_xml(quest_of(session))


def _quest_file(session: Session, players: bool) -> str:
    from gmscreen.formats.quest_file.writing import quest_toml

    if players:
        raise GmError("A quest file holds every secret, so there is none for the players.")
    quest = quest_of(session)
    return quest_toml(quest.scenario, quest.begun.box.board)


def _quest_page(session: Session, players: bool) -> Iterable[str]:
    from gmscreen.formats.quest_page import quest_page

    if players:
        raise GmError("A quest's page holds every secret. For the players, use --format html.")
    return quest_page(quest_of(session))


def _campaign_page(session: Session, form: str, players: bool, hero: str) -> Iterable[str]:
    """The sheets are handed to the players, so they never hold more than the players know."""
    from gmscreen.campaign.chronicle import as_the_players_know_it
    from gmscreen.formats.campaign_pages import chronicle_page, sheets_page
    from gmscreen.formats.evening_log import PLAYERS_TITLE
    from gmscreen.quest.play.state import Play
    from gmscreen.session.actions.camp import chronicle_of, party_now, stored_party

    play = party_now(session.state, session.catalog)
    chronicle = chronicle_of(session.state)
    known = as_the_players_know_it(chronicle)
    if form == "sheets":
        state = session.state
        plays_heroquest = state.quest or stored_party(state).party.everyone
        has_only_warriors = not plays_heroquest and (state.dungeon or state.warriors)
        heroes = Play() if has_only_warriors else play
        return sheets_page(heroes, state.warriors, known, session.catalog, hero)
    if players:
        return chronicle_page(PLAYERS_TITLE, known, play)
    return chronicle_page(session.name, chronicle, play)


def _hero_file(session: Session, who: str) -> str:
    from gmscreen.formats.hero_file import hero_json
    from gmscreen.session.actions.camp import party_now

    party = party_now(session.state, session.catalog).party
    if not who:
        names = ", ".join(hero.name for hero in party.everyone)
        raise GmError(f"Say which hero, with --hero: {names}.")
    return hero_json(party.anyone(who))


def quest_of(session: Session) -> "Quest":
    """The quest that an export would hold."""
    if session.state.quest is None:
        raise GmError("This session has no quest.")
    return session.state.quest


def _refuse_a_false_ending(path: Path, form: str, players: bool) -> None:
    """Every format is text, and the players' one line of JSON Lines is also JSON."""
    ending = path.suffix.lower()
    fitting = {SUFFIXES[form], ".txt"}
    if form == "jsonl" and players:
        fitting.add(".json")
    if not _ENDING.fullmatch(ending) or _OTHER_SPELLINGS.get(ending, ending) in fitting:
        return
    message = f"This export is not a {ending} file. Name it {path.stem}{SUFFIXES[form]}."
    if ending == ".pdf" and SUFFIXES[form] == ".html":
        message += " A browser can then print it as a PDF."
    raise GmError(message)


def export_to(
    path: Path,
    session: Session,
    form: str,
    players: bool = False,
    replace: bool = False,
    hero: str = "",
) -> None:
    """Write an export. A session's own file is never a place for one."""
    if os.path.realpath(path) == os.path.realpath(session.path):
        raise GmError(
            f"{path} would be a session file. "
            f"Choose another name, such as one ending in {SUFFIXES[form]}."
        )
    _refuse_a_false_ending(path, form, players)
    write_text(path, exported(session, form, players, hero), replace)
