"""What the GM writes into a quest: figures' cards, finds, notes and the story."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import MAX_GOLD, counted, number
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import Ability, Equipment, Stats
from gmscreen.heroes.finds import FindReader, doubts_of, entries_in
from gmscreen.maps.chart import Square
from gmscreen.quest.generation.twist_sites import TwistSites
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import (
    monster_of,
    next_mark,
    unused_id,
    with_goal,
    with_note,
    with_pieces,
    with_room,
)
from gmscreen.quest.scenario.parts import Find, Note, Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Goal, Reward, Story, Told
from gmscreen.rolling.rows import Row
from gmscreen.session.actions.quest_drawing import drawable, drawn, new_id, part_of, remove
from gmscreen.session.actions.quests import ids_in_use
from gmscreen.session.decisions import ActionContext, Decision

_STATS = {"attack": "Attack", "defense": "Defend", "body": "Body", "mind": "Mind"}


def _as_list(names: list[str]) -> str:
    """Semicolons part the names if one of them has a comma."""
    if any("," in name for name in names):
        return "; ".join(names) + ";"
    return ", ".join(names)


def card_of(piece: Piece) -> dict[str, str]:
    """What can be typed about a piece, by label."""
    card = {"Name": piece.name}
    stats = piece.stats
    if stats:
        card["Move"] = f"{stats.movement_dice}D6" if stats.movement_dice else str(stats.move or 0)
        card.update({label: str(getattr(stats, field)) for field, label in _STATS.items()})
        card["Gear"] = _as_list([gear.name for gear in piece.gear])
        card["Spells"] = _as_list([spell.name for spell in piece.spells])
    return card


def set_card(context: ActionContext, id: str, card: Mapping[str, str]) -> Decision:
    """Change some of what `card_of` gives."""
    quest = drawable(context)
    old = part_of(quest, id)
    if not isinstance(old, Piece):
        raise GmError("That is not a piece.")
    card = {**card_of(old), **card}
    if not card["Name"]:
        raise GmError("It needs a name.")
    piece = old.but(name=card["Name"])
    if old.stats:
        spells = [_spell(name, old, context.catalog) for name in entries_in(card["Spells"])]
        piece = piece.with_stats(_stats(card)).but(spells=tuple(spells))
        gear = tuple(_gear(name, old, context.catalog) for name in entries_in(card["Gear"]))
        if gear != old.gear:
            piece = piece.but(gear=gear)
    scenario = with_pieces(quest.scenario, piece)
    story = scenario.story
    if story and story.goal and story.goal.piece == id and piece.name != old.name:
        goal = story.goal.but(name=piece.name)
        if goal.kind == "kills":
            goal = goal.of_kills(goal.kills, piece.name)
        scenario = replace(scenario, story=with_goal(story, goal))
    return drawn(context, f"Changed: {piece.name}", scenario)


def _stats(card: Mapping[str, str]) -> Stats:
    values = {
        field: number(card[label], label, int(field == "body"), MAX_STAT)
        for field, label in _STATS.items()
    }
    move = card["Move"].upper()
    field = "movement_dice" if move.endswith("D6") else "move"
    values[field] = number(move.removesuffix("D6"), "Move", 0, MAX_STAT)
    return Stats.model_validate(values)


def _spell(name: str, piece: Piece, catalog: Catalog) -> Ability:
    spell = catalog.skill_named(name, piece.kind == "monster", piece.spells)
    if spell:
        return spell
    raise GmError(f'The packs have no spell called "{name}". Put it in a note instead.')


def _gear(name: str, piece: Piece, catalog: Catalog) -> Equipment:
    gear = catalog.gear_named(name, piece.gear)
    if gear:
        return gear
    hint = suggest(name, (known.name for known in catalog.equipment.values()))
    raise GmError(f'The packs have no gear called "{name}".{hint}')


def holder_at(scenario: Scenario, square: Square) -> Piece | None:
    """The furniture or the monster on a square, which can hold finds."""
    for part in placing.parts_at(scenario, square):
        if isinstance(part, Piece) and (part.kind in ("furniture", "monster") or part.disguised):
            return part
    return None


def _finds_at(quest: Quest, square: Square) -> tuple[Find, ...]:
    holder = holder_at(quest.scenario, square)
    if holder:
        return holder.loot
    room = quest.scenario.rooms.get(quest.board.area[square])
    return room.finds if room else ()


def _as_entry(find: Find) -> str:
    """A semicolon in its name would part it in two."""
    return str(find).replace(";", ",")


def finds_text(quest: Quest, square: Square) -> str:
    """What the piece on a square holds, or else its room, as `set_finds` reads it."""
    return _as_list([_as_entry(find) for find in _finds_at(quest, square)])


def set_finds(context: ActionContext, square: Square, text: str) -> Decision:
    """Say what the piece on a square holds, or else its room."""
    quest = drawable(context)
    holder = holder_at(quest.scenario, square)
    letter = quest.board.area[square]
    if holder is None and letter == CORRIDOR:
        raise GmError("A find needs a room, a chest or a monster.")
    old = list(_finds_at(quest, square))
    taken = {*ids_in_use(quest), *(find.id for find in quest.scenario.finds)}
    reader = FindReader(context.catalog)
    finds = []
    typed = []
    for entry in entries_in(text):
        kept = next((find for find in old if _as_entry(find) == entry), None)
        if kept:
            old.remove(kept)
            finds.append(kept)
            continue
        for found in reader.read(entry):
            id = unused_id("find", taken)
            taken.add(id)
            typed.append(found)
            finds.append(Find(id=id, item=found.item, gold=found.gold))
    context.object(doubts_of(typed))
    if holder:
        scenario = with_pieces(quest.scenario, holder.but(loot=tuple(finds)))
    else:
        scenario = placing.in_use(quest.board, quest.scenario, [square])
        scenario = with_room(scenario, letter, scenario.rooms[letter].but(finds=tuple(finds)))
    place = holder.name if holder else f"Room {letter}"
    return drawn(context, f"{place} holds: {text or 'nothing'}", scenario)


def add_note(
    context: ActionContext, square: Square, text: str, when: Literal["revealed", "searched"]
) -> Decision:
    """Write a note under the next letter."""
    quest = drawable(context)
    mark = next_mark(quest.scenario.notes.values())
    note = Note(id=new_id(quest, "note"), mark=mark, text=text, squares=(square,), when=when)
    scenario = with_note(placing.in_use(quest.board, quest.scenario, [square]), note)
    return drawn(context, f"Wrote note {mark}", scenario)


def add_twist(context: ActionContext, square: Square, row: Row) -> Decision:
    """Put a twist of the table on a square, under the next letter."""
    quest = drawable(context)
    scenario = placing.in_use(quest.board, quest.scenario, [square])
    stage = TwistSites(quest.board, scenario, context.catalog)
    if not stage.suits(row, square):
        context.object("Not all that this twist speaks of is in this quest, or in reach from here.")
    note = stage.note_at(row, square)
    note = note.but(id=new_id(quest, "note"), mark=next_mark(scenario.notes.values()))
    return drawn(context, f"Placed note {note.mark}: {row.text}", with_note(scenario, note))


def add_general_note(context: ActionContext, text: str) -> Decision:
    """Write a note about the whole quest, which comes up when play starts."""
    quest = drawable(context)
    if not text:
        raise GmError("A note about the whole quest needs some text.")
    note = Note(id=new_id(quest, "note"), text=text)
    return drawn(context, "Wrote a note", with_note(quest.scenario, note))


def change_note(context: ActionContext, note: Note) -> Decision:
    """Put a note in place of the one with its id. With neither text nor place, it is removed."""
    if not note.text and not note.squares:
        return remove(context, note.id)
    scenario = with_note(drawable(context).scenario, note)
    return drawn(context, f"Changed: {placing.part_name(note)}", scenario)


def story_of(quest: Quest) -> Story:
    """The quest's story, or an empty one."""
    return quest.scenario.story or Story(title=quest.title)


