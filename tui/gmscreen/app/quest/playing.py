"""The menus and forms of a quest in play."""

from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.spans import aloud, fact, par
from gmscreen.app.widgets.standings import party_pars
from gmscreen.base.errors import GmError, Refusal
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.play import attempts, exploring, goal, newcomers
from gmscreen.quest.play.events import Attempt, Sought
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


def _attempt_choice(quest: Quest, attempt: Attempt, text: str) -> Choice[Action]:
    action = partial(playing.attempt, tried=attempt)
    return Choice(action, text, _brief(attempts.against(quest, attempt)))


async def search(runner: ActionRunner, quest: Quest, square: Square) -> None:
    """Offer the searches of a place, saying which the rules would not allow."""
    choices: list[Choice[Action]] = [
        Choice(
            partial(playing.search, square=square, what=what),
            f"For {what}",
            _brief(exploring.against_search(quest, square, what)),
            hotkey,
        )
        for what, hotkey in _SEARCH_KEYS.items()
    ]
    for hero in quest.play.heroes:
        attempt = Attempt(what="treasure", hero=hero.id, square=square)
        choices.append(_attempt_choice(quest, attempt, f"For treasure: {hero.name}"))
    action = await runner.choose(f"Search {area_name(quest.board.area[square])}", choices)
    await runner.do(action)


async def trap(runner: ActionRunner, quest: Quest, selected: str, square: Square) -> None:
    """Offer to spring or disarm the selected trap, or one of those on revealed squares."""
    traps = [trap for trap in quest.scenario.of_kind("trap") if trap.id == selected] or [
        trap
        for trap in quest.scenario.of_kind("trap")
        if not quest.play.revealed.isdisjoint(trap.squares)
        and quest.play.spent.get(trap.id) != "gone"
    ]
    traps.sort(key=lambda trap: apart(trap.squares[0], square))
    if not traps:
        raise GmError("There is no trap on any revealed square.")
    chosen = traps[0]
    if len(traps) > 1:
        choices = [
            Choice(trap, trap.name, f"{area_name(trap.area)}, {trap_state(quest, trap)}")
            for trap in traps
        ]
        chosen = await runner.choose("Which trap?", choices)
    await _handle_trap(runner, quest, chosen)


def trap_state(quest: Quest, trap: Piece) -> str:
    """Hidden, found, sprung or gone."""
    return quest.play.spent.get(trap.id) or ("found" if trap.id in quest.play.found else "hidden")


async def _handle_trap(runner: ActionRunner, quest: Quest, trap: Piece) -> None:
    attempts_ = [
        Attempt(what=what, hero=hero.id, square=trap.squares[0], trap=trap.id)
        for what in ("spring", "disarm")
        for hero in quest.play.heroes
    ]
    choices = [
        _attempt_choice(quest, tried, f"{quest.play.party.hero(tried.hero).name} {tried.what}s it")
        for tried in attempts_
    ]
    action = await runner.choose(trap.name, choices)
    await runner.do(action)


def tracked(quest: Quest) -> list[Tracked]:
    """Living monsters, nearest first; then the party; then the slain."""
    play, here = quest.play, quest.play.here or (0, 0)
    monsters = sorted(
        monsters_met(quest.board, quest.scenario, play),
        key=lambda m: apart(min(m.squares, default=here), here),
    )
    rows = [
        Tracked(
            m.id,
            m.name,
            play.body(m),
            full_body(m),
            _fighting_line(m) if m.squares else "waiting to come on",
        )
        for m in monsters
    ]
    heroes = [Tracked(hero.id, hero.name, play.body(hero), hero.stats.body) for hero in play.heroes]
    return [*(row for row in rows if row.left), *heroes, *(row for row in rows if not row.left)]


def _fighting_line(monster: Piece) -> str:
    stats = f"A{monster.stats.attack} D{monster.stats.defense} · " if monster.stats else ""
    return stats + area_name(monster.area)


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


async def ally(runner: ActionRunner, quest: Quest) -> None:
    """Let an ally join, asking which if there are several."""
    allies = newcomers.allies_met(quest)
    if not allies:
        raise GmError("The heroes have met no ally who could join.")
    chosen = allies[0]
    if len(allies) > 1:
        choices = [Choice(ally, ally.name, area_name(ally.area)) for ally in allies]
        chosen = await runner.choose("Who joins?", choices)
    await runner.do(partial(playing.join, id=chosen.id))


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
