"""Heroes and monsters in the kernel's terms."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from gmscreen.catalog.at_table import Bane
from gmscreen.catalog.entries import (
    CASTER,
    DIAGONAL,
    DISARMS,
    NOT_ADJACENT,
    TRAP_EXPERT,
    Equipment,
    Stats,
)
from gmscreen.catalog.loadout import weapon_of
from gmscreen.compiling.records import set_fields
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.figures import (
    innate_attacks,
    is_for_one_use,
    mind_of,
    spells_left,
    stats_of,
)
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure, Play, full_body
from gmscreen.quest.play.usables import Usable, usables
from gmscreen.quest.playtest.cards import Cards
from gmscreen.quest.playtest.kernel.layout import MAX_BOOSTS, MAX_WEAPONS, UNLIMITED

_SLIGHT_BODY = 4
"""A caster with no more Body than this keeps out of the front."""


class Arms(NamedTuple):
    """One way to attack. Bare hands and claws have no gear."""

    dice: int
    range: int = 1
    traits: tuple[str, ...] = ()
    gear: Equipment | None = None


def arms_of(figure: Figure) -> list[Arms]:
    """A figure's weapons. A hero's best close one is first, and a monster's best of all."""
    assert figure.stats is not None, "only figures with stats are played"
    arms = [_wielded(figure, figure.stats, gear) for gear in figure.gear if gear.is_weapon]
    if all(arm.range > 1 for arm in arms):
        bare = figure.unarmed if isinstance(figure, Hero) else figure.stats.attack
        arms.append(Arms(bare, traits=figure.traits))
    arms = sorted(arms, key=lambda arm: (arm.range > 1, -arm.dice))[:MAX_WEAPONS]
    return arms if isinstance(figure, Hero) else sorted(arms, key=lambda arm: -arm.dice)


def _wielded(figure: Figure, stats: Stats, gear: Equipment) -> Arms:
    weapon = weapon_of(gear, stats)
    return Arms(weapon.dice, weapon.range, (*gear.traits, *figure.traits), gear)


def write_figure(
    target: Any, figure: Figure, quest: Quest, cards: Cards, trait: Callable[[str], int]
) -> None:
    """Fill in all that a figure's record says of the figure itself."""
    is_hero = isinstance(figure, Hero)
    stats = figure.stats if isinstance(figure, Hero) else stats_of(figure)
    arms = arms_of(figure)
    set_fields(
        target,
        is_hero=is_hero,
        body=quest.play.body(figure),
        full_body=full_body(figure),
        mind=mind_of(figure),
        defense=stats.defense,
        move=stats.move or 0,
        move_dice=stats.movement_dice,
        attacks=1 + sum(map(innate_attacks, figure.spells)),
        traits=sum(map(trait, set(figure.traits))),
        weapon_count=len(arms),
        reaches_far=any(arm.range > 1 or DIAGONAL in arm.traits for arm in arms),
    )
    for slot, arm in enumerate(arms):
        _write_weapon(target["weapons"][slot], arm, trait)
    if isinstance(figure, Hero):
        _write_hero(target, figure, arms)
    for usable, uses in _hand(quest, figure):
        number = cards.number(usable)
        if number is not None and (target["reads_scrolls"] or not usable.is_scroll):
            target["uses"][number] = min(int(target["uses"][number]) + uses, UNLIMITED)
            target["hand"] |= 1 << number
    _write_conditions(target, figure, quest.play, cards)


def _write_weapon(target: Any, arm: Arms, trait: Callable[[str], int]) -> None:
    powers = arm.gear.at_table.effects if arm.gear else ()
    banes = [power for power in powers if isinstance(power, Bane)]
    set_fields(
        target,
        dice=arm.dice,
        range=arm.range,
        diagonal=DIAGONAL in arm.traits,
        not_adjacent=NOT_ADJACENT in arm.traits,
    )
    for record, bane in zip(target["banes"], banes, strict=False):
        set_fields(record, trait=trait(bane.trait), dice=bane.dice, attacks=bane.attacks)
        target["bane_count"] += 1


def _write_hero(target: Any, hero: Hero, arms: list[Arms]) -> None:
    loadout = hero.loadout
    is_slight = CASTER in hero.traits and hero.body <= _SLIGHT_BODY
    set_fields(
        target,
        defense=loadout.defense,
        move_dice=loadout.movement_dice,
        reads_scrolls=hero.reads_scrolls,
        is_expert=hero.has(TRAP_EXPERT),
        has_tools=hero.has(DISARMS),
        hangs_back=is_slight or max(arm.dice for arm in arms) <= 1,
    )


def _hand(quest: Quest, figure: Figure) -> list[tuple[Usable, int]]:
    """What a figure can use, and how often."""
    spells = Counter(spell.id for spell in spells_left(quest, figure))
    inventory = figure.inventory if isinstance(figure, Hero) else ()
    hand = []
    for usable in usables(quest, figure):
        uses = 1
        if usable.item:
            uses = min(sum(map(usable.item.is_like, inventory)), UNLIMITED - 1)
        elif usable.kind == "spell":
            spell = next(spell for spell in figure.spells if spell.id == usable.card.id)
            uses = spells[spell.id] if is_for_one_use(spell) else UNLIMITED
        hand.append((usable, uses))
    return hand


def _write_conditions(target: Any, figure: Figure, play: Play, cards: Cards) -> None:
    for condition in play.conditions_of(figure):
        match condition.state:
            case "modified" if target["boost_count"] < MAX_BOOSTS:
                slot = target["boosts"][target["boost_count"]]
                set_fields(slot, effect=cards.effect_of(condition), turns=condition.turns)
                target["boost_count"] += 1
            case "asleep":
                target["sleep"] = condition.mind_target
            case "delayed":
                target["miss_turns"] += condition.turns
            case "extra_attack":
                target["extra_attacks"] += 1
            case "commanded" | "afraid" | "in_pit":
                target[condition.state] = True
