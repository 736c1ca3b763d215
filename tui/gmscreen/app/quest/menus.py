"""The lists and forms that a quest opens over the board, in play or to move a door or a piece."""

from functools import partial

from gmscreen.app.adventure.presenter import Selection
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.dialogs.mover import Mover
from gmscreen.app.dialogs.reader import Reader
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.spans import aloud, fact, par
from gmscreen.app.widgets.standings import party_pars
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.maps.chart import Chart, Spot, apart, edge
from gmscreen.quest.plan.steps import area_of
from gmscreen.quest.play import winning
from gmscreen.quest.play.figures import labels
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import full_body
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.views.room_key import door_name
from gmscreen.quest.views.scene import standings
from gmscreen.rolling.tree import within
from gmscreen.session.actions import playing, quests
from gmscreen.session.decisions import Action


def tracked(quest: Quest) -> list[Tracked]:
    """Living monsters, nearest first; then the party; then the slain."""
    play, here = quest.play, quest.play.here or (0, 0)
    monsters = sorted(
        monsters_met(quest.board, quest.scenario, play),
        key=lambda m: apart(min(m.squares, default=here), here),
    )
    called = labels(quest)
    rows = [
        Tracked(
            m.id,
            called[m.id].name,
            play.body(m),
            full_body(m),
            _fighting_line(m) if m.squares else "waiting to come on",
        )
        for m in monsters
    ]
    heroes = [Tracked(hero.id, hero.name, play.body(hero), full_body(hero)) for hero in play.heroes]
    return [*(row for row in rows if row.left), *heroes, *(row for row in rows if not row.left)]


def _fighting_line(monster: Piece) -> str:
    stats = monster.geared_stats
    dice = f"A{monster.most_dice} D{stats.defense} · " if stats else ""
    return dice + area_name(monster.area)


async def purse(runner: ActionRunner, quest: Quest) -> None:
    """Ask whose gold and finds to change, and then how."""
    holders = [*quest.play.heroes, quest.play.party.common]
    choices = [MenuItem(holder, holder.name, f"{holder.gold} gold") for holder in holders]
    holder = await runner.choose("Gold and finds", choices)

    def action_for(gold: str, gained: str, used: str) -> Action:
        amount = number(gold or "0", "Gold", -MAX_GOLD, MAX_GOLD)
        return partial(playing.change_purse, hero=holder.id, gold=amount, gained=gained, used=used)

    carried = [item.name for item in holder.inventory]
    about = f"Has {holder.gold} gold. " + ", ".join(carried)
    fields = {"Gold, + or -": "", "Gains": "", "Uses up": ""}
    await runner.do_typed(holder.name, fields, action_for, about=about, suggestions=carried)


def summary_sheet(quest: Quest) -> Reader:
    """How the quest has gone, with what the heroes have missed."""
    play, scenario = quest.play, quest.scenario
    unseen = [letter for letter in sorted(scenario.rooms) if not quest.is_revealed(letter)]
    missed = [
        str(card)
        for room in scenario.rooms.values()
        for card in room.finds
        if card.id not in play.taken
    ]
    secrets = [
        ("Rooms not seen", " ".join(unseen) or "none"),
        ("Never found", ", ".join(missed) or "nothing"),
    ]
    story = (
        [*aloud(scenario.story.briefing), fact("To win", scenario.story.win)]
        if scenario.story
        else []
    )
    lines = [
        *story,
        *(fact(*line) for line in winning.summary(quest)),
        par(),
        *party_pars(standings(play)),
    ]
    return Reader(
        quest.title,
        [*lines, par(), par("For the GM alone", "title"), *(fact(*line) for line in secrets)],
    )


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


def _doors_at(quest: Quest, address: str) -> list[MenuItem[str]]:
    area = area_of(address)
    is_heading = address not in quest.tree.rolls
    if area == CORRIDOR or not (is_heading or address.endswith("/doors")):
        return []
    return [
        MenuItem(door.id, door_name(quest, door))
        for door in quest.scenario.doors.values()
        if area in map(quest.board.area.get, door.edge)
    ]


def _pieces_at(quest: Quest, address: str) -> list[MenuItem[str]]:
    pieces = [piece for piece in quest.scenario.pieces.values() if piece.kind != "block"]
    if address in quest.tree.rolls:
        pieces = [piece for piece in pieces if within(piece.source, address)]
    else:
        pieces = [piece for piece in pieces if piece.area == area_of(address)]
    return [MenuItem(piece.id, piece.name) for piece in pieces]
