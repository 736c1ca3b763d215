"""The Teams tab."""

from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.app import file_questions
from gmscreen.app.battle.controls import edit_controls
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.kernels import COMPILING_FIGHTS
from gmscreen.app.keys import key, motion
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.teams.brewing import Brewer, save_pack
from gmscreen.app.teams.editing import CardEditor, choose_template
from gmscreen.app.teams.pack_news import reminder
from gmscreen.app.teams.roster import NONE_OPEN, Roster, row_detail
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.spans import Spans, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.shares import percent
from gmscreen.battle.results import FEWEST_TRUSTED, ODDS_FIGHTS, Results, body_words
from gmscreen.battle.setup import Battle
from gmscreen.catalog.outfitting import FIELDS
from gmscreen.formats.results import conditions
from gmscreen.session.actions import homebrew, party_and_teams, teams
from gmscreen.session.decisions import Action, ActionContext, Decision
from gmscreen.session.pack_files import unsaved


class TeamsTab(Tab):
    """Two rosters side by side, with odds that follow every edit."""

    DEFAULT_CSS = stylesheet_beside(__file__)
    BINDINGS = [
        key("a", "add", "Add", "Add a hero, a monster or a custom entry to this team", show=True),
        key(
            "A",
            "muster",
            "Add a list",
            "Add several figures by typing a list, such as 2 orcs, goblin",
        ),
        key("c", "duplicate", "Duplicate", "Duplicate the card"),
        key(
            "x,delete",
            "remove",
            "Remove",
            "Remove the card, or the selected piece, skill or item",
            show=True,
        ),
        key("e", "retype", "Edit", "Edit the card's name, type and stats"),
        key(
            "w",
            "tick('equipment')",
            "Equipment",
            "Choose weapons and armour; one that clashes is swapped out",
        ),
        key(
            "W",
            "tick('equipment', False)",
            "Any equipment",
            "Choose equipment, even if its slots clash",
        ),
        key("s", "tick('skills')", "Skills", "Choose skills, spells and spell groups"),
        key("i", "tick('items')", "Items", "Choose potions and other items"),
        key("plus,equals_sign", "nudge(1)", "More", "Raise the selected stat or quantity"),
        key("minus", "nudge(-1)", "Less", "Lower the selected stat or quantity"),
        key("m", "template", "Template", "Replace the card with another template"),
        key("left_square_bracket", "shift(-1)", "Move up", "Let the card act earlier"),
        key("right_square_bracket", "shift(1)", "Move down", "Let the card act later"),
        key("space", "fight", "Run", "Run this battle on the Battle tab", show=True),
        key("B", "solve", "Balance", "Find the stat or number that gives a chosen chance"),
        key("C", "controls", "Controls", "Set the distance, who goes first and the other controls"),
        key("P", "make_party", "Make party", "Copy Team 1 to the party"),
        key("F", "fetch_party", "Fetch party", "Make Team 1 the party as it stands"),
        key("N", "make", "New", "Make a spell, skill, weapon, item, figure or template", show=True),
        key("M", "change", "Modify", "Change what any figure or card is, wherever it is used"),
        key("K", "save_pack", "Keep in a pack", "Save what you made or changed to a JSON pack"),
        key("ctrl+r", "reload", "Reload packs", "Reload the packs that have changed on disk"),
        key("I", "add_pack", "Add pack", "Add the figures and cards of a JSON pack"),
        key("S", "save", "Save teams", "Save the teams and controls as a configuration"),
        key("o", "load", "Load teams", "Load a saved configuration"),
        key("R", "reset", "Reset", "Empty this team, or go back to Barbarian against Orc"),
        motion("left,h", "side(0)"),
        motion("right,l", "side(1)"),
    ]

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.rosters = (Roster(0), Roster(1))
        self._headings = (Bar(), Bar())
        self.roster = self.rosters[0].add_class("active")
        self.detail = Page(classes="detail")
        self.detail.can_focus = False
        self.battle: Battle | None = None
        self.odds: Results | None = None
        self._problem = ""
        self._pack_news = ""

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal():
            for heading, roster in zip(self._headings, self.rosters, strict=True):
                yield Vertical(heading, roster)
        yield self.detail

    def take_focus(self) -> None:
        self.roster.focus()

    def show(self, focus: str = "") -> None:
        context = self.runner.session.context()
        catalog = context.catalog  # A broken pack raises here, before anything has changed.
        battle = teams.current(context).battle
        self._show_packs(context)
        if battle != self.battle:
            self.battle = battle
            self.odds = None
            self._problem = ""
            self.start("odds", partial(self._work_out_odds, battle))
        names = battle.names
        for team, roster in enumerate(self.rosters):
            own_names = [names[number] for number in battle.members(team)]
            roster.show(battle.teams[team], own_names, catalog)
        side, _, place = focus.partition("/")
        if side in ("0", "1") and place.isdecimal():
            self.action_side(int(side))
            self.roster.select(int(place))
        self._show_odds(battle)
        self.on_cursor_lines_moved()

    def _show_packs(self, context: ActionContext) -> None:
        news = reminder(self.runner.packs.news(context))
        if news != self._pack_news:
            self._pack_news = news
            self.status.flash("")
        count = len(unsaved(context))
        aside = [(f"{count} not in a pack: ", "muted"), ("K ", "key")]
        self.status.show_aside(aside if count else [])

    async def _work_out_odds(self, battle: Battle) -> None:
        """An edit cancels this, so its results can only be those of the battle on screen."""
        seed = battle.controls.seed or 0
        try:
            battle.check()
            async with aclosing(self.runner.fights.waves(battle, seed, ODDS_FIGHTS)) as waves:
                async for results in waves:
                    if results.fights >= FEWEST_TRUSTED:
                        self.odds = results
                        self._show_odds(battle)
        except GmError as error:
            self.odds = None
            self._problem = str(error)
            self._show_odds(battle)

    def _show_odds(self, battle: Battle) -> None:
        for team, roster in enumerate(self.rosters):
            self._headings[team].show(self._heading(battle, team))
            members = battle.members(team)
            roster.deaths = self.odds.chances_to_die(members) if self.odds else ()
            roster.refresh()
        self.status.show(self._status(battle))

    def _heading(self, battle: Battle, team: int) -> Spans:
        name = (f" Team {team + 1} ", f"team{team + 1}")
        if self.odds is None:
            return [name, (" wins …", "strong")]
        wins = percent(self.odds.chance_to_win(team))
        lost = body_words(self.odds.mean_body_lost(battle.members(team)))
        return [name, (f" wins {wins}", "strong"), (f"  {lost}", "muted")]

    def _status(self, battle: Battle) -> Spans:
        warning = self._pack_news or self._problem
        if warning or self.runner.fights.compiling:
            return [(f" {warning or COMPILING_FIGHTS}", "flag")]
        basis = f"{self.odds.fights:,} fights" if self.odds else "fighting"
        words = f"{basis}, {conditions(battle.controls)}"
        if self.odds and self.odds.draws:
            words += f", draws {percent(self.odds.draws / self.odds.fights)}"
        return [(" Odds  ", "title"), (f"{words}   ☠ chance to die   * changed", "muted")]

    def on_cursor_lines_moved(self) -> None:
        roster = self.roster
        row = roster.row
        if row:
            self.detail.show(row_detail(row, roster.fighters[row.place], roster.names[row.place]))
        else:
            empty = par(f"Team {roster.team + 1} has nobody in it.", "muted")
            self.detail.show([empty, keyed(("a", "add a figure"), ("A", "type a list"))])

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Roster) and event.widget.has_focus:
            self.action_side(event.widget.team)

    def action_side(self, team: int) -> None:
        if self.roster.team != team:
            self.roster.remove_class("active")
            self.roster = self.rosters[team].add_class("active")
            self.on_cursor_lines_moved()
            self.roster.focus()

    def _card(self) -> CardEditor:
        """The editor for the selected card."""
        team = self.roster.team
        row = self.roster.row
        if row is None:
            raise GmError(f"Team {team + 1} has nobody in it. Press a to add a figure.")
        return CardEditor(self.runner, team, row)

    def _do_to_card(self, action: Callable[..., Decision]) -> None:
        card = self._card()
        self.runner.do_now(partial(action, team=card.team, place=card.row.place))

    @interview
    async def on_cursor_lines_chosen(self) -> None:
        card = self._card()
        if card.row.part:
            await card.change()
        else:
            self.roster.fold(card.row.place)

    @interview
    async def action_add(self) -> None:
        team = self.roster.team
        fighter = await choose_template(self.runner, f"Add to Team {team + 1}", team)
        await self.runner.do(partial(teams.add, team=team, fighters=[fighter]))

    @interview
    async def action_muster(self) -> None:
        team = self.roster.team
        await self.runner.do_typed(
            f"Add to Team {team + 1}",
            {"Figures": ""},
            lambda text: partial(teams.muster, team=team, text=text),
            about="List them like this: 2 orcs with body 3, elf with crossbow and helmet.",
        )

    def action_duplicate(self) -> None:
        self._do_to_card(teams.duplicate)

    def action_shift(self, step: int) -> None:
        self.roster.open = NONE_OPEN
        self._do_to_card(partial(teams.shift, step=step))
        self.show()

    def action_remove(self) -> None:
        self._card().take_away()

    @interview
    async def action_retype(self) -> None:
        await self._card().retype(FIELDS)

    @interview
    async def action_tick(self, part: str, swap: bool = True) -> None:
        await self._card().tick(part, swap)

    def action_nudge(self, step: int) -> None:
        self._card().nudge(step)

    @interview
    async def action_template(self) -> None:
        await self._card().change_template()

    def action_fight(self) -> None:
        self.runner.go_to("battle", "start")

    def action_solve(self) -> None:
        self.runner.go_to("battle", "solve")

    @interview
    async def action_controls(self) -> None:
        await edit_controls(self.runner)

    def action_make_party(self) -> None:
        self.runner.do_now(party_and_teams.team_to_party)

    def action_fetch_party(self) -> None:
        self.runner.do_now(party_and_teams.party_to_team)

    @interview
    async def action_make(self) -> None:
        await Brewer(self.runner, self.roster.team, self.roster.row).make()

    @interview
    async def action_change(self) -> None:
        await Brewer(self.runner, self.roster.team, self.roster.row).change()

    @interview
    async def action_save_pack(self) -> None:
        await save_pack(self.runner)

    def action_reload(self) -> None:
        self.runner.do_now(homebrew.reload)

    @interview
    async def action_add_pack(self) -> None:
        def action_for(path: Path) -> Action:
            return partial(teams.add_pack, path=path)

        await file_questions.open_json(self.runner, "Add a pack", action_for)

    @interview
    async def action_load(self) -> None:
        def action_for(path: Path) -> Action:
            return partial(teams.load, path=path)

        await file_questions.open_json(self.runner, "Load teams", action_for)

    @interview
    async def action_save(self) -> None:
        def write(path: Path, replace: bool) -> None:
            teams.save(self.runner.session.context(), path, replace)

        await file_questions.save_as(self.runner, "Save teams", "teams", ".json", write)

    @interview
    async def action_reset(self) -> None:
        team = self.roster.team
        choices: list[MenuItem[Action]] = [
            MenuItem(teams.reset, "Barbarian against Orc", "with the usual controls"),
            MenuItem(partial(teams.reset, keep_packs=False), "The same, and drop the added packs"),
            MenuItem(partial(teams.replace_team, team=team, fighters=()), f"Empty Team {team + 1}"),
        ]
        action = await self.runner.choose("Reset", choices)
        await self.runner.do(action)
