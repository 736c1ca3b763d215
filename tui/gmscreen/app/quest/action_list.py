"""What `enter` lists: the next steps outside play, and in play what the selection can do."""

from functools import partial

from gmscreen.app.adventure.presenter import Selection
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.play.action_list import (
    LIST_HINT,
    WOUNDING_HINT,
    ActionItem,
    followed_by,
    for_choices,
    healing,
    marking,
    tab_offer,
    way_offer,
    wounding,
)
from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.play.keys import NEXT
from gmscreen.app.play.tab import PlayTab
from gmscreen.app.prompt import PromptItem
from gmscreen.app.quest.presenter import has_rolls, quest_of
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.plan.steps import area_address, area_of
from gmscreen.quest.play.attempts import traps_reached
from gmscreen.quest.play.conditions import UNTIL_MIND_ROLL
from gmscreen.quest.play.figures import figure_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import usables
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.views.room_key import room_title
from gmscreen.session.actions import fighting, playing
from gmscreen.session.line_ups import boss_in

_NEW = MenuItem("new", "A new quest…", "rolled, drawn or from a file", "N")
_HEROES = MenuItem("party", "Choose the heroes", key="H")


async def offer(tab: PlayTab) -> None:
    """List what can be done with the selection, and do what the GM chooses."""
    quest = quest_of(tab.runner)
    thing = tab.selection.thing
    rows = [row for row in tab.figures() if row.id == thing]
    pieces = {**quest.scenario.pieces, **{piece.id: piece for piece in quest.play.arrivals}}
    hints = [LIST_HINT]
    if rows:
        title = rows[0].name
        offers = _for_figure(tab, quest, rows[0])
        offers.append(PromptItem(partial(_offer_for_place, tab), text="Something else…"))
        if rows[0].left:
            hints.append(WOUNDING_HINT)
    elif thing in pieces:
        title = pieces[thing].name
        offers = _for_piece(tab, quest, pieces[thing])
    elif thing:
        title = "Door" if thing in quest.scenario.doors else "Corner"
        offers = _for_way(tab, quest, thing)
        offers.append(PromptItem(partial(_offer_for_place, tab), text="Something else…"))
    else:
        area = area_of(tab.selection.address) or area_of(tab.place().address)
        title = room_title(quest.scenario, area)
        offers = _for_area(tab, quest, area)
    chosen = await tab.ask(title, offers, hints)
    await chosen()


async def _offer_for_place(tab: PlayTab) -> None:
    tab.action_deselect()
    await offer(tab)


def _for_figure(tab: PlayTab, quest: Quest, row: FigureRow) -> list[ActionItem]:
    figure = figure_of(quest, row.id)
    change = partial(_change_body, tab, row.id)
    attack = partial(tab.do, partial(fighting.attack, by=row.id))
    use = partial(tab.do, partial(fighting.use, by=row.id))
    offers: list[ActionItem] = []
    if row.left:
        offers.append(PromptItem(attack, "a", "Attack someone"))
        if usables(quest, figure):
            offers.append(PromptItem(use, "c", "Cast or use"))
        offers += wounding(row, change)
        offers.append(marking(tab, row, fighting.mark))
        offers += _for_conditions(tab, quest, figure)
    else:
        tend = partial(tab.do, partial(fighting.tend, id=row.id))
        offers.append(PromptItem(tend, "d", "Rescue, or death"))
    offers += healing(tab, row, change, "Body")
    if isinstance(figure, Hero):
        offers.append(tab_offer(tab, "i", "Open the sheet", "sheet"))
    elif row.id in quest.scenario.pieces:
        offers.append(tab_offer(tab, "m", "Move", "move"))
    return offers


def _for_conditions(tab: PlayTab, quest: Quest, figure: Figure) -> list[ActionItem]:
    offers: list[ActionItem] = []
    if quest.play.conditions_of(figure, *UNTIL_MIND_ROLL):
        shake_off = partial(tab.do, partial(fighting.shake_off, id=figure.id))
        offers.append(PromptItem(shake_off, "s", "Shake off a spell"))
    if quest.play.conditions_of(figure):
        end = partial(tab.do, partial(fighting.end_condition, id=figure.id))
        offers.append(PromptItem(end, "e", "End an effect"))
    return offers


