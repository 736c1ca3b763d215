"""What the deeds of a dungeon ask before their dice: who, whom, and with what."""

from collections.abc import Iterable, Sequence

from gmscreen.base.errors import GmError
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.floor_plan import told
from gmscreen.dungeon.pieces import TileTrap, Treasure
from gmscreen.dungeon.play import (
    monster_attacks,
    monster_profiles,
    spoils,
    turn_steps,
    warrior_attacks,
)
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.dungeon_effects import DungeonEffect
from gmscreen.dungeon.play.monster_attacks import Order
from gmscreen.dungeon.play.phases import power_left
from gmscreen.dungeon.play.turn_state import DungeonCondition
from gmscreen.dungeon.play.warriors import Spell, Warrior, WarriorItem, alive, standing
from gmscreen.dungeon.state import Dungeon
from gmscreen.rolling.questions import GM, TURN, Option, Question, figure_option, key_of

PASSES = "passes"
CASTS = "casts"
_STRIKER = "striker"
_WEAPON = "weapon"
_BOW = "bow"
_ADJUSTING = "adjusting"


def _pick(
    doing: DeedInProgress, kind: str, text: str, options: Iterable[Option], key: str = ""
) -> str:
    return doing.answers.to(Question(key or kind, kind, text, doing.seat, tuple(options)))


def _figures(doing: DeedInProgress, ids: Iterable[str]) -> list[Option]:
    return [figure_option(id, doing.name(id)) for id in ids]


def attacker(doing: DeedInProgress) -> str:
    """Who attacks."""
    dungeon = doing.dungeon
    ids = [
        warrior.id for warrior in (*turn_steps.yet_to_strike(dungeon), *standing(dungeon.warriors))
    ]
    ids += (monster.id for monster in foes.in_the_fight(dungeon))
    return _pick(doing, "attacker", "Who attacks?", _figures(doing, dict.fromkeys(ids)))


def striker(doing: DeedInProgress) -> str:
    """The warrior whose turn it is: the first who can, unless another has been put before them."""
    waiting = [warrior.id for warrior in turn_steps.yet_to_strike(doing.dungeon)]
    if not waiting or not doing.dungeon.living:
        raise GmError("It is no warrior's turn.")
    chosen = doing.answers.given.get(_STRIKER, "")
    return chosen if chosen in waiting else waiting[0]


def turn(doing: DeedInProgress, by: str) -> str:
    """The monster that a warrior attacks on their turn, or `PASSES`, or `CASTS`."""
    keys = [Option(PASSES, "no blow", "key", "0")]
    if usables(doing.warrior(by)):
        keys.append(Option(CASTS, "cast, use", "key", "tab"))
    ids = (warrior.id for warrior in turn_steps.yet_to_strike(doing.dungeon) if warrior.id != by)
    others = _figures(doing, ids)
    first = (one._replace(sets={_STRIKER: one.value}, about="Goes first.") for one in others)
    options = (*_defenders(doing, by), *keys, *first)
    (latest,) = told(doing.dungeon, 1)
    title = f"{doing.name(by)} attacks whom?"
    return doing.answers.to(Question(TURN, TURN, title, by, options, so_far=latest.text))


def defender(doing: DeedInProgress, by: str) -> str:
    """Whom a figure attacks."""
    return _pick(doing, "defender", f"{doing.name(by)} attacks whom?", _defenders(doing, by))


def _defenders(doing: DeedInProgress, by: str) -> list[Option]:
    """With the number that is needed beside each."""
    dungeon = doing.dungeon
    warrior = dungeon.warriors.get(by)
    if warrior:
        monsters = (*turn_steps.foes_of(warrior, dungeon), *foes.in_the_fight(dungeon))
        needed = {
            one.id: warrior_attacks.needed_by(warrior, one.group, dungeon.turn) for one in monsters
        }
    else:
        group = doing.monster(by).group
        warriors = standing(dungeon.warriors)
        needed = {
            one.id: monster_attacks.needed_against(group, one, dungeon.turn) for one in warriors
        }
    if not needed:
        raise GmError("There is nobody to attack.")
    return [figure_option(id, doing.name(id), aside=f"on {die}+") for id, die in needed.items()]


