"""A campaign of thirty played quests: opening it, and reading it."""

import random
from contextlib import suppress
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.campaign.armoury import wares
from gmscreen.session.actions import campaign, playing, quests
from gmscreen.session.actions.camp import stored_party
from gmscreen.session.files import locating
from tests.benchmarks.measure import GMSCREEN, command, report
from tests.benchmarks.terminal import Terminal
from tests.session.evening import play_some

QUESTS = 30
TRIES_A_QUEST = 450


def play_a_quest(session, rng, tries):
    session.do(partial(quests.new, stride="all"))
    session.do(playing.start)
    play_some(session, rng, tries)


def go_home(session, rng):
    heroes = [hero.id for hero in stored_party(session.state).heroes]
    spared = [hero for hero in heroes if rng.random() < 0.97]
    session.do(partial(campaign.finish, how=rng.choice(["won", "won", "lost"]), spared=spared))
    for hero in heroes:
        with suppress(GmError):
            session.do(partial(campaign.buy, who=hero, what=rng.choice(wares(session.catalog)).id))


def played(count=QUESTS, tries=TRIES_A_QUEST):
    """The path and the length of a session of so many ended quests, and one more in play."""
    rng = random.Random(count)
    with locating.open_or_create(locating.named("campaign"), seed=count) as session:
        for _ in range(count):
            play_a_quest(session, rng, tries)
            go_home(session, rng)
        play_a_quest(session, rng, tries)
        return session.path, len(session.timeline.entries)


def run():
    path, actions = played()
    what = f"{QUESTS} quests, {actions:,} actions"
    with Terminal(GMSCREEN, "--session", path) as terminal:
        report(f"{what}: start to first frame", terminal.until("Round"), at_most=1000)
        terminal.settle()
        report(f"{what}: to the Party tab", terminal.press("6"))
        terminal.settle()
        report(f"{what}: to the chronicle", terminal.press("c"))
    report(f"{what}: gmscreen party", command("party", path)[0], at_most=1000)
    for form in ("chronicle", "sheets", "html"):
        report(f"{what}: export --format {form}", command("export", path, "--format", form)[0])
