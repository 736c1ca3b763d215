"""What can be done with the selected figure, door, piece or room, each with its key."""

from functools import partial

from gmscreen.app.quest.presenter import has_rolls, quest_of
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.offers import (
    WOUNDING_HINT,
    Offer,
    followed_by,
    for_choices,
    healing,
    tab_offer,
    wounding,
)
from gmscreen.app.table.prompt import Answer
from gmscreen.app.table.tab import TableTab
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.plan.steps import area_address, area_of
from gmscreen.quest.play.attempts import traps_reached
from gmscreen.quest.play.conditions import UNTIL_MIND_ROLL
from gmscreen.quest.play.figures import figure_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import usables
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.views.room_key import room_title
from gmscreen.session.actions import fighting, playing


async def offer(table: TableTab) -> None:
    """List what can be done with the selection, and do what the GM chooses."""
    quest = quest_of(table.runner)
    thing = table.selection.thing
    rows = [row for row in table.figures() if row.id == thing]
    pieces = {**quest.scenario.pieces, **{piece.id: piece for piece in quest.play.arrivals}}
    hints = []
    if rows:
        title = rows[0].name
        offers = _for_figure(table, quest, rows[0])
        offers.append(Answer(partial(_offer_for_place, table), text="Something else…"))
        hints = [WOUNDING_HINT] if rows[0].left else []
    elif thing in pieces:
        title = pieces[thing].name
        offers = _for_piece(table, quest, pieces[thing])
    elif thing:
        title = "Door" if thing in quest.scenario.doors else "Corner"
        offers = _for_way(table, quest, thing)
        offers.append(Answer(partial(_offer_for_place, table), text="Something else…"))
    else:
        area = area_of(table.selection.address) or area_of(table.place().address)
        title = room_title(quest.scenario, area)
        offers = _for_area(table, quest, area)
    chosen = await table.ask(title, offers, hints)
    await chosen()


async def _offer_for_place(table: TableTab) -> None:
    table.action_deselect()
    await offer(table)


def _for_figure(table: TableTab, quest: Quest, row: FigureRow) -> list[Offer]:
    figure = figure_of(quest, row.id)
    change = partial(_change_body, table, row.id)
    attack = partial(table.do, partial(fighting.attack, by=row.id))
    use = partial(table.do, partial(fighting.use, by=row.id))
    offers: list[Offer] = []
    if row.left:
        offers.append(Answer(attack, "a", "Attack someone"))
        if usables(quest, figure):
            offers.append(Answer(use, "c", "Cast or use"))
        offers += wounding(row, change)
        offers += _for_conditions(table, quest, figure)
    else:
        tend = partial(table.do, partial(fighting.tend, id=row.id))
        offers.append(Answer(tend, "d", "Rescue, or death"))
    offers += healing(table, row, change, "Body")
    if isinstance(figure, Hero):
        offers.append(tab_offer(table, "i", "Open the sheet", "sheet"))
    elif row.id in quest.scenario.pieces:
        offers.append(tab_offer(table, "m", "Move", "move"))
    return offers


def _for_conditions(table: TableTab, quest: Quest, figure: Figure) -> list[Offer]:
    offers: list[Offer] = []
    if quest.play.conditions_of(figure, *UNTIL_MIND_ROLL):
        shake_off = partial(table.do, partial(fighting.shake_off, id=figure.id))
        offers.append(Answer(shake_off, "s", "Shake off a spell"))
    if quest.play.conditions_of(figure):
        end = partial(table.do, partial(fighting.end_condition, id=figure.id))
        offers.append(Answer(end, "e", "End an effect"))
    return offers


async def _change_body(table: TableTab, id: str, change: int) -> None:
    await table.do(partial(playing.change_body, id=id, change=change))
    if id not in [row.id for row in table.figures()]:
        table.action_deselect()


def _for_piece(table: TableTab, quest: Quest, piece: Piece) -> list[Offer]:
    offers: list[Offer] = []
    if piece.kind == "trap":
        offers.append(tab_offer(table, "x", "Spring, disarm or jump", "trap"))
    if piece.kind == "ally":
        join = partial(table.do, partial(playing.join, id=piece.id))
        offers.append(Answer(join, "a", "Join the party"))
    if piece.id in quest.scenario.pieces:
        offers.append(tab_offer(table, "m", "Move", "move"))
    return followed_by(offers, _for_area(table, quest, piece.area))


def _for_way(table: TableTab, quest: Quest, id: str) -> list[Offer]:
    offers = []
    if id not in quest.play.opened:
        offers.append(tab_offer(table, "space", "Open", "open"))
    if id in quest.scenario.doors:
        offers.append(tab_offer(table, "m", "Move", "move"))
    return offers


def _for_area(table: TableTab, quest: Quest, area: str) -> list[Offer]:
    """The game's choices, and the GM's own tools. Those for a hidden room come first."""
    read = tab_offer(table, "A", "Read all about it", "read")
    if area not in quest.scenario.rooms or quest.is_revealed(area):
        tools = [tab_offer(table, "w", "Wandering monster", "wander"), read]
        if traps_reached(quest):
            tools.insert(0, tab_offer(table, "x", "Deal with a trap", "trap"))
        return followed_by(for_choices(table), tools)
    tools = [tab_offer(table, "R", "Reveal the room", "reveal"), read]
    if has_rolls(quest, area_address(area)):
        tools.append(tab_offer(table, "B", "Reroll toward a danger", "balance"))
    tools.append(tab_offer(table, "F", "Monsters to Team 2", "send"))
    return followed_by(tools, for_choices(table))
