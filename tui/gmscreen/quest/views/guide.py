"""What a GM who has only the paper must be told: the rulings that the console would apply.

Each is given only for a quest that has a use for it.
"""

from collections.abc import Iterator
from itertools import groupby

from gmscreen.base.words import Fact, listed, sentence, tallied
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rules.effect_steps import EffectStep, Verb

_UNTIL_A_MIND_ROLL = (Verb.SLEEP, Verb.FRIGHTEN, Verb.COMMAND)


def guide(scenario: Scenario) -> list[Fact]:
    """How to run this quest, for someone who knows the game's own rules."""
    parts = (_map, _goal, _allies, _treasure, _notes, _monsters, _spells)
    return [fact for part in parts for fact in part(scenario)]


def every_piece(scenario: Scenario) -> list[Piece]:
    """Its pieces and its wandering monster."""
    pieces = list(scenario.pieces.values())
    return [*pieces, scenario.wandering] if scenario.wandering else pieces


def _map(scenario: Scenario) -> Iterator[Fact]:
    signs = {
        "notes": any(note.squares for note in scenario.notes.values()),
        "the goal": bool(scenario.goal and scenario.goal.room),
        "finds": any(map(scenario.treasure_in, scenario.rooms)),
    }
    used = listed(sign for sign, is_used in signs.items() if is_used)
    if used:
        yield "Signs", f"Those for {used} are not pieces, and take up no square."
    if any(door.secret and door.clue for door in scenario.doors.values()):
        yield "Clues", "Read one when its wall is first seen. The door still needs a search."
    if scenario.of_kind("marker"):
        yield "Marked pieces", "They do only what the notes say."


def _goal(scenario: Scenario) -> Iterator[Fact]:
    story, goal = scenario.story, scenario.goal
    if story is None:
        return
    if goal is None:
        if not story.win:
            yield "Winning", "You judge when the heroes have done what the quest asks."
        return
    if goal.kind == "kills":
        yield "Kills", "Every monster counts, wandering ones too."
    if goal.kind == "hoard" and goal.room:
        yield "The hoard", f"It is the treasure of {area_name(goal.room)}."
    if goal.kind == "archenemy" and "captur" in story.win.casefold():
        ruling = f"A hero whose blow would slay {goal.name} may take a prisoner instead."
        yield "Capture", f"{ruling} Treat the figure as slain: the goal is met either way."


def _allies(scenario: Scenario) -> Iterator[Fact]:
    allies = scenario.of_kind("ally")
    if not allies:
        return
    ruling = (
        "Monsters leave a captive alone. Once its guards are gone it joins the party: a player "
        "runs it as one more hero, with any spare figure and no share of the reward."
    )
    if any(ally.loot for ally in allies):
        ruling += " What it carries goes to the party."
    goal = scenario.goal
    for ally in allies:
        if goal and goal.piece == ally.id:
            ruling += f" If {goal.name} dies, the quest is lost."
    yield "Captive allies", ruling


def _treasure(scenario: Scenario) -> Iterator[Fact]:
    is_listed = any(map(scenario.treasure_in, scenario.rooms))
    if is_listed or any(note.is_for_a_search for note in scenario.notes.values()):
        ruling = "The first hero to search a room gets what is given for it here, and no card."
        if any(len(scenario.caches(letter)) > 1 for letter in scenario.rooms):
            ruling += " One search empties only the nearest chest or other hiding place."
        yield "Treasure", f"{ruling} All other searches draw a treasure card."
    if any(piece.trap and piece.trap.trigger == "search" for piece in scenario.of_kind("trap")):
        ruling = "Put down a plain chest. Unless disarmed, it springs on the first treasure search"
        yield "Trapped chests", f"{ruling}, which finds nothing and may be made again."


def _notes(scenario: Scenario) -> Iterator[Fact]:
    twists = [note.twist for note in scenario.twists if note.twist]
    effects = [effect for twist in twists for effect in twist.effects]
    kinds = {effect.does for effect in effects}
    is_for_a_fight = any(
        effect.does in ("attack", "defend") and effect.on in ("hero", "heroes")
        for effect in effects
    )
    is_written = any(note.text and not note.twist for note in scenario.notes.values())
    rulings = {
        "Where a note and the rest of this page differ, the note is right.": is_written,
        "Each effect happens once.": bool(effects),
        "A round is a turn for every hero, and then yours.": any(twist.after for twist in twists),
        "Monsters that appear take the nearest free squares, and act on your next turn.": (
            "summon" in kinds
        ),
        "A figure that loses a turn misses the next that it would have had.": "delay" in kinds,
        "One fight lasts until the monsters in sight, or the next to be met, are gone.": (
            is_for_a_fight
        ),
        "A locked door cannot be opened in any way before its note.": "unlock" in kinds,
    }
    needed = [ruling for ruling, is_needed in rulings.items() if is_needed]
    if needed:
        yield "Notes", " ".join(needed)


def _monsters(scenario: Scenario) -> Iterator[Fact]:
    monsters = [piece for piece in every_piece(scenario) if piece.kind == "monster"]
    if any(monster.loot for monster in monsters):
        yield "Loot", "A monster does not use what it carries. Its slayer takes it."
    if any(not monster.squares for monster in scenario.of_kind("monster")):
        yield "Reinforcements", "They have no square yet. Put each down as one comes free."
    if any(monster.stand_in for monster in monsters):
        yield "Stand-ins", "The box has too few figures. Use those named, with the monster's stats."
    unknown = [one.name for one in (*monsters, *scenario.of_kind("ally")) if one.stats is None]
    if unknown:
        yield "No stats", f"Choose some before play for {listed(dict.fromkeys(unknown))}."


def _spells(scenario: Scenario) -> Iterator[Fact]:
    spells = [spell for piece in every_piece(scenario) for spell in piece.spells]
    if any(spell.type == "spell" for spell in spells):
        yield "Spells", "A figure casts each of its spells once, in place of an attack."
    cards = [*spells, *(find.item.use for find in scenario.finds if find.item.use)]
    steps = [(card.name, step) for card in cards for step in card.steps]
    if any(step.resist or step.verb in _UNTIL_A_MIND_ROLL for _, step in steps):
        ruling = "Roll a red die for each Mind point: any 6 passes."
        yield "Mind rolls", f"{ruling} A figure under a spell may try on each of its turns."
    rulings = {}
    for name, step in steps:
        if step.verb == Verb.SUMMON:
            rulings[name] = f"Roll a red die, and put around the caster: {_summoned(step)}."
        elif step.verb == Verb.VANISH:
            rulings[name] = "Move the caster to any free square of the quest that you choose."
    yield from rulings.items()


def _summoned(step: EffectStep) -> str:
    """Such as "4 Orcs on 1-3; 5 Orcs on 4-5; 6 Orcs on 6"."""
    rows = []
    for kinds, alike in groupby(enumerate(step.figures, 1), lambda row: row[1]):
        first, *others = (face for face, _ in alike)
        faces = f"{first}-{others[-1]}" if others else first
        rows.append(f"{listed(tallied(map(sentence, kinds)))} on {faces}")
    return "; ".join(rows)
