"""The form for a battle's controls, which the Teams and Battle tabs share."""

from functools import partial

from gmscreen.app.runner import ActionRunner
from gmscreen.session.actions import teams
from gmscreen.session.decisions import Action

_HINTS = {
    "iterations": "fights in a run",
    "distance": "adjacent, short, medium, long or squares",
    "format": "text, csv, tsv, json, markdown or bbcode",
    "log_buffer": "fights a screen update, when streaming",
    "seed": "empty for a fresh one each run",
    "round_limit": "then it is a draw",
    "first_team": "1 or 2",
    "targeting": "weakest or random",
    "frontage": "figures abreast in a doorway; 0 for all",
}
_LABELS = {name: name.replace("_", " ").capitalize() for name in _HINTS}


async def edit_controls(runner: ActionRunner) -> None:
    """Ask for the controls."""

    def action_for(typed: dict[str, str]) -> Action:
        changes = {name: text or None for name, text in typed.items()}
        return partial(teams.set_controls, changes=changes)

    controls = teams.current(runner.session.context()).battle.controls.model_dump()
    values = {name: "" if controls[name] is None else str(controls[name]) for name in _HINTS}
    await runner.amend("Battle controls", values, _LABELS, action_for, hints=list(_HINTS.values()))
