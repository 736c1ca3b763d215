"""Moving a door or a piece of a quest."""

from functools import partial

from gmscreen.app.adventure.presenter import Selection
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.mover import Mover
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.map_view import Spot
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, edge
from gmscreen.quest.plan.steps import area_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.views.room_key import door_name
from gmscreen.rolling.tree import within
from gmscreen.session.actions import quests


async def move(runner: ActionRunner, quest: Quest, chart: Chart, selection: Selection) -> None:
    """Ask where the selected thing is to go, and first which one if several are selected."""
    if not quest.finished:
        raise GmError("Set the board first (f); until then, doors and pieces are only a draft.")
    id = selection.thing or await _choose_thing(runner, quest, selection.address)
    places = placing.places(quest.board, quest.scenario, id)
    if not places:
        raise GmError("There is no free square for it.")
    spots: list[list[Spot]]
    if id in quest.scenario.doors:
        name = "door"
        present = tuple(quest.scenario.doors[id].edge)
        spots = [[edge(*place)] for place in places]
    else:
        name = quest.scenario.pieces[id].name
        present = quest.scenario.pieces[id].squares
        spots = [list(place) for place in places]
    start = places.index(present) if present in places else 0
    index = await runner.ask(Mover(name, chart, spots, start))
    await runner.do(partial(quests.move, id=id, place=places[index]))


async def _choose_thing(runner: ActionRunner, quest: Quest, address: str) -> str:
    choices = _doors_at(quest, address) + _pieces_at(quest, address)
    if not choices:
        raise GmError("Select a room, a door or a piece to move.")
    if len(choices) == 1:
        return choices[0].value
    return await runner.choose("Move", choices)


def _doors_at(quest: Quest, address: str) -> list[Choice[str]]:
    area = area_of(address)
    is_heading = address not in quest.tree.rolls
    if area == CORRIDOR or not (is_heading or address.endswith("/doors")):
        return []
    return [
        Choice(door.id, door_name(quest, door))
        for door in quest.scenario.doors.values()
        if area in map(quest.board.area.get, door.edge)
    ]


def _pieces_at(quest: Quest, address: str) -> list[Choice[str]]:
    pieces = [piece for piece in quest.scenario.pieces.values() if piece.kind != "block"]
    if address in quest.tree.rolls:
        pieces = [piece for piece in pieces if within(piece.source, address)]
    else:
        pieces = [piece for piece in pieces if piece.area == area_of(address)]
    return [Choice(piece.id, piece.name) for piece in pieces]