async def _change_body(tab: PlayTab, id: str, change: int) -> None:
    await tab.do(partial(playing.change_body, id=id, change=change))
    if id not in [row.id for row in tab.figures()]:
        tab.action_deselect()


def _for_piece(tab: PlayTab, quest: Quest, piece: Piece) -> list[ActionItem]:
    offers: list[ActionItem] = []
    if piece.kind == "trap":
        offers.append(tab_offer(tab, "x", "Spring, disarm or jump", "trap"))
    if piece.kind == "ally":
        join = partial(tab.do, partial(playing.join, id=piece.id))
        offers.append(PromptItem(join, "a", "Join the party"))
    if piece.id in quest.scenario.pieces:
        offers.append(tab_offer(tab, "m", "Move", "move"))
    return followed_by(offers, _for_area(tab, quest, piece.area))


def _for_way(tab: PlayTab, quest: Quest, id: str) -> list[ActionItem]:
    offers = []
    if id not in quest.play.opened:
        offers.append(tab_offer(tab, "space", "Open", "open"))
    if id in quest.scenario.doors:
        offers.append(tab_offer(tab, "m", "Move", "move"))
    return offers


def _for_area(tab: PlayTab, quest: Quest, area: str) -> list[ActionItem]:
    """The game's choices, and the GM's own tools. Those for a hidden room come first."""
    read = tab_offer(tab, "A", "Read all about it", "read")
    if area not in quest.scenario.rooms or quest.is_revealed(area):
        tools = [tab_offer(tab, "w", "Wandering monster", "wander"), read, way_offer(tab)]
        if traps_reached(quest):
            tools.insert(0, tab_offer(tab, "x", "Deal with a trap", "trap"))
        first = next(tab.choices(), None)
        queue = (
            [tab_offer(tab, "space", "Fight, turn by turn", NEXT)] if first and first.turn else []
        )
        return followed_by(queue + for_choices(tab), tools)
    tools = [tab_offer(tab, "R", "Reveal the room", "reveal"), read]
    if has_rolls(quest, area_address(area)) or boss_in(quest, area):
        tools.append(tab_offer(tab, "B", "Set its danger", "balance"))
    tools.append(tab_offer(tab, "F", "Monsters to Team 2", "send"))
    return followed_by(tools, for_choices(tab))


def next_steps(quest: Quest | None, selection: Selection) -> list[MenuItem[str]]:
    """The likeliest next step first, then what can be done with the selection."""
    if quest is None:
        return [MenuItem("advance('all')", "Roll a whole quest", key="f"), _NEW, _HEROES]
    if quest.play.ending:
        shop = MenuItem("app.tab('party')", "Go to the party", "to shop", "6")
        return [_NEW, shop, MenuItem("summary", "Sum up the quest", key="S")]
    if not quest.finished:
        return [
            MenuItem("advance('all')", "Finish the quest", "all the remaining rolls", "f"),
            MenuItem("advance('step')", "Finish this step", key="s"),
            *_for_selection(quest, selection),
            _NEW,
        ]
    return [
        MenuItem("set_out", "Start…", "see how deadly it is, and play"),
        *_for_selection(quest, selection),
        MenuItem("draw", "Edit the map", key="M"),
        _HEROES,
        _NEW,
    ]


def _for_selection(quest: Quest, selection: Selection) -> list[MenuItem[str]]:
    roll = quest.tree.rolls.get(selection.address)
    area = area_of(selection.address)
    found = [MenuItem("move", "Move it", key="m")] if selection.thing else []
    if roll:
        return [
            *found,
            MenuItem("reroll", "Reroll", roll.label, "r"),
            MenuItem("pick", "Pick its row", key="p"),
            MenuItem("real_dice", "Type real dice for it", key="d"),
            MenuItem("edit", "Edit it", key="e"),
            MenuItem("lock", "Unlock it" if roll.locked else "Lock it", key="L"),
        ]
    if has_rolls(quest, selection.address):
        found.append(MenuItem("reroll", "Reroll", area_name(area) if area else "all of it", "r"))
    if area and quest.finished and not selection.thing:
        found.append(MenuItem("edit", "Edit the monsters", area_name(area), "e"))
        if area in quest.scenario.rooms and boss_in(quest, area):
            found.append(MenuItem("balance", "Set its danger", "or balance its boss", "B"))
    return found
