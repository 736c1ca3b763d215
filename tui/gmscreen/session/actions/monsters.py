"""Adding, removing and swapping a quest's monsters. Those that stay keep their ids, and so their wounds and cards."""

import re
from collections import Counter
from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, tallied
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.steps import CORRIDORS, room_address
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.scenario import Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.rolling.editing import given_name
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.tables import Row
from gmscreen.rolling.tree import Roll, parent, within
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.actions.quests import current, overridden


def monsters_from(quest: Quest, address: str) -> list[str]:
    """The names of the monsters that the rolls at and below an address give."""
    return [
        piece.name for piece in quest.scenario.of_kind("monster") if within(piece.source, address)
    ]


def given_by(quest: Quest, address: str) -> list[Piece]:
    """The monsters that one roll's own row gives."""
    return [piece for piece in quest.scenario.of_kind("monster") if piece.source == address]


def holders(quest: Quest, area: str) -> list[Roll]:
    """The rolls of an area that can give monsters."""
    above = f"{CORRIDORS}/monsters" if area == CORRIDOR else f"{room_address(area)}/content"
    return [roll for address, roll in quest.tree.rolls.items() if parent(address) == above]


def monsters_in(text: str, quest: Quest, catalog: Catalog) -> list[str]:
    """The names in a typed list of monsters, which may hold archenemies that the GM has named."""
    named = []
    for roll in quest.tree.rolls.values():
        name = given_name(roll.row)
        if name and "archenemy" in roll.row.gives:
            item = rf"(?i)(^|[,;+]) *{re.escape(name)} *(?=$|[,;+])"
            text, found = re.subn(item, "", text, count=1)
            if found:
                named.append(name)
    return named + [figure.name for figure in catalog.muster(text)]


def with_monsters(quest: Quest, roll: Roll, names: Sequence[str]) -> Row:
    """A roll's row giving these monsters instead of its own. All else stays, unless it was a lost archenemy's."""
    own, wanted = given_by(quest, roll.address), Counter(names)
    gives = {kind: phrases for kind, phrases in roll.row.gives.items() if kind != "monster"}
    calls, bosses = roll.row.roll, Counter(piece.name for piece in own if piece.boss)
    if bosses <= wanted:
        wanted -= bosses
    else:
        gives, calls = {}, ()
    if own and not bosses:
        rest = roll.text.rpartition(" + ")[0] if roll.how == "edited" else "As rolled below"
    else:
        rest = listed(bosses) or roll.text
    parts = [rest if calls or gives else "", listed(tallied(wanted.elements()))]
    if wanted:
        gives["monster"] = tuple(f"{count} {name}" for name, count in wanted.items())
    return Row(text=" + ".join(filter(None, parts)) or "Nothing", gives=gives, roll=calls)


def set_monsters(context: ActionContext, area: str, text: str) -> Decision:
    """Make an area's rolled monsters those of a typed list, editing as few of its rolls as will do."""
    quest = current(context)
    wanted = Counter(names := monsters_in(text, quest, context.catalog))
    if not (tops := holders(quest, area)):
        raise GmError(f"Nothing has been rolled for the contents of {area_name(area)}.")
    rolls = {roll.address: roll for top in tops for roll in quest.tree.branch(top.address)}
    given = {address: given_by(quest, address) for address in rolls}
    before = {address: Counter(piece.name for piece in pieces) for address, pieces in given.items()}
    plan: dict[str, Counter[str]] = {}
    for address in sorted(
        rolls, key=lambda address: not any(piece.boss for piece in given[address])
    ):
        plan[address] = wanted & before[address]
        wanted -= plan[address]
    hosts = [address for address in rolls if given[address]] + [top.address for top in tops]
    plan[min(hosts, key=lambda at: (plan[at] == before[at], bool(rolls[at].row.roll)))] += wanted
    changed = [at for at in rolls if plan[at] != before[at]]
    if not changed:
        raise GmError("Those are the monsters that it has.")
    later = overridden(
        context,
        [Edit(at, with_monsters(quest, rolls[at], list(plan[at].elements()))) for at in changed],
    )
    label = f"Monsters of {area_name(area)}: {listed(tallied(names)) or 'none'}"
    return Decision("quest", label, quest.difference(later), changed[0], overrides=changed[0])
