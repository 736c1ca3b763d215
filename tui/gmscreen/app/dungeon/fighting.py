"""Blows, spells and potions in a dungeon."""

from collections.abc import Sequence
from functools import partial

from gmscreen.app.dungeon import loot, sheets
from gmscreen.app.dungeon.dice import do_with_dice
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.prompt import Answer, key_of, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.base.errors import GmError
from gmscreen.dungeon import foes
from gmscreen.dungeon.play import profiles
from gmscreen.dungeon.play.blows import needed_by
from gmscreen.dungeon.play.effects import Effect
from gmscreen.dungeon.play.onslaught import needed_against
from gmscreen.dungeon.play.turns import power_left
from gmscreen.dungeon.play.warriors import Item, Spell, Warrior
from gmscreen.session.actions import dungeon_fights

TABLE = Answer("", "tab", "the to-hit table")


def _standing(table: TableTab, friendly: bool) -> list[FigureRow]:
    return [row for row in table.figures() if row.left and row.friendly == friendly]


async def attack(table: TableTab) -> None:
    """Ask who attacks whom. With nobody to fight, just show the to-hit numbers."""
    dungeon = dungeon_of(table.runner)
    warriors, monsters = _standing(table, True), _standing(table, False)
    attacker = ""
    if warriors and monsters:
        with table.showing(detail=sheets.hit_numbers(dungeon)):
            attacker = await table.ask_figure("Who attacks?", [*warriors, *monsters], keys=[TABLE])
    if attacker:
        await attack_by(table, attacker)
    else:
        table.runner.open(sheets.to_hit_sheet(dungeon))


async def attack_by(table: TableTab, attacker: str) -> None:
    """Ask whom a figure attacks, with the number needed beside each, and then for the dice."""
    dungeon = dungeon_of(table.runner)
    warrior = dungeon.warriors.get(attacker)
    rows = []
    for row in _standing(table, friendly=warrior is None):
        if warrior:
            needed = needed_by(warrior, dungeon.monsters[row.id].group, dungeon.turn)
        else:
            group = dungeon.monsters[attacker].group
            needed = needed_against(group, dungeon.warriors[row.id], dungeon.turn)
        rows.append(row._replace(dice=f"on {needed}+"))
    if not rows:
        raise GmError("There is nobody to attack.")
    name = warrior.name if warrior else foes.numbered_name(dungeon.monsters[attacker])
    with table.showing(rows):
        target = await table.ask_figure(f"{name} attacks whom?", rows)
    has_bow = warrior.bow if warrior else profiles.bow(dungeon.monsters[attacker].group)
    table.select_thing(target if warrior else attacker)  # Its traits are then in view.
    shoots: bool | None = False
    while shoots is not None:
        strike = partial(dungeon_fights.strike, by=attacker, target=target, shoots=shoots)
        other_weapon = Answer(not shoots, "tab", "hand to hand" if shoots else "bow")
        shoots = await do_with_dice(table, strike, other_weapon if has_bow else None)
    table.action_deselect()
    await loot.offer_if_cleared(table, dungeon)


def usables(warrior: Warrior) -> list[Spell | Item]:
    """A warrior's spells, and the things that they can use up."""
    if warrior.dead:
        return []
    return list(dict.fromkeys(warrior.usables))


async def cast(table: TableTab) -> None:
    """Ask who casts or uses something."""
    warriors = dungeon_of(table.runner).warriors
    rows = [row for row in table.figures() if row.friendly and usables(warriors[row.id])]
    if not rows:
        raise GmError("Nobody has a spell, a potion or a scroll.")
    await cast_by(table, await table.ask_figure("Who casts or uses?", rows))


async def cast_by(table: TableTab, by: str) -> None:
    """Ask what a warrior casts or uses, and on whom."""
    dungeon = dungeon_of(table.runner)
    warrior = dungeon.warriors[by]
    power = power_left(dungeon)
    answers: list[Answer[tuple[Spell | Item, Effect]]] = []
    names = dungeon.ever_held[by]
    for what in sorted(usables(warrior), key=lambda what: names.index(what.name)):
        key = key_of(what.name, names)
        if key in [answer.key for answer in answers]:  # Another thing of the same name has it.
            key = ""
        if isinstance(what, Spell):
            against = "too little Power" if what.cost > power + warrior.reserve else ""
            text = f"{what.name} ({what.cost})"
            answers.append(Answer((what, what.effect), key, text, "", against, str(what.effect)))
        elif what.use:
            answers.append(Answer((what, what.use), key, what.name, about=str(what.use)))
    title = warrior.name
    if warrior.spells:
        title += f": Power {power}, and {warrior.reserve} spare"
    what, effect = await table.ask(title, with_keys(answers))
    targets = await _ask_targets(table, what.name, effect)
    await do_with_dice(table, partial(dungeon_fights.cast, by=by, what=what, targets=targets))
    await loot.offer_if_cleared(table, dungeon)


async def _ask_targets(table: TableTab, name: str, effect: Effect) -> Sequence[str]:
    if not effect.is_applied or not effect.targets:
        return ()
    rows = [row for row in table.figures() if row.friendly != effect.on_monsters]
    if not rows:
        raise GmError("There is no monster to aim at.")
    chosen: list[str] = []
    while rows and len(chosen) < effect.targets:
        title = f"{name} on whom else?" if chosen else f"{name} on whom?"
        enough = [Answer("", "space", "no more")] if chosen else []
        id = await table.ask_figure(title, rows, keys=enough)
        if not id:
            break
        chosen.append(id)
        rows = [row for row in rows if row.id != id]
    return chosen
