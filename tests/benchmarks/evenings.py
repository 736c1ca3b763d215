"""Sessions of a given length, made of real actions."""

import random
from contextlib import suppress
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.actions import overriding, quests
from gmscreen.session.files import locating


def next_action(rng, quest):
    if quest is None or (quest.finished and rng.random() < 0.03):
        return quests.new
    if not quest.finished:
        return quests.advance
    return partial(overriding.override, change=Reroll(rng.choice(list(quest.tree.rolls))))


def evening(actions):
    """The path of a session with this many actions: quests rolled step by step, then reworked."""
    rng = random.Random(actions)
    with locating.open_or_create(locating.named(f"evening {actions}"), seed=actions) as session:
        while len(session.timeline.entries) < actions:
            with suppress(GmError):
                session.do(next_action(rng, session.state.quest), insist=True)
        return session.path
