"""Ending a quest: the reward, the way home, and its chapter of the chronicle."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from gmscreen.base.words import listed, tallied
from gmscreen.campaign.state import CampaignEvent, Chapter, VillainFate
from gmscreen.heroes.items import Item
from gmscreen.heroes.party import COMMON, Party
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.quest.generation.telling import rows_worded
from gmscreen.quest.generation.villain import foe_of
from gmscreen.quest.plan.sequel import Foe
from gmscreen.quest.play.belongings import with_gains_readied
from gmscreen.quest.play.events import (
    Attempt,
    Deed,
    Ending,
    FindsTaken,
    GoldChanged,
    ItemGained,
    ItemLost,
    PartyGathered,
    QuestEnded,
    Strike,
    TwistEnded,
    Use,
    Wounded,
)
from gmscreen.quest.play.newcomers import joined_allies
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import Play
from gmscreen.quest.play.winning import goal_in_reach, goal_unmet
from gmscreen.quest.play.wounds import slain
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.story import Persona, Reward

H = TypeVar("H", bound=Holder)


def gathering(party: Party) -> PartyGathered:
    """The outcome that brings a whole party somewhere."""
    return PartyGathered(
        heroes=party.heroes, absent=party.absent, fallen=party.fallen, common=party.common
    )


def the_dead(play: Play, spared: Collection[str] = ()) -> list[Hero]:
    """Those of the party who have no Body left, but for some ids."""
    return [hero for hero in play.heroes if not play.body(hero) and hero.id not in spared]


def is_wiped_out(play: Play) -> bool:
    """Whether every hero is dead. Allies and mercenaries do not go on alone."""
    living = [hero for hero in play.heroes if play.body(hero)]
    if len(living) == len(play.heroes):
        return False
    allies = joined_allies(play)
    return all(hero in allies for hero in living)


def as_it_stands(play: Play) -> Ending:
    """How a quest ends if the GM does not say."""
    if play.won:
        return "won"
    return "lost" if is_wiped_out(play) else "abandoned"


def likeliest_ending(quest: Quest) -> Ending:
    """The same, but won if the record shows nothing left to do."""
    ending = as_it_stands(quest.play)
    return "won" if ending == "abandoned" and goal_in_reach(quest) else ending


def ended(
    quest: Quest, ending: Ending, spared: Collection[str] = (), on_paper: bool = False
) -> tuple[Deed, list[CampaignEvent]]:
    """A quest's last deed, and the campaign's events: its chapter, and the party back in camp.

    The heroes with `spared` ids count as alive.
    """
    deed = closing(quest, ending, spared, on_paper)
    over = quest.after(deed)
    homecoming = Play().deed("", gathering(_home_again(over.play, spared)))
    return deed, [_chapter_of(over, spared), homecoming]


def closing(
    quest: Quest, ending: Ending, spared: Collection[str] = (), on_paper: bool = False
) -> Deed:
    """A quest's last deed, which pays any reward."""
    play, story = quest.play, quest.scenario.story
    deed = play.deed(f"{quest.title} is {ending}.")
    dead = the_dead(play, spared)
    allies = joined_allies(play)
    if ending == "won" and story:
        earners = [hero for hero in play.heroes if hero not in dead and hero not in allies]
        deed = with_gains_readied(_paying(deed, story.reward, earners), play)
        if not play.won:
            deed = deed.but(say=story.ending)
    if dead:
        verb = "does" if len(dead) == 1 else "do"
        deed = deed.plus(f"{listed(hero.name for hero in dead)} {verb} not come home.")
    return deed.plus("", QuestEnded(ending=ending, on_paper=on_paper))