def shoots(doing: DeedInProgress, by: str, at_first: bool) -> bool:
    """Whether a figure uses its bow. Until a die is thrown, it can change its mind."""
    warrior = doing.warriors.get(by)
    has_bow = warrior.bow if warrior else monster_profiles.bow(doing.monster(by).group)
    weapon = doing.answers.given.get(_WEAPON)
    is_shot = at_first if weapon is None else weapon == _BOW
    if has_bow:
        other = "hand to hand" if is_shot else _BOW
        doing.other_weapon = Option(other, other, "key", "tab", sets={_WEAPON: other})
    return is_shot


def orders(doing: DeedInProgress) -> list[Order]:
    """The monsters' orders, as shared out and then adjusted."""
    given = doing.answers.given
    adjusted = []
    for order in monster_attacks.shared_out(doing.dungeon):
        group = doing.monster(order.monster).group
        target = given.get(f"target {order.monster}", order.target)
        adjusted.append(Order(order.monster, target, bool(given.get(f"shoots {group.id}"))))
    for order in adjusted:
        if order.monster == given.get(_ADJUSTING):
            _adjust(doing, order)
    return adjusted


def _adjust(doing: DeedInProgress, order: Order) -> None:
    """Ask for another target for a monster, or the other weapon for its group."""

    def ending(option: Option, key: str, value: str) -> Option:
        return option._replace(sets={key: value, _ADJUSTING: ""})

    warriors = _figures(doing, (warrior.id for warrior in standing(doing.warriors)))
    targets = (*warriors, Option("", "nobody", "key", "x"))
    options = [ending(one, f"target {order.monster}", one.value) for one in targets]
    group = doing.monster(order.monster).group
    if monster_profiles.bow(group):
        other = Option(_BOW, "all close in" if order.shoots else "all shoot", "key", "tab")
        options.append(ending(other, f"shoots {group.id}", "" if order.shoots else _BOW))
    _pick(doing, "defender", f"{doing.name(order.monster)} attacks whom?", options)


def acceptance(doing: DeedInProgress, ordered: Sequence[Order]) -> None:
    """Show what the monsters' attacks would do, until the GM accepts them."""
    dungeon = doing.dungeon
    keys = {id: str(seat) for seat, id in enumerate(dungeon.warriors, 1)}
    options = [Option("", "accept", "key", "enter .")]
    for order in ordered:
        verb = "shoots" if order.shoots else "on"
        option = figure_option(order.monster, f"adjust {doing.name(order.monster)}")._replace(
            about=doing.details.get(order.monster, "Makes no attack of its own."),
            aside=f"{verb} {keys[order.target]}" if order.target else "waits",
            sets={_ADJUSTING: order.monster},
        )
        options.append(option)
    losses = ((id, one.left - doing.warriors[id].left) for id, one in dungeon.warriors.items())
    title = "Ambush!" if foes.ambushers(dungeon) else "Monsters' phase"
    question = Question("accepted", "accept", title, GM, tuple(options))
    doing.answers.to(question._replace(foreseen=tuple(loss for loss in losses if loss[1])))


def usables(warrior: Warrior) -> list[Spell | WarriorItem]:
    """A warrior's spells, and the things that they can use up, each once."""
    return [] if warrior.dead else list(dict.fromkeys(warrior.usables))


def effect_of(what: Spell | WarriorItem) -> DungeonEffect:
    """What a spell or a thing does."""
    effect = what.effect if isinstance(what, Spell) else what.use
    if effect is None:
        raise GmError(f"The {what.name} is not something to use up.")
    return effect


def lacks_power(dungeon: Dungeon, warrior: Warrior, what: Spell | WarriorItem) -> bool:
    """Whether it is a spell that costs more than the warrior has."""
    return isinstance(what, Spell) and what.cost > power_left(dungeon) + warrior.reserve


def user(doing: DeedInProgress) -> str:
    """Who casts or uses something."""
    ids = [warrior.id for warrior in doing.warriors.values() if usables(warrior)]
    if not ids:
        raise GmError("Nobody has a spell, a potion or a scroll.")
    return _pick(doing, "user", "Who casts or uses?", _figures(doing, ids))


