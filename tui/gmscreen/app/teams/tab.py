"""The Teams tab."""

from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.app.dialogs import paths
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.fights.background import COMPILING
from gmscreen.app.fights.controls import edit_controls
from gmscreen.app.keys import key, motion
from gmscreen.app.runner import ActionRunner
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.teams.cards import row_detail
from gmscreen.app.teams.editing import CardEditor, choose_template
from gmscreen.app.teams.roster import Roster
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.spans import Spans, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.battle.results import Results, body_words, percent
from gmscreen.battle.setup import Battle
from gmscreen.catalog.outfitting import FIELDS
from gmscreen.formats.results import conditions
from gmscreen.session.actions import party_and_teams, teams
from gmscreen.session.actions.context import Action, Decision

ODDS_FIGHTS = 10_000
FEWEST_SHOWN = 1000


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
        key("c", "duplicate", "Copy", "Duplicate the card", show=True),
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
        key("space", "fight", "Fight", "Run this battle on the Battle tab", show=True),
        key("C", "controls", "Controls", "Set the distance, who goes first and the other controls"),
        key("P", "make_party", "Make party", "Copy Team 1 to the quest's party"),
        key("F", "fetch_party", "Fetch party", "Make Team 1 the quest's party as it stands"),
        key("I", "add_pack", "Add pack", "Add the figures and cards of a JSON pack"),
        key("S", "save", "Save teams", "Save the teams and controls as a configuration"),
        key("o", "load", "Load teams", "Load a saved configuration"),
        key("R", "reset", "Reset", "Empty this team, or go back to Barbarian against Orc"),
        motion("left,h", "side(0)"),
        motion("right,l", "side(1)"),
    ]

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.rosters, self._headings = (Roster(0), Roster(1)), (Bar(), Bar())
        self.roster = self.rosters[0].add_class("active")
        self.detail = Page(classes="detail")
        self.detail.can_focus = False
        self.battle: Battle | None = None
        self.odds: Results | None = None
        self._problem = ""

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(
            *(Vertical(*pair) for pair in zip(self._headings, self.rosters, strict=True))
        )
        yield self.detail

    def take_focus(self) -> None:
        self.roster.focus()

    def show(self, focus: str = "") -> None:
        context = self.runner.session.context()
        catalog = context.catalog
        if (battle := teams.current(context).battle) != self.battle:
            self.battle, self.odds, self._problem = battle, None, ""
            self.start("odds", partial(self._work_out_odds, battle))
        names = battle.names
        for team, roster in enumerate(self.rosters):
            roster.show(
                battle.teams[team], [names[number] for number in battle.members(team)], catalog
            )
        side, _, place = focus.partition("/")
        if side in ("0", "1") and place.isdecimal():
            self.action_side(int(side))
            self.roster.select(int(place))
        self._show_odds(battle)
        self.on_cursor_lines_moved()

    async def _work_out_odds(self, battle: Battle) -> None:
        """An edit cancels this, so its results can only be those of the battle on screen."""
        try:
            battle.check()
            async with aclosing(
                self.runner.fights.waves(battle, battle.controls.seed or 0, ODDS_FIGHTS)
            ) as waves:
                async for results in waves:
                    if results.fights >= FEWEST_SHOWN:
                        self.odds = results
                        self._show_odds(battle)
        except GmError as error:
            self.odds, self._problem = None, str(error)
            self._show_odds(battle)

    def _show_odds(self, battle: Battle) -> None:
        odds = self.odds
        for team, (heading, roster) in enumerate(zip(self._headings, self.rosters, strict=True)):
            wins = percent(odds.wins[team] / odds.fights) if odds else "…"
            lost = f"  {body_words(odds.mean_body_lost(battle.members(team)))}" if odds else ""
            heading.show(
                [
                    (f" Team {team + 1} ", f"team{team + 1}"),
                    (f" wins {wins}", "strong"),
                    (lost, "muted"),
                ]
            )
            roster.deaths = (
                [odds.deaths[number] / odds.fights for number in battle.members(team)]
                if odds
                else ()
            )
            roster.refresh()
        self.status.show(self._status(battle))

    def _status(self, battle: Battle) -> Spans:
        if self._problem or self.runner.fights.compiling:
            return [(f" {self._problem or COMPILING}", "flag")]
        odds = self.odds
        basis = f"{odds.fights:,} fights" if odds else "fighting"
        draws = f", draws {percent(odds.draws / odds.fights)}" if odds and odds.draws else ""
        words = f"{basis}, {conditions(battle.controls)}{draws}   ☠ chance to die   * changed"
        return [(" Odds  ", "title"), (words, "muted")]

    def on_cursor_lines_moved(self) -> None:
        roster = self.roster
        if row := roster.row:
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

    def _with_card(self, then: Callable[[CardEditor], None]) -> None:
        with self.runner.reporting():
            if not (row := self.roster.row):
                raise GmError(
                    f"Team {self.roster.team + 1} has nobody in it. Press a to add a figure."
                )
            then(CardEditor(self.runner, self.roster.team, row))

    def _do_to_card(self, action: Callable[..., Decision]) -> None:
        self._with_card(
            lambda card: self.runner.do(partial(action, team=card.team, place=card.row.place))
        )

    def on_cursor_lines_chosen(self) -> None:
        if (row := self.roster.row) and not row.part:
            self.roster.fold(row.place)
        else:
            self._with_card(CardEditor.change)

    def action_add(self) -> None:
        team = self.roster.team
        choose_template(
            self.runner,
            f"Add to Team {team + 1}",
            lambda new: partial(teams.add, team=team, fighters=[new]),
        )

    def action_muster(self) -> None:
        team = self.roster.team
        self.runner.ask(
            f"Add to Team {team + 1}",
            {"Figures": ""},
            lambda text: partial(teams.muster, team=team, text=text),
            about="List them like this: 2 orcs, goblin.",
        )

    def action_duplicate(self) -> None:
        self._do_to_card(teams.duplicate)

    def action_shift(self, step: int) -> None:
        self.roster.open = -1
        self._do_to_card(partial(teams.shift, step=step))
        self.show()

    def action_remove(self) -> None:
        self._with_card(CardEditor.take_away)

    def action_retype(self) -> None:
        self._with_card(lambda card: card.retype(FIELDS))

    def action_tick(self, part: str, swap: bool = True) -> None:
        self._with_card(lambda card: card.tick(part, swap))

    def action_nudge(self, step: int) -> None:
        self._with_card(lambda card: card.nudge(step))

    def action_template(self) -> None:
        self._with_card(CardEditor.change_template)

    def action_fight(self) -> None:
        self.runner.go_to("battle", "start")

    def action_controls(self) -> None:
        edit_controls(self.runner)

    def action_make_party(self) -> None:
        self.runner.do(party_and_teams.team_to_party)

    def action_fetch_party(self) -> None:
        self.runner.do(party_and_teams.party_to_team)

    def action_add_pack(self) -> None:
        paths.open_json(self.runner, "Add a pack", lambda path: partial(teams.add_pack, path=path))

    def action_load(self) -> None:
        paths.open_json(self.runner, "Load teams", lambda path: partial(teams.load, path=path))

    def action_save(self) -> None:
        def write(path: Path, replace: bool) -> None:
            teams.save(self.runner.session.context(), path, replace)

        paths.save_as(self.runner, "Save teams", "teams", ".json", write)

    def action_reset(self) -> None:
        team = self.roster.team
        choices: list[Choice[Action]] = [
            Choice(teams.reset, "Barbarian against Orc", "with the usual controls"),
            Choice(partial(teams.reset, keep_packs=False), "The same, and drop the added packs"),
            Choice(partial(teams.replace_team, team=team, fighters=()), f"Empty Team {team + 1}"),
        ]
        self.runner.choose("Reset", choices)
