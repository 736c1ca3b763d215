"""Ranking every purchase for a party that can afford them all."""

import time
from functools import partial

from gmscreen.campaign import advising  # noqa: F401 - the kernel is loaded before the clock starts
from gmscreen.session.actions import advice, party
from gmscreen.session.files import locating
from tests.benchmarks.measure import report, timed


def run():
    with locating.open_or_create(locating.named("shopping")) as session:
        session.do(partial(party.add, who="party", gold=1000))
        began = time.process_time()
        report("ranking all purchases", timed(advice.advice, session.context()), at_most=3000)
        report("its processor time, on all threads", 1000 * (time.process_time() - began))