def usable(doing: DeedInProgress, by: str) -> Spell | WarriorItem:
    """What a warrior casts or uses. Each keeps its key all dungeon."""
    dungeon, warrior = doing.dungeon, doing.warrior(by)
    names = dungeon.ever_held.get(by, ())
    held = sorted(usables(warrior), key=lambda what: names.index(what.name))
    options: list[Option] = []
    for place, what in enumerate(held):
        key = key_of(names.index(what.name))
        is_key_taken = any(option.key == key for option in options)
        option = Option(
            value=str(place),
            label=f"{what.name} ({what.cost})" if isinstance(what, Spell) else what.name,
            key="" if is_key_taken else key,
            against="too little Power" if lacks_power(dungeon, warrior, what) else "",
            about=str(effect_of(what)),
        )
        options.append(option)
    title = warrior.name
    if warrior.spells:
        title += f": Power {power_left(dungeon)}, and {warrior.reserve} spare"
    return held[int(_pick(doing, "card", title, options))]


def within_reach(dungeon: Dungeon, effect: DungeonEffect) -> list[str]:
    """Those on whom an effect can be used, by id: of warriors, the worst hurt first."""
    if effect.on_monsters:
        return [monster.id for monster in foes.in_the_fight(dungeon)]
    warriors = dungeon.warriors.values() if effect.revives else alive(dungeon.warriors)
    return [warrior.id for warrior in sorted(warriors, key=lambda one: one.left / one.wounds)]


def targets(doing: DeedInProgress, what: Spell | WarriorItem) -> list[str]:
    """On whom a spell or a thing is used."""
    effect = effect_of(what)
    if not effect.is_applied or not effect.targets:
        return []
    others = within_reach(doing.dungeon, effect)
    if not others:
        raise GmError("There is no monster to aim at.")
    chosen: list[str] = []
    while others and len(chosen) < effect.targets:
        title = f"{what.name} on whom else?" if chosen else f"{what.name} on whom?"
        enough = [Option("", "no more", "key", "space")] if chosen else []
        options = [*_figures(doing, others), *enough]
        id = _pick(doing, "target", title, options, key=f"target {len(chosen)}")
        if not id:
            break
        chosen.append(id)
        others.remove(id)
    return chosen


def condition(doing: DeedInProgress, id: str) -> DungeonCondition:
    """Which of a warrior's conditions is to end."""
    conditions = doing.turn.shown(id)
    options = (Option(str(place), str(one)) for place, one in enumerate(conditions))
    return conditions[int(_pick(doing, "effect", "End which?", options))]


def loot(doing: DeedInProgress, tile: int) -> tuple[str, bool]:
    """The id of the treasure to take or the trap to deal with, and whether it is avoided."""
    ways: list[tuple[str, bool]] = []
    options = []
    for thing in scores.unsettled(doing.dungeon, tile):
        lines = {False: f"Take: {thing}"}
        if isinstance(thing, TileTrap):
            lines = {False: f"Spring: {thing.name}", True: f"Avoid: {thing.name}"}
        for is_avoided, label in lines.items():
            about = thing.effect if isinstance(thing, TileTrap) and not is_avoided else ""
            options.append(Option(str(len(ways)), label, about=about))
            ways.append((thing.id, is_avoided))
    if not ways:
        raise GmError("This tile has no treasure or trap left.")
    return ways[int(_pick(doing, "loot", f"Tile {tile}", options))]


def victim(doing: DeedInProgress, trap: TileTrap) -> str:
    """Who springs a trap, or "" for one at random."""
    living = [warrior.id for warrior in alive(doing.warriors)]
    if not (living and trap.harm and trap.harm.is_applied and trap.harm.targets):
        return ""
    options = [Option("", "at random", "key", "space"), *_figures(doing, living)]
    return _pick(doing, "victim", "Who springs it?", options)


def taker(doing: DeedInProgress, treasure: Treasure) -> str:
    """Who takes a treasure, or "" if it is held in common. The warriors take turns."""
    finder = spoils.next_finder(doing.dungeon)
    if finder is None:
        return ""
    ids = dict.fromkeys(warrior.id for warrior in (finder, *alive(doing.warriors)))
    options = (*_figures(doing, ids), Option("", "in common", "key", "p"))
    (latest,) = told(doing.dungeon, 1)
    title = f"{treasure} for {finder.name}?"
    return doing.answers.to(Question("taker", "taker", title, GM, options, so_far=latest.text))
