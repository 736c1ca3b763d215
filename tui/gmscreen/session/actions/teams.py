"""Building the teams.

A card is known by its team and its place, and an action's focus is "team/place".
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from gmscreen.base.errors import GmError
from gmscreen.base.files import read_json, write_text
from gmscreen.base.words import listed, tallied
from gmscreen.battle import configuration
from gmscreen.battle.dials import Dial
from gmscreen.battle.setup import Battle, check_team, default_battle
from gmscreen.catalog import mustering
from gmscreen.catalog.card_words import cautions, pack_words
from gmscreen.catalog.catalog import Catalog, Key, entries_of, pack_of
from gmscreen.catalog.entries import Pack
from gmscreen.catalog.fighter import Fighter, keys_of
from gmscreen.catalog.lineup import team_words
from gmscreen.catalog.outfitting import change_words, refreshed
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.game_data import pack_address, shipped_catalog
from gmscreen.session.pack_files import read_pack
from gmscreen.session.topics.teams import Teams

CONTROLS = "controls"
_MAX_CAUTIONS = 3


def current(context: ActionContext) -> Teams:
    """The teams, which are Barbarian against Orc until they are changed."""
    return context.state.teams or Teams(default_battle(context.catalog))


def _decision(
    context: ActionContext, label: str, battle: Battle, focus: str = "", custom: Pack | None = None
) -> Decision:
    teams = current(context)
    return becoming(context, label, Teams(battle, custom or teams.custom, teams.files), focus)


def becoming(context: ActionContext, label: str, teams: Teams, focus: str = "") -> Decision:
    """The decision that the teams are now these, which follow the folder's packs that they use."""
    in_use = _keys_in_use(teams)
    own = context.game_data.packs.files
    used = {path: pack for path, pack in own.items() if not in_use.isdisjoint(entries_of(pack))}
    after = Teams(up_to_date(context, teams), teams.custom, used | dict(teams.files))
    before = context.state.teams or Teams()
    return Decision("teams", label, before.difference(after), focus)


def up_to_date(context: ActionContext, teams: Teams) -> Battle:
    """The battle with every card as it is now, so that one id never means two things in it."""
    battle = teams.battle
    catalog = context.game_data.catalog_with(teams.custom)
    for team, fighters in enumerate(battle.teams):
        check_team(fighters)
        battle = battle.with_team(team, tuple(refreshed(fighter, catalog) for fighter in fighters))
    return battle


def _keys_in_use(teams: Teams) -> set[Key]:
    return set(entries_of(teams.custom)).union(*map(keys_of, teams.battle.fighters))


def _roster(context: ActionContext, team: int) -> list[Fighter]:
    """A copy of a team's cards, to be changed and given to `_with_roster`."""
    return list(current(context).battle.teams[team])


def _with_roster(
    context: ActionContext, label: str, team: int, roster: Sequence[Fighter], focus: int
) -> Decision:
    battle = current(context).battle.with_team(team, tuple(roster))
    return _decision(context, label, battle, f"{team}/{focus}")


def card(context: ActionContext, team: int, place: int) -> Fighter:
    """The card in a place."""
    roster = _roster(context, team)
    if not 0 <= place < len(roster):
        raise GmError(f"Team {team + 1} has no such card.")
    return roster[place]


def names(fighters: Sequence[Fighter]) -> str:
    """Such as "Orc and 2 Goblins"."""
    return listed(tallied(fighter.name for fighter in fighters))


def add(context: ActionContext, team: int, fighters: Sequence[Fighter]) -> Decision:
    """Add cards at the end of a team."""
    if not fighters:
        raise GmError("Name a figure to add.")
    roster = _roster(context, team)
    label = f"Added {names(fighters)} to Team {team + 1}"
    return _with_roster(context, label, team, [*roster, *fighters], focus=len(roster))


def muster(context: ActionContext, team: int, text: str) -> Decision:
    """Add the figures of a list such as "2 orcs with body 3, goblin"."""
    return add(context, team, mustering.muster(text, context.catalog))


def turn_dial(context: ActionContext, dial: Dial, value: int) -> Decision:
    """Give a stat, or the number of some figures, the value that a sweep or a solve found."""
    if current(context).battle.teams != dial.battle.teams:
        raise GmError("The teams have changed since that was worked out.")
    label = f"Team {dial.team + 1} now has {dial.words(value)}"
    return _with_roster(context, label, dial.team, dial.roster(value), focus=dial.places[0])


def replace_teams(context: ActionContext, battle: Battle) -> Decision:
    """Make both teams those of another battle."""
    one, two = (team_words(team, context.catalog) for team in battle.teams)
    battle = current(context).battle.but(teams=battle.teams)
    return _decision(context, f"The teams are now {one} against {two}", battle, "0/0")


def replace_team(context: ActionContext, team: int, fighters: Sequence[Fighter]) -> Decision:
    """Make a team these cards."""
    label = f"Team {team + 1} is now {names(fighters) or 'empty'}"
    return _with_roster(context, label, team, fighters, focus=0)


