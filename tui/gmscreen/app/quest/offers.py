"""What can be done with the selected figure, door, piece or room, each with its key."""

from functools import partial

from gmscreen.app.quest import casting, fighting
from gmscreen.app.quest.presenter import has_rolls
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.offers import WOUNDING_HINT, Offer, healing, tab_offer, wounding
from gmscreen.app.table.prompt import Answer, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.generation.steps import area_address, area_of
from gmscreen.quest.play.conditions import UNTIL_MIND_ROLL
from gmscreen.quest.play.events import ShakeOff
from gmscreen.quest.play.figures import figure_of
from gmscreen.quest.play.goal import goal_met
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import usables
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import room_title
from gmscreen.session.actions import playing
from gmscreen.session.actions.fighting import end_condition


async def offer(table: TableTab) -> None:
    """List what can be done with the selection, and do what the GM chooses."""
    quest = fighting.quest_of(table)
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
        offers = _for_the_moment(table, quest, _for_area(table, quest, area))
    chosen = await table.ask(title, offers, hints)
    await chosen()


async def _offer_for_place(table: TableTab) -> None:
    table.action_deselect()
    await offer(table)


def _for_figure(table: TableTab, quest: Quest, row: FigureRow) -> list[Offer]:
    figure = figure_of(quest, row.id)
    change = partial(_change_body, table, row.id)
    offers: list[Offer] = []
    if row.left:
        offers.append(Answer(partial(fighting.attack_by, table, row.id), "a", "Attack someone"))
        if usables(quest, figure):
            offers.append(Answer(partial(casting.cast_by, table, row.id), "c", "Cast or use"))
        offers += wounding(row, change)
        offers += _for_conditions(table, quest, figure)
    else:
        offers.append(Answer(partial(fighting.tend, table, row.id), "d", "Rescue, or death"))
    offers += healing(table, row, change, "Body")
    if isinstance(figure, Hero):
        offers.append(tab_offer(table, "i", "Open the sheet", "sheet"))
    elif row.id in quest.scenario.pieces:
        offers.append(tab_offer(table, "m", "Move", "move"))
    return offers


def _for_conditions(table: TableTab, quest: Quest, figure: Figure) -> list[Offer]:
    offers: list[Offer] = []
    if quest.play.conditions_of(figure, *UNTIL_MIND_ROLL):
        shake_off = partial(fighting.fight, table, ShakeOff(figure=figure.id))
        offers.append(Answer(shake_off, "s", "Shake off a spell"))
    if quest.play.conditions_of(figure):
        offers.append(Answer(partial(_end_condition, table, figure), "e", "End an effect"))
    return offers


async def _change_body(table: TableTab, id: str, change: int) -> None:
    await fighting.do(table, partial(playing.change_body, id=id, change=change))
    if id not in [row.id for row in table.figures()]:
        table.action_deselect()


async def _end_condition(table: TableTab, figure: Figure) -> None:
    conditions = fighting.quest_of(table).play.conditions_of(figure)
    answers = [Answer(place, text=str(condition)) for place, condition in enumerate(conditions)]
    place = await table.ask("End which?", with_keys(answers))
    await table.runner.do(partial(end_condition, id=figure.id, place=place))


def _for_piece(table: TableTab, quest: Quest, piece: Piece) -> list[Offer]:
    offers: list[Offer] = []
    if piece.kind == "trap":
        offers.append(tab_offer(table, "x", "Spring, disarm or jump", "trap"))
    if piece.kind == "ally":
        join = partial(table.runner.do, partial(playing.join, id=piece.id))
        offers.append(Answer(join, "a", "Join the party"))
    if piece.id in quest.scenario.pieces:
        offers.append(tab_offer(table, "m", "Move", "move"))
    return offers + _for_area(table, quest, piece.area)


def _for_the_moment(table: TableTab, quest: Quest, others: list[Offer]) -> list[Offer]:
    """A place's offers, after what a fight or a won quest calls for."""
    end = tab_offer(table, "C", "End the quest", "end")
    if table.monsters_about():
        attack = tab_offer(table, "a", "Attack", "attack")
        return [attack, tab_offer(table, "c", "Cast or use", "cast"), *others, end]
    if quest.play.won or goal_met(quest):
        return [end, *others]
    return [*others, end]


def _for_way(table: TableTab, quest: Quest, id: str) -> list[Offer]:
    offers = []
    if id not in quest.play.opened:
        offers.append(tab_offer(table, "space", "Open", "open"))
    if id in quest.scenario.doors:
        offers.append(tab_offer(table, "m", "Move", "move"))
    return offers


def _for_area(table: TableTab, quest: Quest, area: str) -> list[Offer]:
    is_room = area in quest.scenario.rooms
    if is_room and not quest.is_revealed(area):
        offers = [tab_offer(table, "R", "Reveal the room", "reveal")]
    else:
        offers = [
            tab_offer(table, "s", "Search", "search"),
            tab_offer(table, "o", "Open a door", "choose_way"),
            tab_offer(table, "x", "Deal with a trap", "trap"),
            tab_offer(table, "w", "Wandering monster", "wander"),
        ]
    offers.append(tab_offer(table, "A", "Read all about it", "read"))
    if is_room and not quest.is_revealed(area):
        if has_rolls(quest, area_address(area)):
            offers.append(tab_offer(table, "B", "Reroll toward a danger", "balance"))
        offers.append(tab_offer(table, "F", "Monsters to Team 2", "send"))
    return offers
