"""Attacks at the table, and what follows any deed: a first blow, a rescue or a death."""

from collections.abc import Sequence
from functools import partial

from gmscreen.app.quest.counting import ask_count
from gmscreen.app.quest.ending import end_quest
from gmscreen.app.table.prompt import Answer, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.base.errors import GmError, Objection
from gmscreen.base.words import counted
from gmscreen.campaign.ending import is_wiped_out
from gmscreen.heroes.party import COMMON
from gmscreen.quest.play.attacks import Arm, arms, has_just_arrived
from gmscreen.quest.play.deaths import newly_fallen
from gmscreen.quest.play.doing import CountNeeded
from gmscreen.quest.play.events import Attempt, EndRound, ShakeOff, Strike, Use
from gmscreen.quest.play.figures import figure_of, name_of
from gmscreen.quest.play.newcomers import allies_met
from gmscreen.quest.play.state import Play
from gmscreen.quest.play.usables import rescues
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.session.actions import fighting, playing
from gmscreen.session.actions.context import Action

Fought = Strike | Use | ShakeOff | EndRound
JOIN_KEYS = "JKLMN"


def quest_of(table: TableTab) -> Quest:
    """The quest as it stands now, which is not always as it stood before a question."""
    quest = table.runner.state.quest
    if quest is None:
        raise GmError("Nothing has been rolled yet. Press space.")
    return quest


async def do(table: TableTab, action: Action) -> None:
    """Do an action, and then ask about what it leads to."""
    before = quest_of(table).play
    await table.runner.do(action)
    await _follow_up(table, before)


async def fight(table: TableTab, tried: Fought) -> None:
    """The same for something whose dice may be typed. Nothing is recorded until all are known."""
    before = quest_of(table).play
    insist = False
    while True:
        try:
            table.runner.do_once(partial(fighting.fight, tried=tried), insist)
            break
        except CountNeeded as need:
            tried = await _answered(table, tried, need)
        except Objection as objection:
            await table.runner.confirm(str(objection), "Do it anyway")
            insist = True
    await _follow_up(table, before)


async def _answered(table: TableTab, tried: Fought, need: CountNeeded) -> Fought:
    """With one more count, or else with another weapon."""
    lead = f"{need.label} with "
    others = []
    if isinstance(tried, Strike) and need.key == "attacks":
        in_hand, *spares = _arms_in_turn(quest_of(table), tried)
        lead = f"{in_hand.name}, " if in_hand.name and not tried.weapon else ""
        if spares:
            changed = tried.but(weapon=spares[0].ref)
            others.append(Answer(changed, "tab", about=spares[0].name or "unarmed"))
    answer = await ask_count(table, need, lead, others)
    if isinstance(answer, Strike):
        return answer
    return tried.answered(need.key, answer)


def _arms_in_turn(quest: Quest, strike: Strike) -> list[Arm]:
    """The attacker's weapons, beginning with the one in hand."""
    attacker = figure_of(quest, strike.attacker)
    choices = arms(quest.play, attacker, figure_of(quest, strike.defender))
    refs = [arm.ref for arm in choices]
    first = refs.index(strike.weapon) if strike.weapon in refs else 0
    return choices[first:] + choices[:first]


async def attack(table: TableTab) -> None:
    """Ask who attacks whom. An ally who is waiting may join instead."""
    allies = allies_met(quest_of(table))
    if not table.monsters_about():
        await _let_join(table, allies)
        return
    joining = [
        Answer(ally.id, key, f"{ally.name} joins")
        for ally, key in zip(allies, JOIN_KEYS, strict=False)
    ]
    standing = [figure for figure in table.figures() if figure.left]
    next_up = next((figure.id for figure in standing if not figure.acted), "")
    chosen = await table.ask_figure("Who attacks?", standing, joining, likely=next_up)
    if chosen in [ally.id for ally in allies]:
        await table.runner.do(partial(playing.join, id=chosen))
    else:
        await attack_by(table, chosen)


async def _let_join(table: TableTab, allies: Sequence[Piece]) -> None:
    if not allies:
        raise GmError("There is no monster to attack, and no ally who could join.")
    chosen = allies[0].id
    if len(allies) > 1:
        answers = [
            Answer(ally.id, text=ally.name, thing=ally.id, about=f"In {area_name(ally.area)}.")
            for ally in allies
        ]
        chosen = await table.ask("Who joins?", with_keys(answers))
    await table.runner.do(partial(playing.join, id=chosen))


async def attack_by(table: TableTab, attacker: str, likely: str = "", remark: str = "") -> None:
    """Ask whom a figure attacks. The cursor starts on the `likely` one, or else on a foe."""
    quest = quest_of(table)
    figure = figure_of(quest, attacker)
    is_monster = isinstance(figure, Piece)
    others = [other for other in table.figures() if other.left and other.id != attacker]
    foe = next((other.id for other in others if other.friendly == is_monster), "")
    title = f"{name_of(quest, figure)} attacks whom?"
    defender = await table.ask_figure(title, others, remark=remark, likely=likely or foe)
    strike = Strike(attacker=attacker, defender=defender)
    await fight(table, await _aimed(table, strike) if is_monster else strike)


async def _aimed(table: TableTab, strike: Strike) -> Strike:
    """Only the GM sees whether a monster that can both shoot and strike is next to its victim."""
    choices = _arms_in_turn(quest_of(table), strike)
    if len(choices) == 1:
        return strike
    answers = [
        Answer(arm.ref, text=f"{arm.name or 'Adjacent'}, {counted(arm.dice, 'die')}")
        for arm in choices
    ]
    return strike.but(weapon=await table.ask("How?", with_keys(answers)))


async def _follow_up(table: TableTab, before: Play) -> None:
    play = quest_of(table).play
    for hero in newly_fallen(before, play):
        await tend(table, hero.id)
    if newly_fallen(before, play) and is_wiped_out(quest_of(table).play):
        await end_quest(table.runner)
        return
    for monster in play.arrivals[len(before.arrivals) :]:
        if has_just_arrived(quest_of(table).play, monster.id):
            (deed,) = play.deeds.last(1)
            searcher = deed.attempt.hero if isinstance(deed.attempt, Attempt) else ""
            await attack_by(table, monster.id, searcher, deed.text)


async def tend(table: TableTab, id: str) -> None:
    """Offer a hero at 0 Body whatever could save them, or else settle their death."""
    quest = quest_of(table)
    hero = quest.play.party.hero(id)
    (deed,) = quest.play.deeds.last(1)
    answers = [Answer(usable.ref, text=usable.name) for usable in rescues(quest, hero)]
    if answers:
        answers.append(Answer("", "x", "Nothing: they die"))
        title = f"What saves {hero.name}?"
        card = await table.ask(title, with_keys(answers), remark=deed.text)
        if card:
            await fight(table, Use(user=id, card=card))
            return
    heir = ""
    if hero.gold or hero.inventory:
        heirs = [figure for figure in table.figures() if figure.friendly and figure.left]
        others = [Answer(COMMON.id, "p", COMMON.name), Answer("", "x", "Nobody")]
        title = f"Who takes the belongings of {hero.name}?"
        heir = await table.ask_figure(title, heirs, others, deed.text)
    await table.runner.do(partial(fighting.bequeath, hero=id, heir=heir or None))
