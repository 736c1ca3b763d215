"""The form for a battle's controls, which the Teams and Battle tabs share."""

from functools import partial

from gmscreen.app.runner import ActionRunner
from gmscreen.session.actions import teams
from gmscreen.session.actions.context import Action

_HINTS = {
    "iterations": "fights in a run",
    "distance": "adjacent, short, medium, long or squares",
    "format": "text, csv, tsv or json, for copying",
    "log_buffer": "fights a screen update, when streaming",
    "seed": "empty for a fresh one each run",
    "round_limit": "then it is a draw",
    "first_team": "1 or 2",
    "targeting": "weakest or random",
    "frontage": "figures abreast in a doorway; 0 for all",
}
_NAMES = {name.replace("_", " ").capitalize(): name for name in _HINTS}


def edit_controls(runner: ActionRunner) -> None:
    """Ask for the controls."""

    def action_for(typed: dict[str, str]) -> Action:
        changes = {_NAMES[label]: text or None for label, text in typed.items()}
        return partial(teams.set_controls, changes=changes)

    now = teams.current(runner.session.context()).battle.controls.model_dump()
    fields = {label: "" if now[name] is None else str(now[name]) for label, name in _NAMES.items()}
    runner.amend("Battle controls", fields, action_for, hints=list(_HINTS.values()))
