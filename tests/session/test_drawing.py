"""Drawing on a quest: each edit, the list of what looks wrong, and edits through rerolls."""

import random
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.heroes.items import Item
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.play.winning import goal_unmet
from gmscreen.quest.scenario.changing import goal_words, is_own, with_room
from gmscreen.quest.scenario.findings import findings
from gmscreen.quest.scenario.parts import CHEST, STAIRS, Find
from gmscreen.quest.scenario.placing import FACINGS, parts_at
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.tree import within
from gmscreen.session.actions import playing, quest_drawing, quest_writing, quests
from tests.helpers import override, reopened, roll_quest
from tests.quest.drawn import DOOR, two_rooms


class Pen:
    """Does edits, and checks that each is one step that undo takes back whole."""

    def __init__(self, session):
        self.session = session

    def __call__(self, action, insist=False, **arguments):
        before = self.session.state.quest
        self.session.do(partial(action, **arguments), insist)
        after = self.session.state.quest
        self.session.undo()
        assert self.session.state.quest == before
        self.session.redo()
        assert self.session.state.quest == after

    @property
    def scenario(self):
        return self.session.state.quest.scenario

    @property
    def wrong(self):
        return [finding.text for finding in findings(self.session.state.quest)]

    def at(self, square):
        return parts_at(self.scenario, square)[0]

    def choose_goal(self, kind, square=(0, 0)):
        goals = quest_writing.possible_goals(self.scenario, square)
        goal = next(goal for goal in goals if goal.kind == kind)
        self(quest_writing.set_goal, goal=goal, words=goal_words(goal))


@pytest.fixture
def pen(session):
    session.do(partial(quests.from_scenario, scenario=two_rooms(session.catalog)))
    return Pen(session)


def test_the_list_follows_a_blank_board_until_it_can_be_played(session):
    session.do(quest_drawing.blank)
    pen = Pen(session)
    kinds = [finding.kind for finding in findings(session.state.quest)]
    assert kinds == ["start", "goal", "wandering"]
    pen(quest_drawing.add_stairs, square=(1, 1))
    pen(quest_drawing.add_figure, square=(6, 2), name="Orc")
    pen(quest_writing.set_wandering, name="Goblin")
    pen.choose_goal("kills")
    assert pen.wrong == ["Room B cannot be reached."]
    pen(quest_drawing.add_door, square=(1, 2), way="east", secret=True)
    assert pen.scenario.doors[DOOR.id].secret
    assert pen.wrong == []


@pytest.mark.parametrize(
    ("action", "arguments", "finding"),
    [
        (quest_drawing.add_block, {"square": (5, 2)}, "Blocked square blocks a door."),
        (quest_drawing.flip_rock, {"square": (5, 2)}, "A door leads into rock."),
        (quest_drawing.flip_rock, {"square": (7, 1)}, "Orc stands in rock."),
        (
            quest_drawing.add_figure,
            {"square": (7, 1), "name": "Mummy"},
            "Mummy and Orc share a square.",
        ),
        (quest_drawing.add_figure, {"square": (0, 0), "name": "Mummy"}, "Mummy cannot be reached."),
        (quest_drawing.flip_room, {"square": (12, 9)}, "Room K cannot be reached."),
        (quest_drawing.remove, {"id": STAIRS}, "The heroes have nowhere to start."),
        (
            quest_writing.add_note,
            {"square": (5, 1), "text": "", "when": "searched"},
            "Note A has no text.",
        ),
    ],
)
def test_a_mistake_is_listed_and_not_forbidden(pen, action, arguments, finding):
    assert finding not in pen.wrong
    pen(action, **arguments)
    assert finding in pen.wrong


def test_figures_are_counted_by_the_room_and_furniture_by_the_quest(pen):
    for square in ((3, 3), (5, 3)):
        pen(quest_drawing.add_figure, square=square, name="Gargoyle")
        pen(quest_drawing.add_furniture, square=(square[0], 1), name="Throne")
    assert [text for text in pen.wrong if "box" in text] == [
        "The quest has 2 Thrones; the box has 1."
    ]
    pen(quest_drawing.add_figure, square=(6, 3), name="Gargoyle")
    assert "Room B has 2 Gargoyles; the box has 1." in pen.wrong