def _paying(deed: Deed, reward: Reward, earners: Sequence[Hero]) -> Deed:
    """What does not divide evenly goes to the common purse."""
    share = reward.gold_shared // len(earners) if earners else 0
    rest = reward.gold_shared - share * len(earners)
    gold = reward.gold_each + share
    for hero in earners:
        if gold:
            deed = deed.plus("", GoldChanged(holder=hero.id, gold=gold))
        gains = (ItemGained(holder=hero.id, item=item) for item in reward.items_each)
        deed = deed.plus("", *gains)
    each = [f"{gold} gold"] if gold else []
    each += tallied(item.name for item in reward.items_each)
    if each and earners:
        deed = deed.plus(f"Each survivor gets {listed(each)}.")
    if rest:
        paid = GoldChanged(holder=COMMON.id, gold=rest)
        deed = deed.plus(f"{rest} gold goes to the common purse.", paid)
    if reward.gear_worth:
        gained = ItemGained(holder=COMMON.id, item=voucher(reward.gear_worth))
        deed = deed.plus(f"The armoury owes them gear worth {reward.gear_worth} gold.", gained)
    if reward.text and reward == Reward(text=reward.text):
        deed = deed.plus(f"The reward is for the GM to hand out: {reward.text}.")
    return deed


def voucher(credit: int) -> Item:
    """What the armoury owes."""
    about = "Spent before any gold, on the next gear that is bought."
    return Item(name=f"Armoury credit of {credit} gold", about=about, credit=credit)


def _home_again(play: Play, spared: Collection[str]) -> Party:
    """The party after a quest. Allies and mercenaries go their way, and leave it their gains."""
    party = play.party
    leaving = joined_allies(play)
    common = party.common
    for ally in leaving:
        inventory = (*common.inventory, *(find.but(readied=False) for find in ally.finds))
        common = common.but(gold=common.gold + ally.gold, inventory=inventory)
    staying = [hero for hero in party.heroes if hero not in leaving]
    dead = the_dead(play, spared)
    return Party(
        heroes=tuple(settled(hero) for hero in staying if hero not in dead),
        absent=tuple(hero if hero.hired else settled(hero) for hero in party.absent),
        common=settled(common),
        fallen=(*party.fallen, *(settled(hero) for hero in staying if hero in dead)),
    )


def settled(holder: H) -> H:
    """What was found on this quest is what they set out with on the next, unless it spoils."""
    kept = (item.but(found=False) for item in holder.inventory if not item.spoils)
    return holder.but(inventory=tuple(kept))


def _chapter_of(quest: Quest, spared: Collection[str]) -> Chapter:
    """What the chronicle says of a quest that has ended."""
    play, story = quest.play, quest.scenario.story
    assert play.ending is not None, "a chapter is written after the quest's last deed"
    things = [find for find in quest.scenario.finds if not find.gold]
    taken = [find.name for find in things if find.id in play.taken]
    heroes = _took_part(play)
    dead = [*the_dead(play, spared), *(hero for hero in play.party.fallen if hero.id in heroes)]
    return Chapter(
        quest=quest.begun.number,
        title=quest.title,
        ending=play.ending,
        rounds=play.round,
        heroes=heroes,
        slain=Counter(monster.name for monster in slain(quest)),
        kills=_kills(quest, heroes),
        deaths=tuple(hero.name for hero in dead),
        gold=play.gold_found,
        finds=(*taken, *_found_off_the_board(quest)),
        missed=_missed(quest, things),
        reward=story.reward.text if story and play.ending == "won" else "",
        villain=story.persona if story and quest.scenario.villain else None,
        fate=_fate(quest, quest.scenario.villain) if quest.scenario.villain else None,
        goal=quest.scenario.goal,
        part=quest.begun.sequel.part,
        faced=_faced(quest),
        fugitives=tuple(_fugitives(quest)),
        on_paper=play.on_paper,
        worded=rows_worded(quest.tree),
    )


def _took_part(play: Play) -> dict[str, str]:
    """The names, by id and in their seats, of all who were present at any time of this visit."""
    names: dict[str, str] = {}
    then = Play()
    for deed in play.deeds:
        then = then.during(deed)
        if any(isinstance(outcome, PartyGathered) for outcome in deed.outcomes):
            names.clear()
        if then.started:
            names |= {hero.id: hero.name for hero in then.heroes}
    return names


def _is_recorded(quest: Quest) -> bool:
    """Whether what the record lacks did not happen. A win that it cannot explain shows a gap."""
    if quest.play.on_paper:
        return False
    goal = quest.scenario.goal
    quarry = quest.scenario.pieces.get(goal.piece) if goal and goal.kind == "archenemy" else None
    is_captured = quarry is not None and _is_at_bay(quest, quarry)
    return quest.play.ending != "won" or is_captured or not goal_unmet(quest)


