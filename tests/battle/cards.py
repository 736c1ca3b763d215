"""Fighters and cards for tests, written in the pack format."""

from math import sqrt

from gmscreen.battle.commentary import Narrator
from gmscreen.battle.controls import Controls
from gmscreen.battle.setup import Battle
from gmscreen.catalog.entries import Pack, Stats
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.lenient import stored
from gmscreen.catalog.pack_format import WrittenPack


def _read(**lists):
    return stored(WrittenPack.model_validate({"schemaVersion": 1} | lists), Pack)


def fighter(name, attack=0, defense=0, body=1, side="hero", mind=1, move=0, dice=0, **cards):
    stats = Stats(
        attack=attack, defense=defense, body=body, mind=mind, move=move, movement_dice=dice
    )
    return Fighter(name=name, side=side, stats=stats, **cards)


def card(*effects, id="Card", when="always", missing=1, **fields):
    ai = {"useWhen": when, "minMissing": missing}
    skill = {"id": id, "name": id, "effects": effects, "ai": ai, "range": 9} | fields
    return _read(skills=[skill]).skills[0]


def gear(name, slot="", **effects):
    effects = [{"type": kind, "value": value} for kind, value in effects.items()]
    piece = {"id": name, "name": name, "slot": slot, "effects": effects}
    return _read(equipment=[piece]).equipment[0]


def damage(points, **save):
    return {"type": "direct_damage_with_combat_save", "damage": points, **save}


def heal(amount):
    return {"type": "heal_body", "amount": amount}


def modifier(**fields):
    return {"type": "status_modifier", **fields}


def battle(one, two, **controls):
    teams = [tuple(team) if isinstance(team, list) else (team,) for team in (one, two)]
    return Battle(teams=tuple(teams), controls=Controls(**controls))


def told(one, two, rounds=1, fight=0, **controls):
    """The lines of one fight, unindented."""
    narrator = Narrator(battle(one, two, round_limit=rounds, **controls), seed=1)
    return [line.text.strip() for line in narrator.tell(fight).lines]


def starting(lines, words):
    return [line for line in lines if line.startswith(words)]


def pools(lines, words):
    """How many dice were rolled in each line that starts with some words."""
    rolled = [line.partition("[")[2].partition("]")[0] for line in starting(lines, words)]
    return [0 if dice == "no dice" else len(dice.split()) for dice in rolled]


def near(count, fights, chance):
    """Whether a count is within four standard errors of its chance."""
    return abs(count / fights - chance) <= 4 * sqrt(chance * (1 - chance) / fights)
