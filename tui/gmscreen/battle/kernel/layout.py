"""The arena: one record that holds a battle, the fight under way, the tallies and the recorded events.

Passing one record costs a pointer, where passing arrays would cost reference counts in every call.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from gmscreen.battle.controls import MAX_ROUNDS
from gmscreen.battle.setup import MAX_CARDS

Record = Any
MAX_FIGURES = 256
MAX_EFFECTS = 4096
MAX_MODIFIERS = 64
MAX_POOL = 1000
MAX_EVENTS = 200_000
UNLIMITED = 2**31 - 1
DRAW = 2
SPECIAL = -1
"""Stands for the weapon in an attack that a skill or an item makes."""

# The faces of a die as bits, 1 lowest. A combat die shows a skull on 1-3, a white shield on 4-5, a black one on 6.
SKULL, WHITE_SHIELD, BLACK_SHIELD = 0b000111, 0b011000, 0b100000
# What ends a modifier, as bits.
BATTLE, NEXT_ATTACK, NEXT_MOVE, NEXT_DEFENSE, UNTIL_DAMAGED, TURNS = 1, 2, 4, 8, 16, 32
# When an ability is tried. The skills' phase follows the items'.
ACTION, BEFORE_ATTACK = 0, 2


class Does(IntEnum):
    """Kinds of effect."""

    DAMAGE, HEAL, MISS_TURNS, SLEEP, SPECIAL_ATTACK, EXTRA_ATTACK, MODIFY = range(7)


class To(IntEnum):
    """Who receives an ability."""

    USER, ENEMY, MOST_WOUNDED = range(3)


class When(IntEnum):
    """The `useWhen` rules."""

    ALWAYS, HAS_ATTACK_TARGET, OUT_OF_RANGE, SELF_MISSING_BODY, ALLY_MISSING_BODY, NOT_BUFFED = (
        range(6)
    )


class Overflow(IntEnum):
    """The capacities that a fight can outgrow."""

    MODIFIERS, POOL = 1, 2


class Event(IntEnum):
    """What is recorded, each with a figure and up to three numbers. Dice come before the event that they are for."""

    DIE = 0  # face
    ROUND = 1  # its number
    MISSED_TURN = 2
    WAKING_ROLL = 3  # whether it woke
    USED = 4  # ability, recipient
    MOVED = 5  # target, distance before, squares
    ATTACKED = 6  # victim, weapon, skulls
    ATTACK_LOST = 7  # target
    DEFENDED = 8  # blocks
    DEFENCELESS = 9
    SAVED = 10  # damage cancelled
    WOUNDED = 11  # Body lost, Body left
    HEALED = 12  # Body regained, Body now
    SLEEP_ROLL = 13  # whether it resisted
    AFFECTED = 14  # effect
    WORE_OFF = 15  # effect


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(
        [
            (name, *kind) if isinstance(kind, tuple) else (name, kind)
            for name, kind in fields.items()
        ],
        True,
    )


WEAPON = _record(dice="i2", range="i2")
# `amount` is the damage, turns, Mind target, dice or attacks; `faces` the saving symbol, or the sides of healing dice.
EFFECT = _record(
    does="i2", amount="i2", dice="i2", faces="i2", attack="i2", defense="i2", move="f8",
    unblocks="?", stacks="?", ends="i2", turns="i2", card="i2",
)  # fmt: skip
ABILITY = _record(
    left="i4", uses="i4", to="i1", when="i1", sleeps="?", strikes="?", ends_turn="?",
    range="i2", min_missing="i2", card="i2", first_effect="u2", end_effect="u2",
)  # fmt: skip
# Stacked copies of an effect that will end together share one modifier.
MODIFIER = _record(effect="u2", turns="i2", copies="i4")
FIGURE = _record(
    # As the fight goes. `ready` has a bit for each ability with a use left, and `endings` one for each way in which
    # a modifier of its will end. `behind` is out of the frontage; `mark` is this turn's random target.
    body="i4", position="i4", miss_turns="i4", wake_on="i4", extra_attacks="i4", attack_bonus="i4",
    defense_bonus="i4", endings="i4", modifier_count="u4", mark="i2", behind="?", unblocked="?", ready="u8",
    # As the battle was set up. `phases` has the bits of the abilities to try in each phase.
    number="u2", team="u1", shield="u1", full_body="i2", start_body="i2", defense="i2", mind="i2", move="i2",
    movement_dice="i2", reach="i2", weapon_count="u1", ability_count="u1", all_ready="u8", phases=("u8", 4),
    # Over all fights.
    deaths="i8", body_lost="i8",
    weapons=(WEAPON, MAX_CARDS), abilities=(ABILITY, MAX_CARDS), modifiers=(MODIFIER, MAX_MODIFIERS),
)  # fmt: skip
# Its figures are those from `start` up to `end`; none before `first_living` is alive.
TEAM = _record(
    start="u2", end="u2", first_living="u2", living="u2", weakest="u2", wins="i8", bereaved="i8"
)
ARENA = _record(
    state="u8", recording="?", stop="?", overflow="i1", usual_targets="?", random_targets="?", first_team="u1",
    distance="i2", round_limit="i2", frontage="i2", event_count="u4",
    teams=(TEAM, 2), figures=(FIGURE, MAX_FIGURES), effects=(EFFECT, MAX_EFFECTS),
    rounds=("i8", MAX_ROUNDS + 1), events=("i4", (MAX_EVENTS, 5)),
)  # fmt: skip
