"""The figures in play: what each is called, and what it fights with."""

from collections import Counter
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.catalog.effects import ExtraAttack
from gmscreen.catalog.entries import Ability, Stats
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.lettering import HERO_KEYS, MONSTER_KEYS
from gmscreen.quest.play.events import Called, Deed
from gmscreen.quest.play.quest import Quest, once_a_state
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import Figure, Play, full_body
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rules.blows import dice_when_afraid, pool
from gmscreen.rules.traps import dice_in_pit


class Label(NamedTuple):
    """A monster's key on the map and in the list, and its name with its number."""

    key: str
    name: str


class Entrant(NamedTuple):
    """A line of the figures' list. `attack` and `defend` count all that is in force."""

    figure: Figure
    key: str
    name: str
    body: int
    full: int
    attack: int
    defend: int
    mind: int
    conditions: tuple[str, ...]
    acted: bool
    spells: int

    @property
    def id(self) -> str:
        """The figure's id."""
        return self.figure.id

    @property
    def is_hero(self) -> bool:
        """Whether it is of the party."""
        return isinstance(self.figure, Hero)


@once_a_state
def _met(quest: Quest) -> list[Piece]:
    return monsters_met(quest.board, quest.scenario, quest.play)


def _calls(quest: Quest) -> dict[str, Called]:
    """What each monster met is called. A newcomer takes the first key that none living has."""
    play, met = quest.play, _met(quest)
    calls = {one.id: play.called[one.id] for one in met if one.id in play.called}
    numbers: dict[str, int] = {}
    for earlier in play.called.values():
        numbers[earlier.name] = max(earlier.number, numbers.get(earlier.name, 0))
    living = [monster for monster in met if play.body(monster)]
    owners = {calls[one.id].key: one.id for one in living if one.id in calls}
    free = (key for key in MONSTER_KEYS if key not in owners)
    for monster in met:
        called = calls.get(monster.id)
        if called is None:
            numbers[monster.name] = numbers.get(monster.name, 0) + 1
            called = Called(
                figure=monster.id, key="", name=monster.name, number=numbers[monster.name]
            )
        if play.body(monster) and (not called.key or owners[called.key] != monster.id):
            called = called.but(key=next(free, ""))
        calls[monster.id] = called
    return calls


@once_a_state
def labels(quest: Quest) -> dict[str, Label]:
    """The label of each monster that the party has met, by id. The slain have no key."""
    calls = _calls(quest)
    found = {}
    for monster in _met(quest):
        called = calls[monster.id]
        is_someone = called.number == 1 and (monster.boss or monster.has_own_name)
        name = monster.name if is_someone else f"{monster.name} {called.number}"
        found[monster.id] = Label(called.key if quest.play.body(monster) else "", name)
    return found


def with_labels(quest: Quest, deed: Deed) -> Deed:
    """The deed, which also fixes the labels of the monsters that were met before it or in it."""

    def unfixed(now: Quest) -> list[Called]:
        return [call for id, call in _calls(now).items() if now.play.called.get(id) != call]

    deed = deed.but(outcomes=(*unfixed(quest), *deed.outcomes))
    return deed.plus("", *unfixed(quest.during(deed)))


def name_of(quest: Quest, figure: Figure) -> str:
    """What the log calls a figure."""
    label = None if isinstance(figure, Hero) else labels(quest).get(figure.id)
    return label.name if label else figure.name


def figure_of(quest: Quest, id: str) -> Figure:
    """The monster that the party has met, or the hero, with this id."""
    for monster in _met(quest):
        if monster.id == id:
            return monster
    if id in quest.scenario.pieces:
        raise GmError("The heroes have not met that figure.")
    return quest.play.party.hero(id)


@once_a_state
def living_monsters(quest: Quest) -> list[Piece]:
    """The monsters in play."""
    return [monster for monster in _met(quest) if quest.play.body(monster)]


@once_a_state
def monsters_by_key(quest: Quest) -> list[Piece]:
    """The same in the order of their keys, which is that of their turns."""
    called = labels(quest)
    return sorted(
        living_monsters(quest), key=lambda one: (not called[one.id].key, called[one.id].key)
    )


def stats_of(monster: Piece) -> Stats:
    """A monster's stats with its gear, which it needs in order to roll."""
    stats = monster.geared_stats
    if stats is None:
        raise GmError(
            f"{monster.name} has no stats, because it is in no pack. Change Body by hand."
        )
    return stats


def attack_dice(play: Play, figure: Figure, dice: int) -> int:
    """How many dice a weapon rolls in a figure's hands now."""
    dice = pool(dice, sum(condition.attack for condition in play.conditions_of(figure)))
    if play.conditions_of(figure, "in_pit"):
        dice = dice_in_pit(dice)
    if play.conditions_of(figure, "afraid"):
        dice = dice_when_afraid(dice)
    return dice


def defence_dice(play: Play, figure: Figure) -> int:
    """How many dice a figure defends with now."""
    dice = figure.loadout.defense if isinstance(figure, Hero) else stats_of(figure).defense
    dice = pool(dice, sum(condition.defend for condition in play.conditions_of(figure)))
    return dice_in_pit(dice) if play.conditions_of(figure, "in_pit") else dice


def mind_of(figure: Figure) -> int:
    """How many dice its Mind rolls have."""
    return figure.mind if isinstance(figure, Hero) else stats_of(figure).mind


def spells_left(quest: Quest, figure: Figure) -> list[Ability]:
    """The spells that a figure can still cast. A skill that is not for one use never runs out."""
    seen = Counter[str]()
    left = []
    for spell in figure.spells:
        if innate_attacks(spell):
            continue
        seen[spell.id] += 1
        if not is_for_one_use(spell) or seen[spell.id] > quest.play.cast.get(
            (figure.id, spell.id), 0
        ):
            left.append(spell)
    return left


def innate_attacks(skill: Ability) -> int:
    """The attacks that a skill adds to every turn, without being asked for."""
    if is_for_one_use(skill) or skill.consumes_action:
        return 0
    return sum(effect.attacks for effect in skill.effects if isinstance(effect, ExtraAttack))


def is_for_one_use(spell: Ability) -> bool:
    """Whether casting it crosses it off."""
    return spell.once_per_battle or spell.type == "spell"


def roster(quest: Quest) -> list[Entrant]:
    """The heroes, living or not, and then the living monsters by key."""
    keys = dict(zip((hero.id for hero in quest.play.heroes), HERO_KEYS, strict=False))
    heroes = [
        _entrant(quest, hero, Label(keys.get(hero.id, ""), hero.name)) for hero in quest.play.heroes
    ]
    called = labels(quest)
    return heroes + [_entrant(quest, one, called[one.id]) for one in monsters_by_key(quest)]


def _entrant(quest: Quest, figure: Figure, label: Label) -> Entrant:
    play = quest.play
    attack = defend = mind = 0
    if figure.stats:
        dice = figure.loadout.weapons[0].dice if isinstance(figure, Hero) else figure.most_dice
        attack = attack_dice(play, figure, dice)
        defend = defence_dice(play, figure)
        mind = mind_of(figure)
    return Entrant(
        figure=figure,
        key=label.key,
        name=label.name,
        body=play.body(figure),
        full=full_body(figure),
        attack=attack,
        defend=defend,
        mind=mind,
        conditions=tuple(map(str, play.conditions_of(figure))),
        acted=figure.id in play.acted,
        spells=len(spells_left(quest, figure)),
    )
