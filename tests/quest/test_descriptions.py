from dataclasses import replace

from gmscreen.quest.generation.generate import edited
from gmscreen.quest.generation.telling import Describer
from gmscreen.quest.scenario.changing import without
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.editing import edited as retyped
from gmscreen.rolling.editing import fields_of
from gmscreen.rolling.overrides import Edit, Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RollTree
from gmscreen.session.game_data import shipped_library
from tests.quest.test_playable import rolled, worked


def words(scenario):
    return {letter: room.say for letter, room in scenario.rooms.items()}


def described_afresh(quest, scenario, read=()):
    rolls = {at: roll for at, roll in quest.tree.rolls.items() if at.endswith("/theme")}
    roller = Roller(RollTree(quest.tree.seed, rolls), shipped_library())
    return Describer(roller).described(scenario, quest.scenario if read else Scenario(), read)


def room_with_goblins():
    for seed in range(30):
        quest = rolled(seed, "12")
        for letter, room in quest.scenario.rooms.items():
            if "Goblin" in room.say:
                monsters = (one for one in quest.scenario.of_kind("monster") if one.area == letter)
                return quest, letter, without(quest.scenario, *(one.id for one in monsters))
    raise AssertionError("no room has goblins")


def test_no_sentence_repeats_within_a_quest_and_few_descriptions_between_quests():
    seen = set()
    for seed in range(40):
        rooms = rolled(seed, "22").scenario.rooms.values()
        sentences = [one.text for room in rooms for one in room.sentences]
        assert len(set(sentences)) == len(sentences) > len(rooms)
        assert "{" not in "".join(sentences)
        seen.update(room.say for room in rooms)
    assert len(seen) > 500


def test_traps_finds_and_secret_doors_change_no_word():
    for seed in range(30):
        quest = rolled(seed, "12")
        scenario = quest.scenario
        pieces = {
            id: (piece.disguised or piece).but(loot=())
            for id, piece in scenario.pieces.items()
            if piece.disguised or piece.kind != "trap"
        }
        harmless = replace(
            scenario,
            rooms={letter: room.but(finds=(), doors=()) for letter, room in scenario.rooms.items()},
            doors={id: door for id, door in scenario.doors.items() if not door.secret},
            pieces=pieces,
        )
        assert words(described_afresh(quest, harmless)) == words(scenario)


def test_what_is_taken_out_of_a_room_leaves_its_description():
    quest, letter, emptied = room_with_goblins()
    say = edited(quest, emptied).scenario.rooms[letter].say
    assert say and "Goblin" not in say and quest.scenario.rooms[letter].say.startswith(say)


def test_monsters_are_counted_aloud_and_counted_again_when_one_is_taken_out():
    rooms = (
        (quest, letter)
        for quest in (rolled(seed, "12") for seed in range(30))
        for letter, room in quest.scenario.rooms.items()
        if "three Zombies" in room.say
    )
    quest, letter = next(rooms)
    say = quest.scenario.rooms[letter].say
    zombies = [one.id for one in quest.scenario.by_area[letter] if one.name == "Zombie"]
    for gone, left in [(1, "two Zombies"), (2, "a Zombie")]:
        later = edited(quest, without(quest.scenario, *zombies[:gone]))
        assert later.scenario.rooms[letter].say == say.replace("three Zombies", left)


def test_what_was_read_never_changes():
    quest, letter, emptied = room_with_goblins()
    read = replace(quest, play=replace(quest.play, revealed=quest.board.squares[letter]))
    say = quest.scenario.rooms[letter].say
    assert edited(read, emptied).scenario.rooms[letter].say == say
    assert described_afresh(quest, emptied, read=[letter]).rooms[letter].say == say


def test_one_sentence_can_be_rerolled_alone():
    quest, letter, _ = room_with_goblins()
    later = worked(quest, Reroll(f"quest/room/{letter}/theme/look"))
    was, now = quest.scenario.rooms[letter].sentences, later.scenario.rooms[letter].sentences
    assert was[0] != now[0] and was[1:] == now[1:]
    assert words(later.scenario) | {letter: ""} == words(quest.scenario) | {letter: ""}


def test_nothing_is_added_to_the_gms_own_words():
    quest, letter, _ = room_with_goblins()
    theme = quest.tree.rolls[f"quest/room/{letter}/theme"]
    row = retyped(theme.row, fields_of(theme.row) | {"Read aloud": "It is dark."})
    quest = worked(worked(quest, Edit(theme.address, row)), Reroll("quest/theme"))
    assert quest.scenario.rooms[letter].say == "It is dark."