def test_furniture_stays_inside_its_walls_as_it_turns_and_moves(pen):
    pen(quest_drawing.add_furniture, square=(15, 11), name="Table")
    id = pen.at((15, 11)).id
    assert min(pen.scenario.pieces[id].squares) == (13, 10)
    pen(quest_drawing.turn, id=id, square=(15, 11))
    table = pen.scenario.pieces[id]
    assert (min(table.squares), max(table.squares), table.facing) == ((14, 9), (15, 11), "west")
    pen(quest_drawing.move, id=id, square=(1, 4))
    table = pen.scenario.pieces[id]
    assert (table.area, max(table.squares)) == ("D", (2, 6))


def test_a_dropped_room_takes_its_doors_pieces_notes_and_goal_along(pen):
    pen(quest_writing.add_note, square=(5, 1), text="Damp.", when="revealed")
    pen(quest_drawing.flip_room, square=(5, 1))
    scenario = pen.scenario
    assert (list(scenario.rooms), list(scenario.pieces)) == (["A"], [STAIRS])
    assert (scenario.doors, scenario.notes, scenario.goal) == ({}, {}, None)


def test_an_entry_door_replaces_the_stairs_and_an_exit_can_be_the_goal(pen):
    pen(quest_drawing.add_entry, square=(3, 0), way="north")
    pen(quest_drawing.add_exit, square=(6, 3), way="east")
    pen.choose_goal("exit")
    (start,) = pen.scenario.of_kind("stairs")
    assert (start.squares, start.facing) == (((3, 0),), "north")
    assert pen.scenario.goal.piece == pen.at((8, 3)).id


def test_a_monsters_card_and_the_goal_that_names_it(pen):
    pen.choose_goal("archenemy", (7, 1))
    card = {"Name": "Grak", "Body": "4", "Move": "2d6", "Spells": "fear"}
    pen(quest_writing.set_card, id="Orc", card=card)
    grak = pen.at((7, 1))
    assert (grak.figure, grak.stats.body, grak.stats.movement_dice) == ("Orc", 4, 2)
    assert [spell.name for spell in grak.spells] == ["Fear"]
    assert pen.scenario.story.win == "Slay Grak."
    for bad in ({"Body": "0"}, {"Attack": "x"}, {"Name": ""}, {"Spells": "Juggling"}):
        with pytest.raises(GmError):
            pen(quest_writing.set_card, id="Orc", card=bad)
    pen(quest_drawing.remove, id="Orc")
    assert "There is no goal." in pen.wrong


def test_a_reward_without_words_follows_its_gold(pen):
    pen(quest_writing.set_reward, text="10 gold each", each="25", shared="")
    assert pen.scenario.story.reward.text == "25 gold each"
    pen(quest_writing.set_reward, text="A farm", each="5", shared="")
    reward = pen.scenario.story.reward
    assert (reward.text, reward.gold_each) == ("A farm", 5)


def test_a_find_may_be_worth_thousands(pen):
    pen(quest_writing.set_finds, square=(4, 1), text="1,000 gold, Crown (2,500 gold),100 gold")
    finds = [(find.name, find.gold) for find in pen.scenario.rooms["A"].finds]
    assert finds == [("1000 gold", 1000), ("Crown", 2500), ("100 gold", 100)]


def test_a_find_with_a_semicolon_in_its_name_stays_whole(session):
    scenario = two_rooms(session.catalog)
    map_ = Find(id="map", item=Item(name="A map; torn"))
    scenario = with_room(scenario, "A", scenario.rooms["A"].but(finds=(map_,)))
    session.do(partial(quests.from_scenario, scenario=scenario))
    text = quest_writing.finds_text(session.state.quest, (4, 1))
    session.do(partial(quest_writing.set_finds, square=(4, 1), text=f"{text} 5 gold"))
    finds = session.state.quest.scenario.rooms["A"].finds
    assert [find.name for find in finds] == ["A map; torn", "5 gold"]