def _in_own_words(story: Story, line: Told, text: str) -> Story:
    """A line that the GM wrote no longer follows the rolls, and gets no hint after it."""
    patterns = {told: pattern for told, pattern in story.patterns.items() if told != line}
    if line == "briefing":
        story = story.but(hint="")
    return story.but(patterns=patterns, **{str(line): text})


def _with_story(context: ActionContext, label: str, story: Story) -> Decision:
    return drawn(context, label, replace(drawable(context).scenario, story=story))


def set_line(context: ActionContext, line: Told, text: str) -> Decision:
    """Write the title, the briefing, or what wins the quest."""
    if line == "title" and not text:
        raise GmError("A quest needs a title.")
    story = _in_own_words(story_of(drawable(context)), line, text)
    return _with_story(context, f"Wrote the {'goal' if line == 'win' else line}", story)


def possible_goals(scenario: Scenario, square: Square) -> list[Goal]:
    """What could win the quest. Of plain monsters, only the one on a square."""
    goals = []
    for piece in scenario.pieces.values():
        about = Goal(kind="exit", name=piece.name, room=piece.area, piece=piece.id)
        is_notable = piece.boss or piece.has_own_name or square in piece.squares
        if piece.kind == "monster" and is_notable:
            goals.append(about.but(kind="archenemy"))
        elif piece.kind == "ally":
            goals.append(about.but(kind="captive"))
        elif piece.kind == "exit":
            goals.append(about)
    monsters = len(scenario.of_kind("monster"))
    if monsters:
        goals.append(Goal(kind="kills", name=counted(monsters, "monster"), kills=monsters))
    for find in scenario.finds:
        goals.append(Goal(kind="artifact", name=find.name, find=find.id))
    return goals


def set_goal(context: ActionContext, goal: Goal | None, words: str) -> Decision:
    """Say what wins the quest. With only words, the GM will say when it is won."""
    story = story_of(drawable(context))
    if goal != story.goal:
        story = story.without_ending()
    story = _in_own_words(story, "win", words).but(goal=goal)
    if goal is None:
        story = story.but(patterns={})
    return _with_story(context, f"Goal: {words or 'none'}", story)


def set_reward(context: ActionContext, text: str, each: str, shared: str) -> Decision:
    """Say what winning pays. Without words of the GM's, it is told by its gold."""
    story = story_of(drawable(context))
    gold_each = number(each or "0", "Gold each", 0, MAX_GOLD)
    gold_shared = number(shared or "0", "Gold to share", 0, MAX_GOLD)
    reward = story.reward if text == story.reward.text else Reward()
    reward = reward.but(text=text, gold_each=gold_each, gold_shared=gold_shared)
    if text in ("", _gold_words(story.reward)):
        reward = reward.but(text=_gold_words(reward))
    return _with_story(context, f"Reward: {reward.text or 'none'}", story.but(reward=reward))


def _gold_words(reward: Reward) -> str:
    sums = {"each": reward.gold_each, "to share": reward.gold_shared}
    return " and ".join(f"{gold} gold {how}" for how, gold in sums.items() if gold)


def set_wandering(context: ActionContext, name: str) -> Decision:
    """Choose the wandering monster."""
    scenario = drawable(context).scenario
    id = scenario.wandering.id if scenario.wandering else "wandering"
    monster = monster_of(context.catalog.figure(name), id, CORRIDOR, context.catalog)
    label = f"Wandering monster: {monster.name}"
    return drawn(context, label, replace(scenario, wandering=monster))
