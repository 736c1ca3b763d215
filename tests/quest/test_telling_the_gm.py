"""Deaths, finds and lapsed twists that the GM must hear of."""

import re
from functools import partial

import pytest

from gmscreen.base.errors import Objection
from gmscreen.quest.play.events import Attempt
from gmscreen.rolling.overrides import Pick, Reroll
from gmscreen.session.actions import campaign, playing
from tests.helpers import override, roll_quest


def in_a_room_with_a_pit(session):
    roll_quest(session, "22")
    for path, total in (("", 7), ("/peril", 2), ("/peril/trap", 1)):
        override(session, Pick(f"quest/room/M/content/1{path}", total), insist=True)
    session.do(partial(playing.reveal, letter="M"))
    traps = session.state.quest.scenario.of_kind("trap")
    return next(trap for trap in traps if trap.area == "M")


def test_a_trap_asks_only_when_it_kills(session):
    pit = in_a_room_with_a_pit(session)
    tried = Attempt(what="spring", hero="Wizard", square=pit.squares[0], trap=pit.id)
    spring = partial(playing.attempt, tried=tried)
    assert "Wizard loses 1 Body" in session.do(spring).label
    session.undo()
    wizard = session.state.quest.play.party.hero("Wizard")
    session.do(partial(playing.change_body, id=wizard.id, change=1 - wizard.body))
    with pytest.raises(Objection, match="This kills Wizard"):
        session.do(spring)
    assert "Wizard falls" in session.do(spring, insist=True).label


def test_the_chronicle_lists_each_treasure_card_that_is_a_thing_once(session):
    square = in_a_room_with_a_pit(session).squares[0]
    search = partial(playing.attempt, tried=Attempt(what="treasure", hero="Dwarf", square=square))
    for _ in range(12):
        session.do(search, insist=True)
    things = [
        item.name for item in session.state.quest.play.party.hero("Dwarf").finds if not item.spoils
    ]
    session.do(campaign.finish, insist=True)
    assert any("Potion" in name for name in things)
    assert sorted(session.state.campaign.chronicle[0].finds) == sorted(things)


def test_a_reroll_says_which_twists_lapse(session):
    lapses = 0
    for seed in range(6):
        for room in roll_quest(session, "5", seed).scenario.rooms:
            before = {note.mark for note in session.state.quest.scenario.twists}
            reroll = Reroll(f"quest/room/{room}/content")
            label = override(session, reroll, insist=True).label
            lost = before - {note.mark for note in session.state.quest.scenario.twists}
            assert set(re.findall(r"Twist (.) lapses", label)) == lost
            lapses += len(lost)
    assert lapses