def test_a_chest_gives_what_was_put_in_it(pen, session):
    pen(quest_drawing.add_furniture, square=(4, 1), name=CHEST)
    pen(quest_writing.set_finds, square=(4, 1), text="50 gold, Ruby (200 gold), potion of healing")
    held = quest_writing.finds_text(session.state.quest, (4, 1))
    assert held == "50 gold, Ruby (200 gold), Potion of Healing"
    assert pen.scenario.rooms["A"].finds == ()
    pen(
        quest_writing.set_goal,
        goal=quest_writing.possible_goals(pen.scenario, (0, 0))[-2],
        words="The gem!",
    )
    session.do(playing.start)
    assert goal_unmet(session.state.quest)
    search = Attempt(what="treasure", hero="Elf", square=(3, 3))
    session.do(partial(playing.attempt, tried=search))
    assert len(session.state.quest.play.taken) == 3
    assert not goal_unmet(session.state.quest)


def test_in_play_only_what_the_players_have_seen_asks_first(pen, session):
    session.do(playing.start)
    seen = scene_of(session.state.quest)
    pen(quest_drawing.add_figure, square=(8, 3), name="Mummy")
    pen(quest_drawing.add_trap, square=(3, 3), name="Pit")
    pen(quest_drawing.add_door, square=(3, 3), way="south", secret=True)
    pen(quest_writing.add_note, square=(3, 1), text="Damp.", when="searched")
    assert scene_of(session.state.quest) == seen
    for action, arguments in [
        (quest_drawing.add_figure, {"square": (4, 1), "name": "Orc"}),
        (quest_drawing.move_door, {"id": DOOR.id, "square": (4, 3), "way": "east"}),
        (quest_writing.set_line, {"line": "title", "text": "Another"}),
    ]:
        with pytest.raises(Objection, match="players have seen"):
            pen(action, **arguments)
        pen(action, insist=True, **arguments)


def test_an_open_door_stays_open_where_it_is_moved(pen, session):
    session.do(playing.start)
    session.do(partial(playing.go_through, id=DOOR.id))
    pen(quest_drawing.move_door, insist=True, id=DOOR.id, square=(3, 3), way="east")
    assert pen.at((4, 3)).id in session.state.quest.play.opened


def random_edit(quest, rng):
    square = rng.choice(sorted(quest.board.area))
    scenario = quest.scenario
    id = rng.choice([*scenario.pieces, *scenario.doors, *scenario.notes, "gone"])
    way = rng.choice(FACINGS)
    goal = rng.choice([None, *quest_writing.possible_goals(scenario, square)])
    edits = [
        partial(quest_drawing.add_figure, square=square, name=rng.choice(["Orc", "Elf"])),
        partial(quest_drawing.add_furniture, square=square, name=rng.choice(["Tomb", CHEST])),
        partial(quest_drawing.add_trap, square=square, name=rng.choice(["pit", "chest"])),
        partial(quest_drawing.add_door, square=square, way=way, secret=rng.random() < 0.3),
        partial(
            rng.choice([quest_drawing.add_entry, quest_drawing.add_exit]), square=square, way=way
        ),
        partial(rng.choice([quest_drawing.add_stairs, quest_drawing.add_block]), square=square),
        partial(rng.choice([quest_drawing.flip_room, quest_drawing.flip_rock]), square=square),
        partial(rng.choice([quest_drawing.remove, quest_drawing.flip_secret]), id=id),
        partial(rng.choice([quest_drawing.move, quest_drawing.turn]), id=id, square=square),
        partial(quest_drawing.move_door, id=id, square=square, way=way),
        partial(quest_writing.set_card, id=id, card={"Name": "Grak", "Body": "1"}),
        partial(quest_writing.set_finds, square=square, text="5 gold, Key"),
        partial(quest_writing.add_note, square=square, text="Damp.", when="revealed"),
        partial(quest_writing.set_goal, goal=goal, words=goal_words(goal)),
    ]
    return rng.choice(edits)


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_leave_a_quest_that_plays_replays_and_exports(seed, session, cli):
    rng = random.Random(seed)
    roll_quest(session, "6", seed)
    for step in range(90):
        quest = session.state.quest
        actions = [random_edit(quest, rng)]
        if step > 30:
            door = rng.choice([*quest.scenario.doors, "gone"])
            actions += [playing.start, partial(playing.go_through, id=door)]
        if step % 10 == 0:
            with suppress(GmError):
                override(session, Reroll(address=rng.choice(sorted(quest.tree.rolls))), True)
        for action in actions:
            with suppress(GmError):
                session.do(action, insist=True)
        findings(session.state.quest)
    assert len(session.timeline.entries) > 50
    assert reopened(session) == session.state
    for form in ("html", "md", "heroscribe", "quest"):
        assert cli("export", session.path, "--format", form)


