"""Adding and removing an area's monsters. Those that stay keep their wounds and cards."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, plural, roll_call, tallied
from gmscreen.catalog.catalog import Catalog
from gmscreen.maps.chart import Square
from gmscreen.quest.plan.contents import MAX_FIGURES
from gmscreen.quest.plan.steps import area_address, area_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import open_corridor
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.changing import monster_of, seated, unused_id, with_pieces, without
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.roles import monsters_in
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.tree import Roll, Rolled, RollTree, parent, within
from gmscreen.session.actions.quests import changed_by_hand, current, ids_in_use
from gmscreen.session.decisions import ActionContext, Decision


def monsters_of(quest: Quest, area: str) -> list[Piece]:
    """The monsters that the scenario has in an area."""
    return monsters_in(quest.scenario, area)


def is_about_monsters(quest: Quest, roll: Roll) -> bool:
    """Whether a table roll gives an area its monsters, or could. An archenemy's is about him."""
    area = area_of(roll.address)
    given = [piece for piece in monsters_of(quest, area) if within(piece.source, roll.address)]
    if not roll.table or (given and "archenemy" in roll.row.gives):
        return False
    return bool(given) or parent(roll.address) == f"{area_address(area)}/content"


def set_monsters(context: ActionContext, area: str, text: str) -> Decision:
    """Make an area's monsters those of a typed list. The rolls that gave the old ones lock."""
    quest = current(context)
    if not quest.scenario.uses(area):
        raise GmError(f"Room {area} is not in this quest.")
    present = monsters_of(quest, area)
    names = _names_in(text, present, context.catalog)
    missing = Counter(names)
    leaving = []
    for monster in present:
        if missing[monster.name]:
            missing[monster.name] -= 1
        else:
            leaving.append(monster.id)
    if not leaving and not missing.total():
        raise GmError("Those are the monsters that it has.")

    scenario = without(quest.scenario, *leaving)
    for name in missing.elements():
        scenario = _with_another(quest, scenario, name, area, context.catalog)
    later = changed_by_hand(context, quest, scenario)
    later = replace(later, tree=_locking(quest.tree, present))
    label = f"Monsters of {area_name(area)}: {listed(tallied(names)) or 'none'}"
    return Decision("quest", label, quest.difference(later), area_address(area))


def _names_in(text: str, present: list[Piece], catalog: Catalog) -> list[str]:
    """The names in a list, which may hold those that the GM has given to monsters."""
    punctuated, rest = _punctuated_names(text, present)
    given = {}
    for piece in present:
        given[plural(piece.name).casefold()] = piece.name
        given[piece.name.casefold()] = piece.name

    def is_known(name: str) -> bool:
        return name.casefold() in given or catalog.find_figure(name) is not None

    def spelled(name: str) -> str:
        return given.get(name.casefold()) or catalog.figure(name).name

    return [*punctuated, *map(spelled, roll_call(rest, MAX_FIGURES, is_known))]


def _punctuated_names(text: str, present: list[Piece]) -> tuple[list[str], str]:
    """The names in a list that look like lists themselves, and the list without them."""
    names = []
    for piece in present:
        if not re.search("[,;+]", piece.name):
            continue
        item = rf"(?i)(^|[,;+]) *{re.escape(piece.name)} *(?=$|[,;+])"
        text, found = re.subn(item, "", text, count=1)
        if found:
            names.append(piece.name)
    return names, text


def _with_another(
    quest: Quest, scenario: Scenario, name: str, area: str, catalog: Catalog
) -> Scenario:
    id = unused_id(name, {*ids_in_use(quest), *scenario.pieces})
    namesakes = [monster for monster in monsters_of(quest, area) if monster.name == name]
    if namesakes:
        monster = namesakes[0].but(id=id, source="", loot=(), pinned=False)
    else:
        monster = monster_of(catalog.figure(name), id, area, catalog)
    board = quest.board
    floor: Collection[Square] = board.squares[area]
    if area == CORRIDOR:
        floor = board.unmask(open_corridor(board, scenario))
    unseen = [square for square in floor if square not in quest.play.revealed]
    return with_pieces(scenario, seated(board, scenario, monster, unseen or floor))


def _locking(tree: RollTree, monsters: list[Piece]) -> RollTree:
    sources = dict.fromkeys(monster.source for monster in monsters if monster.source)
    rolls = (roll for source in sources for roll in tree.branch(source))
    return tree.after(Rolled(rolls=tuple(roll.but(locked=True) for roll in rolls)))
