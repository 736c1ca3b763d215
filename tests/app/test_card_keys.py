"""A card keeps its key for a whole quest or dungeon, whatever is spent or gained."""

from functools import partial

from gmscreen.quest.play.events import Use
from gmscreen.quest.play.usables import usables
from gmscreen.session.actions import dungeon_fights, dungeons, fighting, party, warriors
from tests.helpers import console, meet


async def keys_of(session, tab, figure):
    """Each time in a new console, since the keys have to outlast it."""
    async with console(session) as pilot:
        await pilot.press(tab, "c", figure)
        return {answer.text: answer.key for answer in pilot.app.tab.prompt.answers}


async def test_in_a_quest(session):
    meet(session, "Orc")
    for thing in ("Potion of Healing", "Potion of Strength"):
        session.do(partial(party.add, who="wizard", thing=thing))
    before = await keys_of(session, "1", "4")
    spent = set()
    quest = session.state.quest
    cards = usables(quest, quest.play.party.hero("wizard"))
    for card in (next(card for card in cards if card.aim == "friend"), cards[-2]):
        tried = Use(user="wizard", card=card.ref, targets=("wizard",))
        session.do(partial(fighting.fight, tried=tried), insist=True)
        spent.add(card.name)
    session.do(partial(party.add, who="wizard", thing="Potion of Defense"))
    after = await keys_of(session, "1", "4")
    assert after.pop("Potion of Defense") not in before.values()
    assert after == {name: key for name, key in before.items() if name not in spent}
    assert len(after) == len(before) - 2


async def test_in_a_dungeon(session):
    session.do(partial(dungeons.new, seed=3))
    elf = session.state.warriors["elf"]
    first = next(item for item in elf.items if item.use)
    session.do(partial(warriors.add, who="elf", thing="Potion of Healing"))
    before = await keys_of(session, "2", "3")
    session.do(partial(dungeons.wound, id="elf", change=-2))
    session.do(partial(dungeon_fights.cast, by="elf", what=first, targets=["elf"]), insist=True)
    assert before == {first.name: "1", "Potion of Healing": "2"}
    assert await keys_of(session, "2", "3") == {"Potion of Healing": "2"}
