"""Playing with no console: `play`, `choices` and `choose`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.ways import WAYS, WayToPlay
from gmscreen.base.words import plain, typed
from gmscreen.cli import options
from gmscreen.maps.scene import Telling
from gmscreen.rolling.questions import GM
from gmscreen.rolling.records import Record
from gmscreen.session.choices.choice import PARTY
from gmscreen.session.choices.offering import GameSoFar, Offers, offers, progress_of, take
from gmscreen.session.decisions import Action
from gmscreen.session.files import locating
from gmscreen.session.session import Session
from gmscreen.session.topics.games import GAMES

_seat = click.option("--seat", metavar="HERO", help="Only what this hero or warrior may do.")


def _adventure(command: Callable[..., Any]) -> Callable[..., Any]:
    """The session, which of its adventures is meant, and the format."""
    for game in reversed(GAMES):
        help = f"The open {game}, whichever was played last."
        command = click.option(f"--{game}", "game", flag_value=game, help=help)(command)
    return options.session(options.formats()(command))


@click.command("play")
@_adventure
@click.option("--way", type=click.Choice(list(WAYS), case_sensitive=False), help="How to play.")
def play_command(session: str, game: str | None, form: str, way: WayToPlay | None) -> None:
    """Start play, or change the way to play, and list what can be done."""
    with locating.open_session(locating.locate(session)) as opened:
        game = game or _played_last(opened)
        told = len(progress_of(opened.state, game).story)
        action = _starting(opened, game, way)
        if action:
            opened.do(action)
        _report(opened, game, GM, form, told if action else None)


@click.command("choices")
@_adventure
@_seat
def choices_command(session: str, game: str | None, form: str, seat: str | None) -> None:
    """List what can be done now, the likeliest first."""
    with locating.open_session(locating.locate(session)) as opened:
        game = game or _played_last(opened)
        _report(opened, game, _seat_named(opened, game, seat), form)


@click.command("choose")
@_adventure
@click.argument("id")
@_seat
@click.option("--dice", metavar="N", help='What its throw showed: a count, or faces like "3 4".')
def choose_command(
    session: str, game: str | None, form: str, id: str, seat: str | None, dice: str | None
) -> None:
    """Take one of the choices by its id, and tell what happened."""
    with locating.open_session(locating.locate(session)) as opened:
        game = game or _played_last(opened)
        held = _seat_named(opened, game, seat)
        told = len(progress_of(opened.state, game).story)
        take(opened, game, typed(id), held, dice)
        _report(opened, game, held, form, told)


def _played_last(session: Session) -> str:
    latest = session.state.tips.latest
    begun = [game for game in GAMES if game in latest]
    if not begun:
        raise GmError("This session has no quest or dungeon yet.")
    return max(begun, key=latest.__getitem__)


def _starting(session: Session, game: str, way: WayToPlay | None) -> Action | None:
    """The action that has the adventure played in a way, unless it is so already."""
    quest = session.state.quest if game == "quest" else None
    is_changed = way not in (None, progress_of(session.state, game).way)
    if quest:
        from gmscreen.session.actions import playing

        if not quest.play.started:
            return partial(playing.start, way=way or "score")
        return partial(playing.change_way, way=way) if way and is_changed else None
    from gmscreen.session.actions import dungeons

    return partial(dungeons.change_way, way=way) if way and is_changed else None


def _seat_named(session: Session, game: str, name: str | None) -> str:
    """A hero's seat by id or by name, whatever the case, or else the party's or the GM's."""
    if name is None:
        return GM
    seats = progress_of(session.state, game).seats
    wanted = typed(name).casefold()
    for id, hero in (*seats.items(), (PARTY, PARTY), (GM, "GM")):
        if wanted in (id.casefold(), hero.casefold()):
            return id
    raise GmError(f"Nobody in the {game} is called {name}.{suggest(name, seats.values())}")


def _report(session: Session, game: str, seat: str, form: str, told: int | None = None) -> None:
    """What has happened since so much was `told`, or else last, and what can be done next."""
    progress = progress_of(session.state, game)
    news = progress.story[-1:] if told is None else progress.story[told:]
    offered = offers(session, game, seat)
    if form == "json":
        click.echo(options.as_json(_record(progress, news, offered)))
    else:
        click.echo("\n".join(map(plain, _lines(progress, news, offered))))


def _told(news: Sequence[Telling]) -> list[str]:
    return [words for telling in news for words in telling if words]


def _record(progress: GameSoFar, news: Sequence[Telling], offered: Offers) -> Record:
    return {
        "way": progress.way,
        "round": progress.round,
        "over": progress.over,
        "told": _told(news),
        "question": offered.question.in_full if offered.question else None,
        "choices": [{"id": one.id, "kind": one.kind, "label": one.label} for one in offered.lines],
        "figures": [figure._asdict() for figure in progress.figures],
        "moves": [],
    }


def _lines(progress: GameSoFar, news: Sequence[Telling], offered: Offers) -> list[str]:
    lines = _told(news)
    if offered.question:
        lines.append(offered.question.in_full)
    width = max((len(offer.id) for offer in offered.lines), default=0)
    lines += (f"  {offer.id:<{width}}  {offer.label}" for offer in offered.lines)
    if progress.over:
        lines.append(f"{progress.title} is over: {progress.over}.")
    elif not offered.lines:
        lines.append("There is nothing for this seat to do now.")
    return lines
