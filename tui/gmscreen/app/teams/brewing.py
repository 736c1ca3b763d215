"""The interviews that make and change figures and cards, and save them to a pack."""

from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.interviews import Work
from gmscreen.app.runner import ActionRunner
from gmscreen.app.teams.card_form import CardForm
from gmscreen.app.teams.roster import RosterLine, stat_line
from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.errors import GmError, Objection
from gmscreen.base.words import counted, listed, sentence
from gmscreen.catalog.brewing.draft import EntryDraft
from gmscreen.catalog.brewing.starts import STARTS, Start
from gmscreen.catalog.card_words import NOUNS, card_words, figure_words, gist
from gmscreen.catalog.catalog import Catalog, entries_of
from gmscreen.catalog.entries import Ability, Combatant, Entry, Equipment, Pack
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.templates import template_of
from gmscreen.session import pack_saving
from gmscreen.session.actions import homebrew, teams
from gmscreen.session.actions.homebrew import Bench
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.pack_files import unsaved

_ASIDES = {
    "spell": "damage, healing, sleep, summoning…",
    "skill": "such as an extra attack",
    "weapon": "",
    "armour": "or any other gear",
    "item": "used up, as a potion is",
    "hero": "",
    "monster": "",
}

Written = dict[Path, Pack]


class Brewer:
    """Works beside a team and, if it has one, the line that is selected in it."""

    def __init__(self, runner: ActionRunner, team: int, row: RosterLine | None) -> None:
        self._runner = runner
        self._row = row
        self._bench = Bench(team, row.place if row else None)
        context = runner.session.context()
        self._catalog = context.catalog
        self._fighter = teams.card(context, team, row.place) if row else None

    async def make(self) -> None:
        """Ask what to make, and then all about it."""
        choices: list[MenuItem[Work]] = [
            MenuItem(partial(self._new, noun), sentence(noun), aside)
            for noun, aside in _ASIDES.items()
        ]
        choices.append(MenuItem(self._copy, "A copy of…", "any figure or card", "c"))
        if self._fighter:
            as_template = partial(self._from_card, self._fighter)
            choices.append(
                MenuItem(as_template, "A template", f"of {self._fighter.name}, as it is", "t")
            )
        chosen = await self._runner.choose("Make", choices)
        await chosen()

    async def change(self) -> None:
        """Ask which entry to change, and then how."""
        kind, entry = await self._choose_entry("Change a figure or a card")
        title = f"Change {entry.name}"
        if entry.id in getattr(shipped_catalog(), kind):
            title += ", in place of the built-in one"
        await self._fill_in(
            title, EntryDraft(kind, entry, self._catalog, is_new=False), self._bench
        )

    async def _new(self, noun: str) -> None:
        draft = EntryDraft(*STARTS[noun], self._catalog, is_new=True)
        await self._fill_in(f"New {noun}", draft, self._bench)

    async def _copy(self) -> None:
        kind, entry = await self._choose_entry("Copy a figure or a card")
        draft = EntryDraft(kind, entry, self._catalog, is_new=True)
        await self._fill_in(f"A copy of {entry.name}", draft, self._bench)

    async def _from_card(self, fighter: Fighter) -> None:
        """A card that bears the name of its homebrew template updates that."""
        figure = template_of(fighter, self._catalog)
        own = self._catalog.combatants.get(fighter.template)
        updates = bool(
            own and own.name == fighter.name and own.id not in shipped_catalog().combatants
        )
        name = "" if self._catalog.find_figure(fighter.name) else fighter.name
        draft = EntryDraft("combatants", figure, self._catalog, is_new=not updates, name=name)
        title = f"Update the template {figure.name}" if updates else f"A template of {figure.name}"
        await self._fill_in(title, draft, self._bench._replace(from_card=True))

    async def _choose_entry(self, title: str) -> Start:
        """The selected line's entry comes first, and then the homebrew."""
        selected = ("combatants", self._fighter.template if self._fighter else "")
        if self._row and self._row.entry:
            selected = (self._row.part, self._row.entry.id)
        entries = entries_of(self._catalog.as_pack())
        built_in = entries_of(shipped_catalog().as_pack())
        not_saved = unsaved(self._runner.session.context())

        def rank(key: tuple[str, str]) -> tuple[bool, bool]:
            is_built_in = entries[key] == built_in.get(key)
            return key != selected, is_built_in

        choices = []
        for key in sorted(entries, key=rank):
            kind, _ = key
            choices.append(_entry_choice(kind, entries[key], is_saved=key not in not_saved))
        return await self._runner.choose(title, choices, search=True)

    async def _fill_in(self, title: str, draft: EntryDraft, bench: Bench) -> None:
        runner = self._runner
        context = runner.session.context()
        form = CardForm(
            title,
            draft,
            meaning=partial(_meaning, catalog=self._catalog),
            trial=partial(homebrew.trial, context, draft.kind, bench=bench),
            fights=runner.fights,
            before=teams.current(context).battle,
            team=bench.team,
        )
        entry = await runner.ask(form)
        if bench.from_card or entry != getattr(self._catalog, draft.kind).get(entry.id):
            await runner.do(partial(homebrew.brew, kind=draft.kind, entry=entry, bench=bench))