def own_work(scenario, rolled_id):
    """What `test_edits_outlive_rerolls` drew and wrote."""
    pieces = [piece for piece in scenario.pieces.values() if is_own(piece.id)]
    moved = scenario.pieces[rolled_id]
    story = scenario.story
    return (
        [(piece.name, piece.squares) for piece in pieces],
        (moved.name, moved.squares, moved.area),
        sorted(find.id for find in scenario.finds if is_own(find.id)),
        [note for note in scenario.notes.values() if is_own(note.id)],
        (story.title, story.opening, story.win, story.goal),
    )


@pytest.mark.parametrize("seed", range(8))
def test_edits_outlive_rerolls(seed, session):
    quest = roll_quest(session, "8", seed)
    pen = Pen(session)
    monster = next(piece for piece in quest.scenario.of_kind("monster") if piece.area != ".")
    free = [
        square
        for letter in quest.scenario.rooms
        for square in sorted(quest.board.squares[letter])
        if not parts_at(quest.scenario, square)
    ]
    here, there, *elsewhere = random.Random(seed).sample(free, 6)
    pen(quest_drawing.add_trap, square=here, name="Pit")
    pen(quest_drawing.add_furniture, square=here, name=CHEST)
    pen(quest_drawing.move, id=monster.id, square=there)
    pen(quest_writing.set_card, id=monster.id, card={"Name": "Grak"})
    for square in elsewhere:
        old = quest_writing.finds_text(session.state.quest, square)
        pen(quest_writing.set_finds, square=square, text=f"{old}{'' if ';' in old else ','} Key")
    pen(quest_writing.add_note, square=here, text="Damp.", when="revealed")
    pen(quest_writing.set_line, line="title", text="Mine")
    pen(quest_writing.set_line, line="briefing", text="Beware the {foes}.")
    pen(quest_writing.set_goal, goal=None, words="Survive.")
    work = own_work(pen.scenario, monster.id)
    assert work[-1] == ("Mine", "Beware the {foes}.", "Survive.", None)
    rerolled = 0
    for address in quest.tree.rolls:
        if within(address, "quest/room") and not within(monster.source, address):
            with suppress(GmError):
                override(session, Reroll(address=address), insist=True)
                assert own_work(pen.scenario, monster.id) == work, address
                session.undo()
                rerolled += 1
    assert rerolled > 10


def test_a_room_that_is_no_longer_rolled_stays_for_what_the_gm_put_there(session):
    quest = roll_quest(session, "8", seed=1)
    for letter in quest.scenario.rooms:
        session.do(
            partial(quest_drawing.add_marker, square=min(quest.board.squares[letter]), name="X")
        )
    override(session, Reroll(address="quest/rooms"), insist=True)
    later = session.state.quest
    assert quest.scenario.rooms.keys() - later.rolled.rooms.keys()
    assert {marker.area for marker in later.scenario.of_kind("marker")} == set(quest.scenario.rooms)
    assert later.scenario.rooms.keys() >= quest.scenario.rooms.keys()