def duplicate(context: ActionContext, team: int, place: int) -> Decision:
    """Put a copy after a card."""
    fighter = card(context, team, place)
    roster = _roster(context, team)
    roster.insert(place, fighter)
    return _with_roster(context, f"Copied {fighter.name}", team, roster, focus=place + 1)


def remove(context: ActionContext, team: int, place: int) -> Decision:
    """Take a card out of its team."""
    fighter = card(context, team, place)
    roster = _roster(context, team)
    del roster[place]
    return _with_roster(context, f"Removed {fighter.name}", team, roster, focus=place)


def shift(context: ActionContext, team: int, place: int, step: int) -> Decision:
    """Swap a card with the one before or after it."""
    fighter = card(context, team, place)
    roster = _roster(context, team)
    destination = place + step
    if destination < 0:
        raise GmError(f"{fighter.name} is first already.")
    if destination >= len(roster):
        raise GmError(f"{fighter.name} is last already.")
    roster.insert(destination, roster.pop(place))
    label = f"Moved {fighter.name} {'up' if step < 0 else 'down'}"
    return _with_roster(context, label, team, roster, focus=destination)


def _with_card(
    context: ActionContext, label: str, team: int, place: int, fighter: Fighter
) -> Decision:
    roster = _roster(context, team)
    roster[place] = fighter
    return _with_roster(context, label, team, roster, focus=place)


def replace_card(context: ActionContext, team: int, place: int, fighter: Fighter) -> Decision:
    """Put another template's card in a card's place."""
    label = f"{fighter.name} in place of {card(context, team, place).name}"
    return _with_card(context, label, team, place, fighter)


def edit(
    context: ActionContext, team: int, place: int, change: Callable[[Fighter], Fighter]
) -> Decision:
    """Change a card's fields or its cards."""
    old = card(context, team, place)
    new = change(old)
    return _with_card(context, f"{old.name}: {change_words(old, new)}", team, place, new)


def set_controls(context: ActionContext, changes: Mapping[str, Any]) -> Decision:
    """Change how battles are fought and reported."""
    battle = current(context).battle
    controls = battle.controls.amended(changes)
    words = [f"{name.replace('_', ' ')} {getattr(controls, name) or 'none'}" for name in changes]
    label = f"Controls: {', '.join(words)}"
    return _decision(context, label, battle.but(controls=controls), CONTROLS)


def reset(context: ActionContext, keep_packs: bool = True) -> Decision:
    """Go back to Barbarian against Orc, and the usual controls."""
    custom = current(context).custom if keep_packs else Pack()
    label = "Reset the teams" if keep_packs else "Reset the teams and dropped the packs"
    battle = default_battle(context.game_data.catalog_with(custom))
    files = current(context).files if keep_packs else {}
    return becoming(context, label, Teams(battle, custom, files), "0/0")


def _merged(*packs: Pack) -> Pack:
    return Catalog().plus(*packs).as_pack()


def with_cautions(label: str, pack: Pack) -> str:
    """A label, and which of a pack's entries can never work."""
    found = cautions(pack)
    sentences = [label, *found[:_MAX_CAUTIONS]]
    if len(found) > _MAX_CAUTIONS:
        sentences.append(f"gmscreen check lists {len(found) - _MAX_CAUTIONS} more")
    return ". ".join(sentences)


def add_pack(context: ActionContext, path: Path) -> Decision:
    """Add a file's entries. An id that is there already is replaced, on the cards too."""
    (pack,) = context.catalog.read([path])
    teams = current(context)
    label = with_cautions(f"Added {path.name}: {pack_words(pack)}", pack)
    files = {**teams.files, pack_address(path): read_pack(context, path)}
    return becoming(context, label, Teams(teams.battle, _merged(teams.custom, pack), files))


def load(context: ActionContext, path: Path) -> Decision:
    """Take the teams and the controls from a configuration.

    The session's packs stay, except where they replace a usual entry: the file must fight as it did
    when saved.
    """
    data = read_json(path)
    if not configuration.is_configuration(data):
        raise GmError(f"{path} holds no teams. If it is a pack, add it as one.")
    usual = context.game_data.catalog
    kept = _without_replacements(current(context).custom, usual)
    battle, carried = configuration.load(path, data, usual.plus(kept))
    label = with_cautions(f"Loaded {path.name}", carried)
    return _decision(context, label, battle, "0/0", _merged(kept, carried))


def _without_replacements(custom: Pack, usual: Catalog) -> Pack:
    entries = entries_of(custom)
    for key in entries_of(usual.as_pack()):
        entries.pop(key, None)
    return pack_of(entries)


def save(context: ActionContext, path: Path, replace: bool = False) -> None:
    """Write the teams, the controls and the custom entries as one configuration."""
    teams = current(context)
    text = configuration.dump(teams.battle, teams.custom, context.catalog, shipped_catalog())
    write_text(path, [text], replace)
