"""The dialogs that change one card."""

from collections.abc import Callable, Iterable
from functools import partial

from gmscreen.app.dialogs.menu import Checklist, MenuItem, Toggle
from gmscreen.app.runner import ActionRunner
from gmscreen.app.teams.roster import LISTS, RosterLine, entries_of, stat_line
from gmscreen.base.errors import GmError
from gmscreen.catalog import adjusting
from gmscreen.catalog.card_words import card_words
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.outfitting import (
    FIELDS,
    custom_fighter,
    fields_of,
    quantity,
    toggle_skills,
    with_fields,
)
from gmscreen.session.actions import teams
from gmscreen.session.decisions import Action

BASE_GAME = "HeroQuest"

Change = Callable[[Fighter], Fighter]


async def choose_template(runner: ActionRunner, title: str, team: int) -> Fighter:
    """Offer a custom entry and every template: heroes first, and the base game's first of each."""
    catalog = runner.session.catalog
    side = teams.current(runner.session.context()).battle.side_of(team)
    custom = custom_fighter(side)
    choices = [MenuItem(custom, "Custom entry", about="A plain card to fill in yourself.")]
    templates = sorted(
        catalog.combatants.values(),
        key=lambda template: (template.type != "hero", template.source != BASE_GAME),
    )
    for template in templates:
        fighter = fighter_of(template, catalog)
        stats = "".join(text for text, _ in stat_line(fighter, in_full=True)).strip()
        details = [*template.aliases, *template.tags[:1], template.source]
        aside = ", ".join(filter(None, details))
        name = template.label or template.name
        choices.append(
            MenuItem(fighter, name, aside, about=f"{stats}. {template.full_description}")
        )
    return await runner.choose(title, choices, search=True)


class CardEditor:
    """Edits the card that a roster's line belongs to."""

    def __init__(self, runner: ActionRunner, team: int, row: RosterLine) -> None:
        self._runner = runner
        self.team = team
        self.row = row

    @property
    def fighter(self) -> Fighter:
        """The card as it is now."""
        return teams.card(self._runner.session.context(), self.team, self.row.place)

    @property
    def _item(self) -> Ability | None:
        """The item on the line, if it is an item's."""
        if self.row.part == "items" and isinstance(self.row.entry, Ability):
            return self.row.entry
        return None

    def _action(self, change: Change) -> Action:
        return partial(teams.edit, team=self.team, place=self.row.place, change=change)

    def _apply(self, change: Change) -> None:
        self._runner.do_now(self._action(change))

    async def change(self) -> None:
        """Do what Enter does on the line."""
        part = self.row.part
        if self._item:
            await self._ask_quantity(self._item)
        elif part in LISTS:
            await self.tick(part)
        elif part == "template":
            await self.change_template()
        elif part == "side":
            self._apply(adjusting.on_other_side)
        else:
            await self.retype([part] if part else FIELDS)

    async def _ask_quantity(self, item: Ability) -> None:
        def action_for(typed: dict[str, str]) -> Action:
            change = partial(adjusting.with_typed_quantity, item=item, text=typed["quantity"])
            return self._action(change)

        values = {"quantity": str(quantity(self.fighter, item))}
        await self._runner.amend(item.name, values, {"quantity": "Quantity"}, action_for)

    async def retype(self, fields: Iterable[str]) -> None:
        """Ask for some fields."""

        def action_for(changes: dict[str, str]) -> Action:
            return self._action(partial(with_fields, changes=changes))

        now = fields_of(self.fighter)
        values = {field: now[field] for field in fields}
        await self._runner.amend(self.fighter.name, values, FIELDS, action_for)

    async def change_template(self) -> None:
        """Ask for a template to replace the card."""
        fighter = await choose_template(self._runner, f"In place of {self.fighter.name}", self.team)
        replace = partial(teams.replace_card, team=self.team, place=self.row.place, fighter=fighter)
        await self._runner.do(replace)

    def nudge(self, step: int) -> None:
        """Change a stat or a quantity by one."""
        if self._item:
            self._apply(partial(adjusting.with_quantity_nudged, item=self._item, step=step))
        elif self.row.part in adjusting.STATS:
            self._apply(partial(adjusting.with_stat_nudged, stat=self.row.part, step=step))
        else:
            raise GmError("Select a stat or an item first. Enter opens a card.")

    def take_away(self) -> None:
        """Remove the entry on the line, or else the card."""
        if self.row.entry:
            self._apply(partial(adjusting.toggled, part=self.row.part, entry=self.row.entry))
        else:
            self._runner.do_now(partial(teams.remove, team=self.team, place=self.row.place))

    async def tick(self, part: str, swap: bool = True) -> None:
        """Open the checklist of all equipment, skills or items."""
        title = f"{LISTS[part]} of {self.fighter.name}"
        if not swap:
            title += ", clashes allowed"
        choices = partial(self._choices, self._runner.session.catalog, part, swap)
        await self._runner.ask(Checklist(title, choices))

    def _choices(self, catalog: Catalog, part: str, swap: bool) -> list[MenuItem[Toggle]]:
        held = {entry.id for entry in entries_of(self.fighter, part)}
        choices = self._spell_groups(catalog, held) if part == "skills" else []
        for entry in getattr(catalog, part).values():
            change = partial(adjusting.toggled, part=part, entry=entry, swap=swap)
            toggle = partial(self._apply, change)
            about = card_words(entry)
            ticked = entry.id in held
            choices.append(MenuItem(toggle, entry.name, _aside(entry), about=about, ticked=ticked))
        return choices

    def _spell_groups(self, catalog: Catalog, held: set[str]) -> list[MenuItem[Toggle]]:
        choices: list[MenuItem[Toggle]] = []
        for school, ids in catalog.schools.items():
            spells = [catalog.skills[id] for id in ids]
            toggle = partial(self._apply, partial(toggle_skills, skills=spells))
            name = f"{school.title()} spells"
            about = ", ".join(spell.name for spell in spells)
            choices.append(
                MenuItem(toggle, name, "group", about=about, ticked=held.issuperset(ids))
            )
        return choices


def _aside(entry: Ability | Equipment) -> str:
    kind = entry.slot if isinstance(entry, Equipment) else entry.school or entry.type
    words = [kind.replace("_", " ")]
    if not entry.effects:
        words.append("left out of fights")
    return ", ".join(filter(None, words))
