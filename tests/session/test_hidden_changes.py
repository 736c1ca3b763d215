"""What the GM changes in mid-play without being warned changes no byte meant for the players."""

import random
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats.exporting import SUFFIXES, exported
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.actions import arcs, campaign, dungeon_fights, dungeons, overriding
from gmscreen.session.projector import Projector
from tests.campaign.campaigning import play_out, roll_part
from tests.session.antics import in_dungeon, in_editor
from tests.session.evening import play_some
from tests.web.stage import dungeon_with_a_fight


def for_players(session, cli):
    shown = {"page": repr(Projector().page(session))}
    for form in SUFFIXES:
        with suppress(GmError):
            shown[f"export {form}"] = "".join(exported(session, form, players=True))
    for command in ("show", "arc") if session.state.campaign else ("show",):
        for form in ("text", "json"):
            shown[f"{command} {form}"] = cli(command, "evening", "--players", "--format", form)
    return shown


def a_reroll(rng, game):
    return partial(overriding.override, change=Reroll(rng.choice(sorted(game.tree.rolls))))


def assert_unseen(session, cli, change, finish, tries):
    """Neither at once, nor in what is told when the adventure is over."""
    before = for_players(session, cli)
    session.do(finish, insist=True)
    at_the_end = for_players(session, cli)
    session.undo()
    made = []
    for _ in range(tries):
        with suppress(GmError):
            made.append(session.do(change()).label)
    assert made
    assert for_players(session, cli) == before, made
    session.do(finish, insist=True)
    assert for_players(session, cli) == at_the_end, made


@pytest.mark.parametrize("seed", range(3))
def test_in_a_quest_of_an_arc(session, cli, seed):
    rng = random.Random(seed)
    session.do(partial(arcs.begin, length=4))
    roll_part(session, seed=seed)
    play_out(session)
    roll_part(session, "12", seed)
    play_some(session, rng, 20)

    def change():
        return rng.choice([*in_editor(rng, session), *[a_reroll(rng, session.state.quest)] * 9])

    assert_unseen(session, cli, change, partial(campaign.finish, how="abandoned"), 40)


@pytest.mark.parametrize("seed", range(3))
def test_in_a_dungeon(session, cli, seed):
    rng = random.Random(seed)
    dungeon_with_a_fight(session, seed=3, tiles=8)
    for _ in range(20):
        with suppress(GmError):
            session.do(rng.choice(in_dungeon(rng, session)))
    if session.state.dungeon.ending or not session.state.dungeon.tiles:
        session.do(partial(dungeons.new, seed=seed, explored=True))

    def change():
        return a_reroll(rng, session.state.dungeon)

    assert_unseen(session, cli, change, dungeon_fights.finish, 200)