def _missed(quest: Quest, things: Sequence[Find]) -> tuple[str, ...]:
    """What still lies where it lay. A thing that the GM handed over may be that very one."""
    if not _is_recorded(quest):
        return ()
    play = quest.play
    gained = Counter(
        outcome.item.name
        for deed in play.deeds
        if deed.attempt is None and not any(type(one) is ItemLost for one in deed.outcomes)
        for outcome in deed.outcomes
        if isinstance(outcome, ItemGained)
    )
    held = Counter(item.name for holder in play.party.holders for item in holder.finds)
    held -= Counter(_found_off_the_board(quest))
    taken = Counter(find.name for find in things if find.id in play.taken)
    left = Counter(find.name for find in things if find.id not in play.taken)
    return tuple((left - (gained | (held - taken))).elements())


def _found_off_the_board(quest: Quest) -> Iterator[str]:
    """What searches and twists gave beyond the scenario's own finds, such as treasure cards."""
    names = {find.id: find.name for find in quest.scenario.finds}
    for deed in quest.play.deeds:
        gained = Counter[str]()
        is_discovery = isinstance(deed.attempt, Attempt)
        for outcome in deed.outcomes:
            match outcome:
                case TwistEnded():
                    is_discovery = True
                case ItemGained(item=item) if not item.spoils:
                    gained[item.name] += 1
                case FindsTaken(ids=ids):
                    gained.subtract(names[id] for id in ids if id in names)
        if is_discovery:
            yield from gained.elements()


def _kills(quest: Quest, heroes: Collection[str]) -> Counter[str]:
    """A kill is the hero's whose attack or card was the last to wound the monster."""
    last_blows = {}
    for deed in quest.play.deeds:
        match deed.attempt:
            case Strike(attacker=who) | Use(user=who):
                striker = who
            case _:
                striker = ""
        for outcome in deed.outcomes:
            if isinstance(outcome, Wounded):
                last_blows[outcome.figure] = striker
    strikers = (last_blows.get(monster.id, "") for monster in slain(quest))
    return Counter(striker for striker in strikers if striker in heroes)


def _is_at_bay(quest: Quest, foe: Piece) -> bool:
    """Whether a foe was met, and has not left the board."""
    is_met = foe in monsters_met(quest.board, quest.scenario, quest.play)
    return is_met and foe.id not in quest.play.spent


def _fate(quest: Quest, foe: Piece) -> VillainFate | None:
    """What the record shows. The quarry of a quest that is won is overcome, dead or alive."""
    play, goal = quest.play, quest.scenario.goal
    if not play.body(foe):
        return "slain"
    is_at_bay = not play.on_paper and _is_at_bay(quest, foe)
    if (
        goal
        and goal.kind in ("archenemy", "kills")
        and goal.piece == foe.id
        and play.ending == "won"
    ):
        return "captured" if is_at_bay else "defeated"
    if is_at_bay or foe.id in play.spent:
        return "escaped"
    return "unmet" if _is_recorded(quest) else None


def _faced(quest: Quest) -> tuple[Persona, ...]:
    """Those who came from earlier quests and were met, or may have been in a quest that is won.

    One taken off the board stays at large.
    """
    unseen = ("unmet",) if quest.play.ending == "won" else ("unmet", None)
    pieces = quest.scenario.pieces
    return tuple(
        foe.persona
        for foe in quest.begun.sequel.foes
        if foe.piece.id in pieces and _fate(quest, pieces[foe.piece.id]) not in unseen
    )


def _fugitives(quest: Quest) -> Iterator[Foe]:
    scenario, story = quest.scenario, quest.scenario.story
    personas = {foe.piece.id: foe.persona for foe in quest.begun.sequel.henchmen}
    if story and scenario.villain:
        villain = scenario.villain
        personas[villain.id] = story.persona or Persona(name=villain.name, called=villain.figure)
    for id, persona in personas.items():
        piece = scenario.pieces.get(id)
        if piece and _fate(quest, piece) == "escaped":
            yield foe_of(piece, persona)
