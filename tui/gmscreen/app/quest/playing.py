"""The menus and forms of a quest in play."""

from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.quest import fighting
from gmscreen.app.runner import ActionRunner
from gmscreen.app.table.prompt import Answer, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.app.widgets.spans import aloud, fact, par
from gmscreen.app.widgets.standings import party_pars
from gmscreen.base.errors import GmError, Refusal
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.play import attempts, exploring, goal
from gmscreen.quest.play.events import Attempt, Sought
from gmscreen.quest.play.figures import labels
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import full_body
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.quest.views.scene import standings
from gmscreen.session.actions import playing
from gmscreen.session.actions.context import Action

_SEARCH_KEYS: dict[Sought, str] = {"traps": "t", "secret doors": "s"}


def _brief(refusal: Refusal | None) -> str:
    return refusal.brief if refusal else ""


def _attempt_answer(quest: Quest, attempt: Attempt, text: str) -> Answer[Action]:
    action = partial(playing.attempt, tried=attempt)
    return Answer(action, text=text, against=_brief(attempts.against(quest, attempt)))


async def search(table: TableTab, quest: Quest, square: Square) -> None:
    """Offer the searches of a place, saying which the rules would not allow."""
    answers: list[Answer[Action]] = []
    for what, hotkey in _SEARCH_KEYS.items():
        action = partial(playing.search, square=square, what=what)
        against = _brief(exploring.against_search(quest, square, what))
        answers.append(Answer(action, hotkey, f"For {what}", against=against))
    for hero in quest.play.heroes:
        attempt = Attempt(what="treasure", hero=hero.id, square=square)
        answers.append(_attempt_answer(quest, attempt, f"For treasure: {hero.name}"))
    answers = [answer._replace(is_likely=not answer.against) for answer in answers]
    place = area_name(quest.board.area[square])
    await fighting.do(table, await table.ask(f"Search {place}", with_keys(answers)))


async def trap(table: TableTab, quest: Quest, selected: str, square: Square) -> None:
    """Offer to deal with the selected trap, or with one of those on revealed squares."""
    traps = _traps_at_hand(quest, selected)
    traps.sort(key=lambda trap: apart(trap.squares[0], square))
    if not traps:
        raise GmError("There is no trap on any revealed square.")
    chosen = traps[0]
    if len(traps) > 1:
        answers = [
            Answer(trap, text=trap.name, thing=trap.id, about=_trap_place(quest, trap))
            for trap in traps
        ]
        chosen = await table.ask("Which trap?", with_keys(answers))
    table.select_thing(chosen.id)
    await _handle_trap(table, quest, chosen)


def _traps_at_hand(quest: Quest, selected: str) -> list[Piece]:
    traps = quest.scenario.of_kind("trap")
    pointed_at = [trap for trap in traps if trap.id == selected]
    revealed = [trap for trap in traps if not quest.play.revealed.isdisjoint(trap.squares)]
    return pointed_at or [trap for trap in revealed if trap_state(quest, trap) != "gone"]


def _trap_place(quest: Quest, trap: Piece) -> str:
    return f"In {area_name(trap.area)}, {trap_state(quest, trap)}."


def trap_state(quest: Quest, trap: Piece) -> str:
    """Hidden, found, sprung or gone."""
    return quest.play.spent.get(trap.id) or ("found" if trap.id in quest.play.found else "hidden")


async def _handle_trap(table: TableTab, quest: Quest, trap: Piece) -> None:
    answers = []
    for what in ("spring", "disarm", "jump"):
        for hero in quest.play.heroes:
            attempt = Attempt(what=what, hero=hero.id, square=trap.squares[0], trap=trap.id)
            answers.append(_attempt_answer(quest, attempt, f"{hero.name} {what}s it"))
    await fighting.do(table, await table.ask(trap.name, with_keys(answers)))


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
    choices = [Choice(holder, holder.name, f"{holder.gold} gold") for holder in holders]
    holder = await runner.choose("Gold and finds", choices)

    def action_for(gold: str, gained: str, used: str) -> Action:
        amount = number(gold or "0", "Gold", -MAX_GOLD, MAX_GOLD)
        return partial(playing.change_purse, hero=holder.id, gold=amount, gained=gained, used=used)

    carried = [item.name for item in holder.inventory]
    about = f"Has {holder.gold} gold. " + ", ".join(carried)
    fields = {"Gold, + or -": "", "Gains": "", "Uses up": ""}
    await runner.do_typed(holder.name, fields, action_for, about=about, suggestions=carried)


def summary_sheet(quest: Quest) -> Sheet:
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
        *(fact(*line) for line in goal.summary(quest)),
        par(),
        *party_pars(standings(play)),
    ]
    return Sheet(
        quest.title,
        [*lines, par(), par("For the GM alone", "title"), *(fact(*line) for line in secrets)],
    )
