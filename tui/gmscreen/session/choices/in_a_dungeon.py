"""What can be done in a dungeon, the likeliest first."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.doorways import door_numbers
from gmscreen.dungeon.pieces import TileTrap
from gmscreen.dungeon.play import phases, picks, spoils, turn_steps
from gmscreen.dungeon.play.warriors import Spell, standing
from gmscreen.dungeon.state import Dungeon
from gmscreen.dungeon.tile_key import door_name
from gmscreen.session.actions import dungeon_fights, dungeons, warriors
from gmscreen.session.choices.choice import PARTY, Choice


def dungeon_choices(dungeon: Dungeon) -> Iterator[Choice]:
    """What is due, then any healing that the turn's end calls for, its next step, and the rest."""
    if dungeon.ending:
        return
    if dungeon.way == "reveal":
        yield from _with_fights_on_the_table(dungeon)
        return
    if dungeon.living and not dungeon.warriors:  # As format 1 left it.
        yield Choice("join", "Bring in the four warriors", warriors.muster)
    for treasure in spoils.to_hand_out(dungeon):
        take = partial(dungeon_fights.settle, tile=dungeon.won_on, id=treasure.id)
        yield Choice("loot", f"Take: {treasure}", take, thing=treasure.id, is_due=True)
    step = _STEPS[turn_steps.next_step(dungeon)]
    is_last_chance = step in (_power, _doors) and phases.against_ending(dungeon)
    first = (_healing, step) if is_last_chance else (step,)
    others = (_blows, _healing, _other_cards, _monsters, _shortcuts, _loot, _doors, _power, _ending)
    for choices in dict.fromkeys(first if spoils.is_wiped_out(dungeon) else first + others):
        yield from choices(dungeon)


def _with_fights_on_the_table(dungeon: Dungeon) -> Iterator[Choice]:
    """With Reveal only, going on says that the fight is over and its treasure taken."""
    lying = scores.unsettled(dungeon, len(dungeon.tiles))
    has_treasure = not all(isinstance(thing, TileTrap) for thing in lying)
    is_last = not dungeon.closed_doors or dungeon.objective is not None
    if is_last and (dungeon.living or has_treasure):
        label = "The fight is over" if dungeon.living else "Take the treasure"
        yield Choice("win" if dungeon.living else "loot", label, dungeon_fights.go_on)
    elif scores.is_won(dungeon) or not dungeon.closed_doors:
        yield from _ending(dungeon)
    else:
        label = "The fight is over: go on" if dungeon.living else "Go on to the next door"
        yield Choice("door", label, dungeon_fights.go_on)
    yield from _doors(dungeon)
    for door in _doors(dungeon) if dungeon.living else ():
        raw = partial(dungeons.open_door, id=door.thing)
        yield Choice("not_yet", f"{door.label}, with the fight not over", raw, thing=door.thing)
    if dungeon.living or has_treasure or (dungeon.closed_doors and not scores.is_won(dungeon)):
        yield from _ending(dungeon)
    yield from _power(dungeon)


def _shortcuts(dungeon: Dungeon) -> Iterator[Choice]:
    if dungeon.living and standing(dungeon.warriors):
        is_monsters = turn_steps.next_step(dungeon) in ("ambush", "monsters")
        label = f"Roll the {'monsters' if is_monsters else 'warriors'}' whole phase"
        yield Choice("phase", label, dungeon_fights.whole_phase)
        yield Choice("win", "We won this fight", dungeon_fights.win)


def _blows(dungeon: Dungeon) -> Iterator[Choice]:
    if foes.ambushers(dungeon) or dungeon.turn.monsters_done:
        return
    for warrior in turn_steps.yet_to_strike(dungeon):
        for monster in turn_steps.foes_of(warrior, dungeon):
            label = f"{warrior.name} attacks {foes.numbered_name(monster)}"
            strike = partial(dungeon_fights.strike, by=warrior.id, target=monster.id)
            yield Choice(
                "attack", label, strike, warrior.id, monster.id, turn=dungeon_fights.take_turn
            )


def _healing(dungeon: Dungeon) -> Iterator[Choice]:
    return _cards(dungeon, heal=True)


def _other_cards(dungeon: Dungeon) -> Iterator[Choice]:
    return _cards(dungeon, heal=False)


def _cards(dungeon: Dungeon, heal: bool) -> Iterator[Choice]:
    for warrior in dungeon.warriors.values():
        is_able = bool(warrior.left) and "asleep" not in dungeon.turn.states(warrior.id)
        for what in picks.usables(warrior):
            effect = picks.effect_of(what)
            is_spell = isinstance(what, Spell)
            needs_to_act = is_spell or effect.on_monsters
            if bool(effect.heals or effect.restores) != heal or (needs_to_act and not is_able):
                continue
            if picks.within_reach(dungeon, effect) and not picks.lacks_power(
                dungeon, warrior, what
            ):
                label = f"{warrior.name} {'casts' if is_spell else 'uses the'} {what.name}"
                cast = partial(dungeon_fights.cast, by=warrior.id, what=what)
                yield Choice("cast", label, cast, warrior.id)


def _monsters(dungeon: Dungeon) -> Iterator[Choice]:
    if standing(dungeon.warriors) and phases.monsters_are_due(dungeon):
        label = turn_steps.STEP_WORDS["ambush" if foes.ambushers(dungeon) else "monsters"]
        yield Choice("monsters", label, partial(dungeon_fights.monsters_phase, reviewed=True))


def _power(dungeon: Dungeon) -> Iterator[Choice]:
    power = partial(dungeons.power_phase, tile=foes.fight_tile(dungeon))
    yield Choice("power", turn_steps.STEP_WORDS["power"], power)


def _loot(dungeon: Dungeon) -> Iterator[Choice]:
    """The players do not know of these until they are dealt with."""
    tile = len(dungeon.tiles)
    due = spoils.to_hand_out(dungeon)
    for thing in scores.unsettled(dungeon, tile):
        settle = partial(dungeon_fights.settle, tile=tile, id=thing.id)
        if isinstance(thing, TileTrap):
            yield Choice("trap", f"Spring: {thing.name}", settle)
            yield Choice("trap", f"Avoid: {thing.name}", partial(settle, avoided=True))
        elif thing not in due:
            yield Choice("loot", f"Take: {thing}", settle)


def _doors(dungeon: Dungeon) -> Iterator[Choice]:
    numbers = door_numbers(dungeon)
    for id in dungeon.closed_doors:
        if not scores.is_locked(dungeon, id):
            label = f"Open {numbers[id]}: {door_name(dungeon.doors[id])}"
            yield Choice("door", label, partial(dungeon_fights.open_way, id=id), PARTY, id)


def _ending(dungeon: Dungeon) -> Iterator[Choice]:
    yield Choice("end", turn_steps.STEP_WORDS["end"], dungeon_fights.finish)


_STEPS: dict[turn_steps.TurnStep, Callable[[Dungeon], Iterator[Choice]]] = {
    "ambush": _monsters,
    "power": _power,
    "blow": _blows,
    "monsters": _monsters,
    "loot": _loot,
    "door": _doors,
    "end": _ending,
}
