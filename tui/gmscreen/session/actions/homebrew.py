"""Making and changing figures and cards, and keeping up with the files that hold them."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.battle.setup import Battle
from gmscreen.catalog import adjusting
from gmscreen.catalog.card_words import pack_words
from gmscreen.catalog.catalog import Catalog, entries_of, pack_of
from gmscreen.catalog.entries import Ability, Combatant, Entry, Equipment, Pack
from gmscreen.catalog.fighter import fighter_of, keys_of
from gmscreen.catalog.outfitting import change_words
from gmscreen.catalog.templates import following, template_of
from gmscreen.session.actions import teams
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.game_data import pack_address, shipped_catalog
from gmscreen.session.pack_files import pack_news, read_pack, unsaved
from gmscreen.session.topics.teams import Teams


class Bench(NamedTuple):
    """The team and the card on which an entry is tried. A figure may be made `from_card`."""

    team: int
    place: int | None
    from_card: bool = False


class Trial(NamedTuple):
    """A battle that shows what an entry does, and how it was brought in, if it had to be."""

    battle: Battle
    how: str


def brew(context: ActionContext, kind: str, entry: Entry, bench: Bench) -> Decision:
    """Put an entry in the session's own pack. A new one goes to the bench too."""
    is_new = entry.id not in getattr(context.catalog, kind)
    brewed = _with_entry(context, kind, entry, bench)
    label = f"{'Made' if is_new else 'Changed'} {entry.name}"
    if not is_new or bench.from_card:
        return teams.becoming(context, label, brewed)
    battle, how = _brought_in(context, brewed, kind, entry, bench)
    place = len(battle.teams[bench.team]) - 1 if kind == "combatants" else bench.place
    after = Teams(battle, brewed.custom, brewed.files)
    return teams.becoming(context, f"{label} {how}".strip(), after, f"{bench.team}/{place}")


def trial(context: ActionContext, kind: str, entry: Entry, bench: Bench) -> Trial:
    """The battle as it would be with an entry, which goes to the bench if nobody has it."""
    brewed = _with_entry(context, kind, entry, bench)
    battle = teams.up_to_date(context, brewed)
    if any((kind, entry.id) in keys_of(fighter) for fighter in battle.fighters):
        return Trial(battle, "")
    return _brought_in(context, Teams(battle, brewed.custom), kind, entry, bench)


def _with_entry(context: ActionContext, kind: str, entry: Entry, bench: Bench) -> Teams:
    now = teams.current(context)
    custom = pack_of(entries_of(now.custom) | {(kind, entry.id): entry})
    catalog = context.game_data.catalog_with(custom)
    battle = _following(now.battle, context.catalog, catalog)
    if bench.from_card and bench.place is not None and isinstance(entry, Combatant):
        old = teams.card(context, bench.team, bench.place)
        wounds = min(old.wounds, entry.stats.body - 1)
        roster = list(battle.teams[bench.team])
        roster[bench.place] = fighter_of(entry, catalog).but(wounds=wounds, hero_id=old.hero_id)
        battle = battle.with_team(bench.team, tuple(roster))
    return Teams(battle, custom, now.files)


def _brought_in(
    context: ActionContext, brewed: Teams, kind: str, entry: Entry, bench: Bench
) -> Trial:
    """A figure joins the bench's team, and a card goes to the bench's figure."""
    roster = list(brewed.battle.teams[bench.team])
    how = ""
    if isinstance(entry, Combatant):
        roster.append(fighter_of(entry, context.game_data.catalog_with(brewed.custom)))
        how = f"in Team {bench.team + 1}"
    elif isinstance(entry, Ability | Equipment) and bench.place is not None:
        holder = teams.card(context, bench.team, bench.place)
        roster[bench.place] = adjusting.toggled(holder, kind, entry)
        how = f"for {holder.name}"
    return Trial(brewed.battle.with_team(bench.team, tuple(roster)), how)


def _following(battle: Battle, before: Catalog, after: Catalog) -> Battle:
    for team, fighters in enumerate(battle.teams):
        followed = (following(fighter, before, after) for fighter in fighters)
        battle = battle.with_team(team, tuple(followed))
    return battle


def outgrown(context: ActionContext) -> list[tuple[Combatant, str]]:
    """Each homebrew template as its cards now stand, if they all differ from it alike, and how."""
    catalog = context.catalog
    fighters = teams.current(context).battle.fighters
    found = []
    for id in dict.fromkeys(fighter.template for fighter in fighters):
        template = catalog.combatants.get(id)
        if template is None or id in shipped_catalog().combatants:
            continue
        cards = [fighter for fighter in fighters if fighter.template == id]
        first, *others = (card.but(name=template.name, wounds=0, hero_id="") for card in cards)
        changes = change_words(fighter_of(template, catalog), first)
        if changes and all(other == first for other in others):
            found.append((template_of(first, catalog), changes))
    return found


def update_templates(context: ActionContext) -> Decision:
    """Make the `outgrown` templates what their cards are."""
    now = teams.current(context)
    templates = [template for template, _ in outgrown(context)]
    custom = pack_of(entries_of(now.custom) | entries_of(Pack(combatants=tuple(templates))))
    label = f"Updated the template of {listed(template.name for template in templates)}"
    return teams.becoming(context, label, Teams(now.battle, custom, now.files))


def reload(context: ActionContext) -> Decision:
    """Take what has changed in the packs' files. The session's other changes stay."""
    changed, faults = pack_news(context)
    if not changed:
        raise GmError("\n".join(faults) or "No pack has changed on disk.")
    label = f"Reloaded {listed(Path(path).name for path in changed)}"
    for pack in changed.values():
        label = teams.with_cautions(label, pack)
    return _taking(context, label, changed)


def saved(context: ActionContext, written: Mapping[Path, Pack]) -> Decision:
    """Follow the files that entries have just been saved to."""
    parts = [f"{pack_words(pack)} to {path.name}" for path, pack in written.items()]
    packs = {pack_address(path): read_pack(context, path) for path in written}
    return _taking(context, f"Saved {'; '.join(parts)}", packs)


def _taking(context: ActionContext, label: str, packs: Mapping[str, Pack]) -> Decision:
    """Bring the session up to some files. What the folder has needs no copy in the session."""
    now = teams.current(context)
    folder = context.game_data.packs
    own = entries_of(now.custom)
    at_stake = unsaved(context)
    lost = []
    for path, pack in packs.items():
        seen = entries_of(now.files.get(path, Pack()))
        held = entries_of(pack)
        for key in seen.keys() - held.keys():
            if own.get(key) == seen[key]:
                del own[key]
        for key, entry in held.items():
            if entry != seen.get(key):
                own[key] = entry
                if at_stake.get(key, entry) != entry:
                    lost.append(at_stake[key].name)
            if path in folder.files and own.get(key) == entry:
                del own[key]
    if lost:
        context.object(f"Your unsaved changes to {listed(lost)} would give way to the file's.")
    custom = pack_of(own)
    as_last_seen = folder.catalog.plus(*now.files.values(), now.custom)
    after = context.game_data.catalog_with(custom)
    for figure in custom.combatants:
        fighter_of(figure, after)  # Refuses to drop a card that one of our figures needs.
    battle = _following(now.battle, as_last_seen, after)
    return teams.becoming(context, label, Teams(battle, custom, {**now.files, **packs}))