def _entry_choice(kind: str, entry: Entry, is_saved: bool) -> MenuItem[Start]:
    details = [_noun(kind, entry), entry.source]
    if not is_saved:
        details.append("not saved")
    label = entry.label if isinstance(entry, Combatant) else ""
    aside = ", ".join(filter(None, details))
    return MenuItem(Start(kind, entry), label or entry.name, aside, about=_words(entry))


def _noun(kind: str, entry: Entry) -> str:
    if isinstance(entry, Ability | Combatant) and entry.type:
        return entry.type
    return "equipment" if isinstance(entry, Equipment) else NOUNS[kind]


def _words(entry: Entry) -> str:
    if isinstance(entry, Combatant):
        return figure_words(entry)
    assert isinstance(entry, Ability | Equipment)
    return card_words(entry, in_full=True)


def _meaning(entry: Entry, catalog: Catalog) -> list[Par]:
    if isinstance(entry, Combatant):
        fighter = fighter_of(entry, catalog)
        held = [card.name for card in (*fighter.equipment, *fighter.skills)]
        held += [counted(count, item.name) for item, count in fighter.items]
        has = f"Has {', '.join(held)}." if held else "Afterwards, w, s and i give it cards."
        stats = Par([(f"{entry.name} ", "title"), *stat_line(fighter, in_full=True)])
        return [stats, par(_words(entry)), par(has, "muted")]
    lines = [Par([(f"{entry.name}  ", "title"), (_words(entry.but(source="")), "")])]
    if _outdates_its_description(entry, catalog.card(entry.id)):
        lines.insert(0, par("Its Description, which the table shows, is of the old card.", "flag"))
    return lines


def _outdates_its_description(entry: Entry, old: Entry | None) -> bool:
    if old is None or not entry.description or entry.description != old.description:
        return False
    return gist(entry.but(description="")) != gist(old.but(description=""))


async def save_pack(runner: ActionRunner) -> None:
    """Ask for a pack, and add to it all that was made or changed."""
    await _offer_to_update_templates(runner)
    context = runner.session.context()
    if not unsaved(context):
        raise GmError("Nothing is unsaved. N makes a figure or a card, and M changes one.")

    def save_unless_it_replaces(path: Path) -> tuple[Path, Written | Objection]:
        """This runs in the picker, which stays open if the file is at fault."""
        if path.suffix.lower() != ".json":
            path = path.parent / f"{path.name}.json"
        try:
            return path, pack_saving.save(runner.session.context(), path)
        except Objection as objection:
            return path, objection

    usual = pack_saving.likely_file(context)
    picker = FilePicker("Add to a pack", ".json", save_unless_it_replaces, usual.name, usual.parent)
    path, written = await runner.ask(picker)
    if isinstance(written, Objection):
        await runner.confirm(str(written), "Replace")
        written = pack_saving.save(runner.session.context(), path, replace=True)
    await runner.do(partial(homebrew.saved, written=written))
    runner.say(f"Saved {listed(str(file.absolute()) for file in written)}")


async def _offer_to_update_templates(runner: ActionRunner) -> None:
    """A hero who was made and then given spells is most likely meant to keep them."""
    outgrown = homebrew.outgrown(runner.session.context())
    if not outgrown:
        return
    names = listed(template.name for template, _ in outgrown)
    about = " ".join(f"{template.name}: {changes}." for template, changes in outgrown)
    choices = [
        MenuItem(True, "As in the teams now", about=about),
        MenuItem(False, "Without these changes", about=about),
    ]
    if await runner.choose(f"Save {names}", choices):
        await runner.do(homebrew.update_templates)
