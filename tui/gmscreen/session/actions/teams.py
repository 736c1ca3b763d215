"""Building the teams. A card is known by its team and its place, and an action's focus is "team/place"."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from gmscreen.base.errors import GmError
from gmscreen.base.files import read_json, write_text
from gmscreen.base.words import listed, tallied
from gmscreen.battle import configuration
from gmscreen.battle.setup import Battle, check_team, default_battle
from gmscreen.catalog.catalog import KINDS, Catalog
from gmscreen.catalog.entries import Pack
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.outfitting import change_words, refreshed
from gmscreen.catalog.wording import cautions, pack_words
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.topics.teams import Teams

CONTROLS = "controls"


def current(context: ActionContext) -> Teams:
    """The teams, which are Barbarian against Orc until they are changed."""
    return context.state.teams or Teams(default_battle(context.catalog))


def _decision(
    context: ActionContext, label: str, battle: Battle, focus: str = "", custom: Pack | None = None
) -> Decision:
    """Every card is brought up to date, so that one id never means two things in a battle."""
    custom = custom or current(context).custom
    catalog = context.game_data.catalog_with(custom)
    for team, fighters in enumerate(battle.teams):
        check_team(fighters)
        battle = battle.with_team(team, tuple(refreshed(fighter, catalog) for fighter in fighters))
    return Decision(
        "teams", label, (context.state.teams or Teams()).difference(Teams(battle, custom)), focus
    )


def _spliced(
    context: ActionContext,
    label: str,
    team: int,
    places: slice,
    added: Sequence[Fighter],
    focus: int,
) -> Decision:
    fighters = list((battle := current(context).battle).teams[team])
    fighters[places] = added
    return _decision(context, label, battle.with_team(team, tuple(fighters)), f"{team}/{focus}")


def card(context: ActionContext, team: int, place: int) -> Fighter:
    """The card in a place."""
    if not 0 <= place < len(fighters := current(context).battle.teams[team]):
        raise GmError(f"Team {team + 1} has no such card.")
    return fighters[place]


def names(fighters: Sequence[Fighter]) -> str:
    """Such as "Orc and 2 Goblins"."""
    return listed(tallied(fighter.name for fighter in fighters))


def add(context: ActionContext, team: int, fighters: Sequence[Fighter]) -> Decision:
    """Add cards at the end of a team."""
    if not fighters:
        raise GmError("Name a figure to add.")
    end = len(current(context).battle.teams[team])
    return _spliced(
        context, f"Added {names(fighters)} to Team {team + 1}", team, slice(end, end), fighters, end
    )


def muster(context: ActionContext, team: int, text: str) -> Decision:
    """Add the figures of a list such as "2 orcs, goblin"."""
    return add(
        context,
        team,
        [fighter_of(figure, context.catalog) for figure in context.catalog.muster(text)],
    )


def replace_team(context: ActionContext, team: int, fighters: Sequence[Fighter]) -> Decision:
    """Make a team these cards."""
    return _spliced(
        context,
        f"Team {team + 1} is now {names(fighters) or 'empty'}",
        team,
        slice(None),
        fighters,
        0,
    )


def duplicate(context: ActionContext, team: int, place: int) -> Decision:
    """Put a copy after a card."""
    fighter = card(context, team, place)
    return _spliced(
        context, f"Copied {fighter.name}", team, slice(place, place), [fighter], place + 1
    )


def remove(context: ActionContext, team: int, place: int) -> Decision:
    """Take a card out of its team."""
    return _spliced(
        context,
        f"Removed {card(context, team, place).name}",
        team,
        slice(place, place + 1),
        [],
        place,
    )


def shift(context: ActionContext, team: int, place: int, step: int) -> Decision:
    """Swap a card with the one before or after it."""
    fighter, first = card(context, team, place), min(place, place + step)
    if not 0 <= place + step < len(current(context).battle.teams[team]):
        raise GmError(f"{fighter.name} is {'first' if step < 0 else 'last'} already.")
    swapped = [card(context, team, first + 1), card(context, team, first)]
    label = f"Moved {fighter.name} {'up' if step < 0 else 'down'}"
    return _spliced(context, label, team, slice(first, first + 2), swapped, place + step)


def replace_card(context: ActionContext, team: int, place: int, fighter: Fighter) -> Decision:
    """Put another template's card in a card's place."""
    label = f"{fighter.name} in place of {card(context, team, place).name}"
    return _spliced(context, label, team, slice(place, place + 1), [fighter], place)


def edit(
    context: ActionContext, team: int, place: int, change: Callable[[Fighter], Fighter]
) -> Decision:
    """Change a card's fields or its cards."""
    new = change(old := card(context, team, place))
    return _spliced(
        context,
        f"{old.name}: {change_words(old, new)}",
        team,
        slice(place, place + 1),
        [new],
        place,
    )


def set_controls(context: ActionContext, changes: Mapping[str, Any]) -> Decision:
    """Change how battles are fought and reported."""
    battle = current(context).battle
    controls = battle.controls.amended(changes)
    words = ", ".join(
        f"{name.replace('_', ' ')} {getattr(controls, name) or 'none'}" for name in changes
    )
    return _decision(context, f"Controls: {words}", battle.but(controls=controls), CONTROLS)


def reset(context: ActionContext, keep_packs: bool = True) -> Decision:
    """Go back to Barbarian against Orc, and the usual controls."""
    custom = current(context).custom if keep_packs else Teams().custom
    label = "Reset the teams" + ("" if keep_packs else " and dropped the packs")
    return _decision(
        context, label, default_battle(context.game_data.catalog_with(custom)), "0/0", custom
    )


def _merged(*packs: Pack) -> Pack:
    return Catalog().plus(*packs).as_pack()


def _with_cautions(label: str, pack: Pack) -> str:
    found = cautions(pack)
    return ". ".join(
        [label, *found[:3], *[f"gmscreen check lists {len(found) - 3} more"] * (len(found) > 3)]
    )


def add_pack(context: ActionContext, path: Path) -> Decision:
    """Add a file's entries to the session. An id that is there already is replaced, on the cards too."""
    (pack,), teams = context.catalog.read([path]), current(context)
    label = _with_cautions(f"Added {path.name}: {pack_words(pack)}", pack)
    return _decision(context, label, teams.battle, custom=_merged(teams.custom, pack))


def load(context: ActionContext, path: Path) -> Decision:
    """Take the teams and the controls from a configuration.

    The session's packs stay, except where they replace a usual entry: the file must fight as it did when saved.
    """
    if not configuration.is_configuration(data := read_json(path)):
        raise GmError(f"{path} holds no teams. If it is a pack, add it as one.")
    usual, custom = context.game_data.catalog, current(context).custom
    kept = custom.but(
        **{
            kind: tuple(e for e in getattr(custom, kind) if e.id not in getattr(usual, kind))
            for kind in KINDS
        }
    )
    battle, carried = configuration.load(path, data, usual.plus(kept))
    return _decision(
        context,
        _with_cautions(f"Loaded {path.name}", carried),
        battle,
        "0/0",
        _merged(kept, carried),
    )


def save(context: ActionContext, path: Path, replace: bool = False) -> None:
    """Write the teams, the controls and the custom entries as one configuration."""
    teams = current(context)
    write_text(
        path,
        [configuration.dump(teams.battle, teams.custom, context.catalog, shipped_catalog())],
        replace,
    )
