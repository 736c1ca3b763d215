"""Sessions that the released versions left in mid-fight open whole, and play on."""

import json
import shutil
from pathlib import Path

import pytest

from gmscreen.dungeon import scores
from gmscreen.dungeon.play.warriors import standing
from gmscreen.session.choices.offering import offers, progress_of, take
from gmscreen.session.files import locating
from tests.fixtures.record import FIXTURES, SEAL, checksums
from tests.session.first_choices import MOST_CHOICES
from tests.session.test_choices import choose, labels

FOLDER = FIXTURES / "mid-fight"
each_fight = pytest.mark.parametrize("name", ["quest-1", "quest-2", "dungeon-1", "dungeon-2"])


def opened(name):
    return locating.open_session(Path(shutil.copy(FOLDER / f"{name}.gmscreen", "old.gmscreen")))


def sheet(body, gold, things):
    return {"body": body, "gold": gold, "things": sorted(thing.name for thing in things)}


def quest_values(quest):
    play = quest.play
    met = [one for one in quest.scenario.of_kind("monster") if one.squares[0] in play.revealed]
    return {
        "heroes": {one.name: sheet(play.body(one), one.gold, one.inventory) for one in play.heroes},
        "monsters": [[one.name, play.body(one)] for one in (*met, *play.arrivals)],
    }


def dungeon_values(dungeon):
    warriors = dungeon.warriors.values()
    return {
        "heroes": {one.name: sheet(one.left, one.gold, one.items) for one in warriors},
        "monsters": [[one.id, one.left] for one in dungeon.monsters.values()],
        "gold": scores.gold(dungeon),
    }


def test_they_have_not_changed():
    assert checksums(FOLDER) == (FOLDER / SEAL).read_text(encoding="utf-8")


@each_fight
def test_everyone_has_the_body_and_the_things_that_the_release_gave_them(name):
    with opened(name) as session:
        quest, dungeon = session.state.quest, session.state.dungeon
    now = quest_values(quest) if quest else dungeon_values(dungeon)
    assert now == json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@each_fight
def test_first_choices_end_it(name):
    game = name.partition("-")[0]
    with opened(name) as session:
        for _ in range(MOST_CHOICES):
            lines = offers(session, game).lines
            if not lines:
                break
            take(session, game, lines[0].id)
        assert progress_of(session.state, game).over in ("won", "lost")


@pytest.mark.parametrize(
    ("name", "hero", "spell"),
    [("quest-1", "Wizard", "Water of Healing"), ("quest-2", "Elf", "Heal Body")],
)
def test_a_rescue_and_a_wandering_monsters_blow_are_due(name, hero, spell):
    with opened(name) as session:
        assert offers(session, "quest").question.text == f"What saves {hero}?"
        assert labels(session)[:3] == [spell, "Potion of Healing", "Nothing: they die"]
        due = [one for one in progress_of(session.state, "quest").choices() if one.is_due]
        assert [one.kind for one in due] == ["rescue", "attack"]
        assert due[1].thing == session.state.quest.play.arrivals[-1].id


def test_the_round_goes_on_with_its_ticks_and_its_sleeper():
    with opened("quest-2") as session:
        choose(session, "Heal Body")
        assert offers(session, "quest").question.text.endswith("attacks whom?")  # The first blow.
        offered = labels(session)
        assert "Orc 1 tries to wake" in offered
        assert not any(label.startswith(("Barbarian ", "Gargoyle ")) for label in offered)
        choose(session, "End the round")
        assert {"Barbarian passes", "Dwarf passes"} <= set(labels(session))


def test_a_dungeon_from_before_there_were_warriors_brings_them_to_its_fight():
    with opened("dungeon-1") as session:
        take(session, "dungeon", offers(session, "dungeon").lines[0].id)
        assert len(session.state.warriors) == 4
        assert "Barbarian attacks Minotaur 2" in labels(session, game="dungeon")


def test_a_dungeons_turn_goes_on_without_those_who_have_struck_or_are_down():
    with opened("dungeon-2") as session:
        assert labels(session, game="dungeon")[0] == "Roll the ambush"
        choose(session, "Roll the ambush", game="dungeon")
        choose(session, "Accept", game="dungeon")
        assert [one.id for one in standing(session.state.warriors)] == ["barbarian", "dwarf"]
        blows = [one.label for one in offers(session, "dungeon").lines if one.kind == "attack"]
        assert {label.split()[0] for label in blows} == {"Dwarf"}
        shown = session.state.dungeon.turn.shown("barbarian")
        assert ("afraid", "Minotaur") in [(one.state, one.against) for one in shown]
