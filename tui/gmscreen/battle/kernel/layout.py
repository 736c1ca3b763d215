"""The arena: one record for a battle, the fight under way, the tallies and the recorded events.

Passing one record costs a pointer, where passing arrays would cost reference counts in every call.
"""

from enum import IntEnum

from gmscreen.battle.controls import MAX_ROUNDS
from gmscreen.battle.setup import MAX_CARDS
from gmscreen.compiling.records import record
from gmscreen.rules.effect_steps import NUMBER_TYPES

MAX_FIGURES = 256
MAX_EFFECTS = 4096
MAX_MODIFIERS = 64
MAX_POOL = 1000
MAX_EVENTS = 200_000
UNLIMITED = 2**31 - 1
DRAW = 2
SPECIAL = -1
"""Stands for the weapon in an attack that a skill or an item makes."""

# When an ability is tried. The skills' phase follows the items'.
ACTION = 0
BEFORE_ATTACK = 2
PHASES = 4


class To(IntEnum):
    """Who receives an ability."""

    USER = 0
    ENEMY = 1
    MOST_WOUNDED = 2


class Occasion(IntEnum):
    """The `useWhen` rules."""

    ALWAYS = 0
    HAS_ATTACK_TARGET = 1
    OUT_OF_RANGE = 2
    SELF_MISSING_BODY = 3
    ALLY_MISSING_BODY = 4
    NOT_BUFFED = 5


class Overflow(IntEnum):
    """The capacities that a fight can outgrow."""

    MODIFIERS = 1
    POOL = 2


class Event(IntEnum):
    """What is recorded, each with a figure and up to three numbers.

    Dice come before the event that they are for.
    """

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
    MIND_ROLL = 13  # whether it resisted, whether against sleep
    AFFECTED = 14  # effect
    WORE_OFF = 15  # effect


WEAPON = record(dice="i2", range="i2")
STEP = record(**NUMBER_TYPES, card="i2")
ABILITY = record(
    left="i4",
    uses="i4",
    to="i1",
    when="i1",
    sleeps="?",
    strikes="?",
    ends_turn="?",
    range="i2",
    min_missing="i2",
    card="i2",
    first_effect="u2",
    end_effect="u2",
)
# Stacked copies of an effect that will end together share one modifier.
MODIFIER = record(effect="u2", turns="i2", copies="i4")
FIGURE = record(
    # As the fight goes.
    body="i4",
    position="i4",
    miss_turns="i4",
    sleep="i4",
    extra_attacks="i4",
    attack_bonus="i4",
    defense_bonus="i4",
    endings="i4",  # a bit for each way in which one of its modifiers will end
    modifier_count="u4",
    mark="i2",  # this turn's random target
    behind="?",  # out of the frontage
    unblocked="?",
    ready="u8",  # a bit for each ability with a use left
    # As the battle was set up.
    number="u2",
    team="u1",
    shield="u1",
    full_body="i2",
    start_body="i2",
    defense="i2",
    mind="i2",
    move="i2",
    movement_dice="i2",
    reach="i2",
    weapon_count="u1",
    ability_count="u1",
    all_ready="u8",
    phases=("u8", PHASES),  # the bits of the abilities to try in each
    # Over all fights.
    deaths="i8",
    body_lost="i8",
    # The long lists come last, so that the fields of every turn lie close together.
    weapons=(WEAPON, MAX_CARDS),
    abilities=(ABILITY, MAX_CARDS),
    modifiers=(MODIFIER, MAX_MODIFIERS),
)
TEAM = record(
    start="u2",  # its figures are those from `start` up to `end`
    end="u2",
    first_living="u2",
    living="u2",
    weakest="u2",
    wins="i8",
    bereaved="i8",
)
ARENA = record(
    state="u8",
    recording="?",
    stop="?",
    overflow="i1",
    usual_targets="?",
    random_targets="?",
    first_team="u1",
    distance="i2",
    round_limit="i2",
    frontage="i2",
    event_count="u4",
    teams=(TEAM, 2),
    figures=(FIGURE, MAX_FIGURES),
    effects=(STEP, MAX_EFFECTS),
    rounds=("i8", MAX_ROUNDS + 1),
    events=("i4", (MAX_EVENTS, 5)),
)
