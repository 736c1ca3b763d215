"""The dialogs that change one card."""

from collections.abc import Callable, Iterable
from functools import partial

from gmscreen.app.dialogs.checklist import Checklist, Toggle
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner
from gmscreen.app.teams.cards import LISTS, Row, entries_of, stat_line
from gmscreen.base.words import number
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.outfitting import (
    FIELDS,
    custom_fighter,
    fields_of,
    quantity,
    toggle_equipment,
    toggle_skills,
    with_fields,
    with_quantity,
)
from gmscreen.catalog.wording import card_words
from gmscreen.session.actions import teams
from gmscreen.session.actions.context import Action

Change = Callable[[Fighter], Fighter]


def choose_template(
    runner: ActionRunner, title: str, action_for: Callable[[Fighter], Action]
) -> None:
    """Offer every template, heroes first, and a custom entry."""
    catalog, choices = runner.session.catalog, []
    for template in sorted(
        catalog.combatants.values(), key=lambda t: (t.type != "hero", t.source != "HeroQuest")
    ):
        fighter = fighter_of(template, catalog)
        stats = "".join(text for text, _ in stat_line(fighter, in_full=True)).strip()
        aside = ", ".join(filter(None, (*template.aliases, *template.tags[:1], template.source)))
        name = template.label or template.name
        choices.append(
            Choice(action_for(fighter), name, aside, about=f"{stats}. {template.description}")
        )
    custom = Choice(
        action_for(custom_fighter()), "Custom entry", about="A plain card to fill in yourself."
    )
    runner.choose(title, [custom, *choices], search=True)


class CardEditor:
    """Edits the card that a roster's line belongs to."""

    def __init__(self, runner: ActionRunner, team: int, row: Row) -> None:
        self._runner, self.team, self.row = runner, team, row

    @property
    def fighter(self) -> Fighter:
        """The card as it is now."""
        return teams.card(self._runner.session.context(), self.team, self.row.place)

    def _action(self, change: Change) -> Action:
        return partial(teams.edit, team=self.team, place=self.row.place, change=change)

    def _apply(self, change: Change) -> None:
        self._runner.do(self._action(change))

    def change(self) -> None:
        """Do what Enter does on the line."""
        part, entry = self.row.part, self.row.entry
        if isinstance(entry, Ability) and part == "items":
            fields = {"Quantity": str(quantity(self.fighter, entry))}
            self._runner.amend(
                entry.name, fields, lambda typed: self._with_quantity(entry, typed["Quantity"])
            )
        elif part in LISTS:
            self.tick(part)
        elif part == "template":
            self.change_template()
        elif part == "side":
            self._apply(
                partial(
                    with_fields, changes={part: "minion" if self.fighter.side == "hero" else "hero"}
                )
            )
        else:
            self.retype([part] if part else FIELDS)

    def _with_quantity(self, item: Ability, text: str) -> Action:
        return self._action(
            partial(with_quantity, item=item, count=number(text, "Quantity", 0, MAX_STAT))
        )

    def retype(self, fields: Iterable[str]) -> None:
        """Ask for some fields."""

        def action_for(typed: dict[str, str]) -> Action:
            changes = {field: typed[label] for field, label in FIELDS.items() if label in typed}
            return self._action(partial(with_fields, changes=changes))

        now = fields_of(self.fighter)
        self._runner.amend(
            self.fighter.name, {FIELDS[field]: now[field] for field in fields}, action_for
        )

    def change_template(self) -> None:
        """Ask for a template to replace the card."""
        replacing = partial(teams.replace_card, team=self.team, place=self.row.place)
        choose_template(
            self._runner,
            f"In place of {self.fighter.name}",
            lambda new: partial(replacing, fighter=new),
        )

    def nudge(self, step: int) -> None:
        """Change a stat or a quantity by one."""
        part, entry = self.row.part, self.row.entry
        if isinstance(entry, Ability) and part == "items":
            self._runner.do(self._with_quantity(entry, str(quantity(self.fighter, entry) + step)))
        elif part in FIELDS and part not in ("name", "side"):
            self._apply(
                partial(with_fields, changes={part: str(int(fields_of(self.fighter)[part]) + step)})
            )
        else:
            self._runner.say("Select a stat or an item first. Enter opens a card.", bad=True)

    def take_away(self) -> None:
        """Remove the entry on the line, or else the card."""
        if self.row.entry:
            self._apply(_toggle(self.row.part, self.row.entry))
        else:
            self._runner.do(partial(teams.remove, team=self.team, place=self.row.place))

    def tick(self, part: str, swap: bool = True) -> None:
        """Open the checklist of all equipment, skills or items."""
        title = f"{LISTS[part]} of {self.fighter.name}" + ("" if swap else ", clashes allowed")
        self._runner.open(
            Checklist(title, partial(self._choices, self._runner.session.catalog, part, swap))
        )

    def _choices(self, catalog: Catalog, part: str, swap: bool) -> list[Choice[Toggle]]:
        fighter = self.fighter
        choices: list[Choice[Toggle]] = []
        held = {entry.id for entry in entries_of(fighter, part)}
        for school, ids in catalog.schools.items() if part == "skills" else ():
            spells = [catalog.skills[id] for id in ids]
            toggle = partial(self._apply, partial(toggle_skills, skills=spells))
            about = ", ".join(spell.name for spell in spells)
            choices.append(
                Choice(
                    toggle,
                    f"{school.title()} spells",
                    "group",
                    about=about,
                    ticked=held >= set(ids),
                )
            )
        for entry in getattr(catalog, part).values():
            aside = (entry.slot if part == "equipment" else entry.school or entry.type).replace(
                "_", " "
            )
            aside = ", ".join(filter(None, (aside, "" if entry.effects else "left out of fights")))
            toggle = partial(self._apply, _toggle(part, entry, swap))
            choices.append(
                Choice(toggle, entry.name, aside, about=card_words(entry), ticked=entry.id in held)
            )
        return choices


def _toggle(part: str, entry: Ability | Equipment, swap: bool = True) -> Change:
    if isinstance(entry, Equipment):
        return partial(toggle_equipment, piece=entry, swap=swap)
    if part == "skills":
        return partial(toggle_skills, skills=[entry])
    return lambda fighter: with_quantity(fighter, entry, 0 if quantity(fighter, entry) else 1)
