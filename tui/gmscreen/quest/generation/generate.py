"""Rolling a quest onward, or again after an override: the rolls, then placement, then the story."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import TypeVar

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.goal_setting import led_by, settle_goal
from gmscreen.quest.generation.levers import balanced
from gmscreen.quest.generation.placement import Placer
from gmscreen.quest.generation.quest_roller import QuestRoller
from gmscreen.quest.generation.telling import (
    Describer,
    kept_true,
    reward_of,
    still_true,
    tell,
    with_clues,
    with_villain,
)
from gmscreen.quest.generation.twist_sites import with_twists_rolled
from gmscreen.quest.generation.villain import cast_villain, with_own_names, with_villain_unrivalled
from gmscreen.quest.plan.steps import PLAY, Plan, Progress, Step, Stride
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import known_doors
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.changing import is_own, seated, with_pieces, with_stand_ins, without
from gmscreen.quest.scenario.findings import within_reach
from gmscreen.quest.scenario.parts import STAIRS, Find, Note, Piece, Room
from gmscreen.quest.scenario.placing import in_use
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Story
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RolledRow, source_of, within

P = TypeVar("P", bound=Frozen)


def read_size(text: str) -> str:
    """Dice or a number for the number of rooms, in standard form."""
    dice = parse_dice(text)
    if dice.bounds[0] < 1:
        why = f", and {dice.notation} can give {dice.bounds[0]}" if dice.dice else ""
        raise GmError(f"A quest needs at least one room{why}.")
    return dice.notation


def rework(
    quest: Quest, roller: Roller, catalog: Catalog, stride: Stride | None = None
) -> tuple[Quest, str]:
    """The quest after the roller's pass, and the address of the stride's first roll."""
    rerolled = quest.tree.rolls.keys() - roller.rolls.keys()
    begun = quest.begun
    roller.withheld = begun.sequel.withheld
    rolling = QuestRoller(roller, begun.box, catalog, begun.size, quest.progress, stride)
    plan = rolling.plan
    plan.has_villain = begun.plot
    plan.lair = quest.rolled.goal.room if quest.rolled.goal else ""
    _spare_what_was_seen(quest, plan)
    rolling.run()
    plan.sequel = begun.sequel
    plan.edited = {address for address, roll in roller.rolls.items() if roll.how == "edited"}
    own_perils = (piece for piece in quest.scenario.of_kind("monster", "trap") if not piece.source)
    plan.stocked = {piece.area for piece in own_perils}
    plan.touched = {
        monster.id
        for monster in quest.rolled.of_kind("monster")
        if monster.pinned or monster != quest.scenario.pieces.get(monster.id)
    }
    progress = rolling.upcoming or Progress()

    if progress.step == Step.DONE and plan.theme:
        rolled = _whole(quest, plan, plan.theme, roller, catalog)
    else:
        rolled = _placer(quest, plan).lay_out(None)
    rolled = replace(rolled, wandering=rolled.wandering or quest.rolled.wandering)
    tree = roller.finish(lambda address: not within(address, PLAY))
    later = replace(quest, tree=tree, progress=progress, rolled=rolled, scenario=rolled)
    if quest.is_edited:
        scenario = merged(quest.board, quest.scenario, quest.rolled, rolled, rerolled)
        later = edited(later, with_own_names(scenario, quest.scenario, quest.rolled, rerolled))
    return later, rolling.first_rolled


def _spare_what_was_seen(quest: Quest, plan: Plan) -> None:
    board = quest.board
    revealed = set(filter(quest.is_revealed, board.rooms))
    doors = known_doors(quest.scenario, quest.play)
    behind_doors = {board.area[square] for door in doors for square in door.edge}
    rolled = {letter for letter, room in quest.rolled.rooms.items() if not room.added}
    plan.seen = revealed & rolled
    plan.kept = (revealed | behind_doors) & rolled
    plan.barred = revealed - rolled


def edited(quest: Quest, scenario: Scenario) -> Quest:
    """The quest with a scenario that the GM has changed, and all that follows from that."""
    reworded = {address for address, roll in quest.tree.rolls.items() if roll.how == "edited"}
    scenario = kept_true(scenario, reworded, told=quest.play.started)
    scenario = still_true(scenario, quest.revealed_rooms)
    return replace(quest, scenario=with_stand_ins(scenario, quest.begun.box))


def _placer(quest: Quest, plan: Plan) -> Placer:
    # A draft is laid afresh each time, so that the board does not depend on the strides taken.
    old = quest.rolled if quest.finished else Scenario()
    return Placer(quest.board, quest.begun.box, plan, old, quest.seen, quest.tree.seed)


def _whole(
    quest: Quest, plan: Plan, theme: RolledRow, roller: Roller, catalog: Catalog
) -> Scenario:
    """The finished board with its goal and story."""
    board = quest.board
    old = quest.rolled.story if quest.finished else None
    told = old if quest.play.started else None
    chance = Chance(quest.tree.seed, "goal")
    old_goal = old.goal if old else None
    goal = settle_goal(plan, theme, roller, board, catalog, chance, old_goal, bool(told))
    villain = None
    if quest.begun.plot:
        villain = cast_villain(plan, goal, roller, catalog, quest.rolled, bool(told))
        goal = led_by(goal, villain[0], plan)
    scenario = _placer(quest, plan).lay_out(goal)

    hidden = not within_reach(board, scenario, secret_doors=False) & board.floor[goal.room]
    story = tell(theme, goal, scenario.of_kind("monster"), plan.edited, hidden, told)
    if villain:
        story = with_villain(story.but(recap=plan.sequel.recap), goal, *villain, roller)
    reward = reward_of(theme, plan.edited, catalog)
    if old and old.reward.text == reward.text:
        reward = old.reward
    scenario = replace(scenario, story=story.but(reward=reward))
    scenario = with_villain_unrivalled(board, scenario, quest.rolled.villain if told else None)
    scenario = with_clues(board, scenario, roller)
    if quest.begun.plot:
        scenario = with_twists_rolled(quest, scenario, roller, catalog)
        scenario = balanced(quest, scenario, roller, catalog)
    if quest.begun.described:
        scenario = Describer(roller).described(scenario, quest.rolled, quest.revealed_rooms)
    return scenario


def merged(
    board: Board, edited: Scenario, was: Scenario, now: Scenario, rerolled: Collection[str]
) -> Scenario:
    """The edited scenario, with the changes that took the rolled one from `was` to `now`.

    What the `rerolled` addresses give is new, even where it has its old id.
    """

    def is_new(id: str) -> bool:
        return source_of(id) in rerolled

    # A room that the GM took into use, and that is now rolled too, gets what was rolled for it.
    newly_rolled = {letter: Room() for letter in now.rooms if letter in edited.rooms}
    scenario = Scenario(
        _merged_parts(edited.rooms, {**newly_rolled, **was.rooms}, now.rooms, is_new),
        _merged_parts(edited.doors, was.doors, now.doors, is_new),
        _merged_parts(edited.pieces, was.pieces, now.pieces, is_new),
        _merged_story(edited.story, was.story, now.story),
        edited.wandering if was.wandering == now.wandering else now.wandering,
        _merged_parts(edited.notes, was.notes, now.notes, is_new),
        edited.rock,
    )
    scenario = _with_furnished_rooms(board, scenario, edited)
    scenario = _where_they_were_put(scenario, edited, was, is_new)
    scenario = _with_own_finds(scenario, edited, is_new)
    scenario = _within_its_rooms(board, scenario, edited)
    return _untangled(board, scenario, edited)


def _merged_parts(
    edited: Mapping[str, P],
    was: Mapping[str, P],
    now: Mapping[str, P],
    is_new: Callable[[str], bool],
) -> dict[str, P]:
    parts = {}
    for id in {**edited, **now}:
        part = now.get(id)
        if not is_new(id):
            part = _merged_part(edited.get(id), was.get(id), now.get(id))
        if part is not None:
            parts[id] = part
    return parts


def _merged_part(edited: P | None, was: P | None, now: P | None) -> P | None:
    if was == now:
        return edited
    if now is None:
        return None
    if was is None:
        return edited or now
    if edited is None:
        return None
    changes = {field: value for field, value in now if value != getattr(was, field)}
    return edited.but(**changes)


def _with_furnished_rooms(board: Board, scenario: Scenario, edited: Scenario) -> Scenario:
    """With each room that the GM has put something in still in use, though it is not rolled."""
    parts: list[Note | Piece] = [*edited.notes.values(), *edited.pieces.values()]
    squares = [square for part in parts if is_own(part.id) for square in part.squares]
    for letter, room in edited.rooms.items():
        if any(is_own(find.id) for find in room.finds):
            squares += board.squares[letter]
    return in_use(board, scenario, squares)


def _where_they_were_put(
    scenario: Scenario, edited: Scenario, was: Scenario, is_new: Callable[[str], bool]
) -> Scenario:
    """With the rolled pieces that the GM moved still there, however the generator settles them."""
    for id, piece in edited.pieces.items():
        is_moved = piece.pinned and id in was.pieces and piece.squares != was.pieces[id].squares
        if is_moved and id in scenario.pieces and not is_new(id) and scenario.uses(piece.area):
            put = scenario.pieces[id].but(squares=piece.squares, area=piece.area, pinned=True)
            scenario = with_pieces(scenario, put)
    return scenario


def _with_own_finds(
    scenario: Scenario, edited: Scenario, is_new: Callable[[str], bool]
) -> Scenario:
    """With what the GM put in each room and piece, beside whatever is now rolled there."""

    def joined(now: tuple[Find, ...], before: tuple[Find, ...]) -> tuple[Find, ...]:
        return (*now, *(find for find in before if is_own(find.id) and find not in now))

    rooms = dict(scenario.rooms)
    for letter in rooms.keys() & edited.rooms.keys():
        finds = joined(rooms[letter].finds, edited.rooms[letter].finds)
        rooms[letter] = rooms[letter].but(finds=finds)
    pieces = dict(scenario.pieces)
    for id, piece in edited.pieces.items():
        if piece.loot and id in pieces and not is_new(id):
            pieces[id] = pieces[id].but(loot=joined(pieces[id].loot, piece.loot))
    return replace(scenario, rooms=rooms, pieces=pieces)


def _merged_story(edited: Story | None, was: Story | None, now: Story | None) -> Story | None:
    """A line that the GM wrote stays as written, unless that very line was rolled again."""
    story = _merged_part(edited, was, now)
    if not (story and edited and was and now):
        return story
    for line, pattern in was.patterns.items():
        if line in edited.patterns or now.patterns.get(line) != pattern:
            continue
        patterns = {told: rolled for told, rolled in story.patterns.items() if told != line}
        story = story.but(patterns=patterns, **{str(line): getattr(edited, line)})
        if line == "briefing":
            story = story.but(hint=edited.hint)
        if line == "win" and now.theme == was.theme and edited.goal != was.goal:
            story = story.but(goal=edited.goal)
    return story


def _within_its_rooms(board: Board, scenario: Scenario, before: Scenario) -> Scenario:
    """Without what the reroll has put in, or left in, a room that is not in use."""
    used = {*scenario.rooms, CORRIDOR}
    strays = [piece.id for piece in scenario.pieces.values() if piece.area not in used]
    for door in scenario.doors.values():
        areas = {board.area[square] for square in door.edge} - used
        if areas and (door.id not in before.doors or areas & before.rooms.keys()):
            strays.append(door.id)
    return without(scenario, *strays)


def _untangled(board: Board, scenario: Scenario, before: Scenario) -> Scenario:
    """With no newcomer on another piece. What stood there stays, unless the stairs need its place.

    What the GM has put down never gives way, even to the stairs.
    """

    def stayed(piece: Piece) -> bool:
        return piece.id in before.pieces and before.pieces[piece.id].squares == piece.squares

    solid = [piece for piece in scenario.pieces.values() if piece.kind not in ("block", "marker")]
    taken = newly_taken = 0
    for piece in sorted(solid, key=lambda piece: (piece.id != STAIRS, not stayed(piece))):
        has_stayed = stayed(piece)
        clash = board.mask(piece.squares) & (newly_taken if has_stayed else taken)
        if clash and not (has_stayed and piece.pinned):
            if piece.kind == "furniture":
                scenario = without(scenario, piece.id)
                continue
            piece = seated(board, scenario, piece, board.squares[piece.area])
            scenario = with_pieces(scenario, piece)
        taken |= board.mask(piece.squares)
        if not has_stayed:
            newly_taken |= board.mask(piece.squares)
    return scenario
