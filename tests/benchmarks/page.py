"""The players' page, fed by a console in a real terminal, with eight watchers on this computer."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection

from gmscreen.session.actions import campaign, playing, quests, room_monsters
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from gmscreen.web.address import Address
from tests.benchmarks.keys import ESCAPE, console, report_keys
from tests.benchmarks.measure import p95, report
from tests.web.stage import LOOPBACK, dungeon_with_a_fight

WATCHERS = 8
KEYS = "uU" * 20


def watch():
    address = Address.load()
    connection = HTTPConnection(LOOPBACK, address.port, timeout=20)
    connection.request("GET", f"/{address.token}/events")
    stream = connection.getresponse()
    arrival(stream)
    return stream


def arrival(stream):
    """When the next change has been read."""
    while not stream.readline().startswith(b"data: {"):
        pass
    return time.perf_counter()


def measure(what, prepare):
    with locating.open_or_create(locating.named(what), seed=21) as session:
        prepare(session)
    with console(what) as terminal, ThreadPoolExecutor(WATCHERS) as pool:
        terminal.settle(3)
        report_keys(f"undo and redo, {what}, page off", [terminal.press(key) for key in KEYS])
        terminal.send("@")
        report("from the key to the code on screen", terminal.until("watching"))
        terminal.press(ESCAPE)
        streams = [watch() for _ in range(WATCHERS)]
        terminal.settle()
        keys, delays = [], []
        for key in KEYS:
            arrivals = pool.map(arrival, streams)
            keys.append(terminal.press(key))
            delays.append(terminal.since_key(max(arrivals)))
    report_keys(f"undo and redo, {what}, page on", keys)
    report(f"to the last of {WATCHERS} watchers, 95th percentile", p95(delays), at_most=100)


def quest(session):
    session.do(partial(quests.new, size="22", stride="all"))
    session.do(partial(room_monsters.set_monsters, area="K", text="4 mummies"), insist=True)
    for letter in sorted(session.state.quest.scenario.rooms):
        if not session.state.quest.is_revealed(letter):
            session.do(partial(playing.reveal, letter=letter), insist=True)


def armoury(session):
    quest(session)
    session.do(partial(campaign.finish, how="won"), insist=True)
    session.do(partial(campaign.buy, who="Elf", what="Dagger"), insist=True)


def run():
    Settings(page_host=LOOPBACK).save()
    Address(port=0).save()
    measure("22 rooms", quest)
    measure("20 tiles", partial(dungeon_with_a_fight, tiles=20))
    measure("armoury", armoury)
