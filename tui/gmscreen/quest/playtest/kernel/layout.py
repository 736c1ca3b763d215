"""The game: one record for a quest, the play under way, the tallies and the recorded events.

A cell is a square's number, in reading order. A zone is a room or a straight stretch of corridor;
sets of zones and of cards are the bits of one number. Each `first_` field is what its namesake is
set to when a play begins.
"""

from enum import IntEnum

from gmscreen.compiling.records import record
from gmscreen.rules.effect_steps import NUMBER_TYPES

MAX_CELLS = 60 * 60
MAX_ZONES = 63
MAX_PARTY = 24
MAX_MONSTERS = 200
MAX_FIGURES = 400
"""The party, the monsters, and those that are summoned or wander in."""
MAX_KINDS = 64
MAX_DOORS = 256
MAX_TRAPS = 256
MAX_CARDS = 63
MAX_EFFECTS = 2048
MAX_SUMMONED = 20
MAX_WEAPONS = 6
MAX_BANES = 4
MAX_KITS = 2048
MAX_CHANGES = 64
"""Of the kinds of change to a hero's gear: each piece to find, and each trait to ruin."""
MAX_FINDS = 20_000
MAX_CACHES = 1024
MAX_BOOSTS = 8
MAX_DECK = 128
MAX_TWISTS = 32
MAX_EVENTS = 60_000
MAX_ROUNDS = 3000
UNLIMITED = 255
"""The uses of a skill that never runs out."""
NONE = -1
FAR = 1 << 30

# A cell's flags.
UNSEEN = 1
SOLID = 2
"""Nobody can stand in it."""
OPAQUE = 4
HERO = 8
MONSTER = 16
BOUND = 32
"""It holds an ally who has not joined yet."""
ARMED = 64
HAZARD = 128
"""The heroes know that it is a trap, or see that it is an open pit."""
HOME = 256
"""Heroes leave the quest from it."""

# A cell's ways are a bit for each direction: east, south, west, north. There are three such sets.
OPEN_WAYS = 0x00F
"""No wall, or an open door."""
DOOR_WAYS = 0x0F0
"""A closed door that the heroes know of."""
ALL_WAYS = 0xF00
"""Any square of the board."""
DOOR_SHIFT = 4
ALL_SHIFT = 8


class Status(IntEnum):
    """Where a figure is."""

    HIDDEN = 0
    BOUND = 1
    UP = 2
    DEAD = 3
    HOME = 4
    GONE = 5
    FALLEN = 6
    """A hero at 0 Body, until the deed is over and he is saved or dies."""


class Purpose(IntEnum):
    """What the bots use a card for."""

    HEAL = 0
    REVIVE = 1
    HARM = 2
    HINDER = 3
    BOOST = 4
    WARD = 5
    HASTE = 6
    SLIP_AWAY = 7
    SUMMON = 8
    VANISH = 9


class Aim(IntEnum):
    """Whom a card reaches."""

    SELF = 0
    FRIEND = 1
    FOE = 2
    FOES = 3
    ROOM = 4
    LINE = 5
    FALLEN = 6


class When(IntEnum):
    """What sets a twist off."""

    REVEALED = 0
    CLEARED = 1
    SEARCHED = 2
    WOUNDED = 3
    SLAIN = 4


class On(IntEnum):
    """Whom a twist's effect is on."""

    HEROES = 0
    HERO = 1
    WORST_HURT = 2
    MONSTER = 3
    ZONES = 4


class Leaves(IntEnum):
    """What a sprung trap leaves behind."""

    NOTHING = 0
    PIT = 1
    BLOCK = 2


class Draw(IntEnum):
    """What a treasure card does."""

    NOTHING = 0
    CARD = 1
    DAMAGE = 2
    WANDERER = 3


class Goal(IntEnum):
    """What the heroes are after."""

    EXPLORE = 0
    KILLS = 1
    MONSTER = 2
    TREASURE = 3
    CAPTIVE = 4
    EXIT = 5


class Job(IntEnum):
    """What the party will do at its destination."""

    UNDECIDED = 0
    OPEN = 1
    LOOK = 2
    SEARCH = 3
    LOOT = 4
    GO_HOME = 5
    WAIT = 6


class Ending(IntEnum):
    """How a play ends."""

    PLAYING = 0
    WON = 1
    LOST = 2
    GAVE_UP = 3
    """They came back without the goal, which was out of reach."""
    UNFINISHED = 4


class Sought(IntEnum):
    """Kinds of search."""

    TRAPS = 0
    DOORS = 1
    TREASURE = 2


class State(IntEnum):
    """What can keep a figure from its usual turn."""

    DELAYED = 0
    ASLEEP = 1
    AFRAID = 2
    COMMANDED = 3


class Event(IntEnum):
    """What is recorded, each with a figure or `NONE`, and up to three numbers."""

    ROUND = 0  # its number
    TURN = 1
    ROLLED_MOVE = 2  # squares
    STEPPED = 3  # cell
    PLACED = 4  # cell, the kind of a newcomer or NONE
    OPENED = 5  # door
    REVEALED = 6  # zone
    ARMED = 7  # weapon
    ATTACKED = 8  # victim, dice, skulls
    DEFENDED = 9  # dice, blocks
    WOUNDED = 10  # Body lost, Body left
    HEALED = 11  # Body regained, Body now
    DIED = 12
    USED = 13  # card, target
    AFFLICTED = 14  # state
    RECOVERED = 15  # state
    RESISTED = 16
    MISSED_TURN = 17  # state
    RUINED = 18  # change, the kit that it leaves
    SEARCHED = 19  # what for
    FOUND_TRAP = 20  # trap
    FOUND_DOOR = 21  # door
    FOUND_CARD = 22  # card
    DREW = 23  # place in the first deck
    JUMPED = 24  # trap
    DISARMED = 25  # trap
    SPRANG = 26  # trap
    JOINED = 27
    WENT_HOME = 28
    WALLED_IN = 29
    GOAL_MET = 30
    ENDED = 31  # ending
    TWISTED = 32  # twist; what follows, up to TWIST_OVER, is its doing
    TWIST_OVER = 33
    ESCAPED = 34
    FOUND_GEAR = 35  # change, the kit that it leaves
    THREW = 36  # dice, count; those of a blow are with the blow
    TRIED = 37  # trap, the face of the die, whether to disarm it and not to jump it
    REACHED = 38  # by a card
    WAITED = 39
    TIME_PASSED = 40  # the round at the table
    NO_ROOM = 41  # for a monster that would have come


CELL = record(
    flags="i2",
    ways="i2",
    crowd="i2",  # how many figures stand in it
    trap="i2",
    x="i2",
    y="i2",
    zones="i8",
)
SPOT = record(
    mark="i8",  # its fill's `base` plus its cost; a lower one is left over from an earlier fill
    prior="i4",
    length="i4",
)
FILL = record(
    base="i8",
    top="i8",
    count="i8",
    order=("i4", MAX_CELLS),
    spots=(SPOT, MAX_CELLS),
)
HAUL = record(start="i4", end="i4")  # its things are `finds` from `start` up to `end`
ZONE = record(
    start="i4",  # its cells are `zone_cells` from `start` up to `end`
    end="i4",
    first_cache="i2",  # each search for treasure takes one of its `caches`
    cache_count="i2",
    holds_goal="?",
)
DOOR = record(cell="i4", other="i4", direction="i2", secret="?", open="?", locks="i8")
TRAP = record(cell="i4", damage="i2", dice="i2", leaves="i2", on_search="?", armed="?", known="?")
STEP = record(
    **NUMBER_TYPES,
    traits="i8",  # one of which its target needs, or NONE
    # What a twist's step is on.
    on="i2",
    subject="i4",
    zones="i8",
)
CARD = record(
    purpose="i2",
    aim="i2",
    range="i2",
    takes_action="?",
    is_scroll="?",
    healing="i4",  # the most that it can give back
    start="i2",  # its effects are those from `start` up to `end`
    end="i2",
)
BANE = record(trait="i8", dice="i2", attacks="i2")
WEAPON = record(
    dice="i2",
    range="i2",
    diagonal="?",
    not_adjacent="?",
    bane_count="i2",
    banes=(BANE, MAX_BANES),
)
BOOST = record(effect="i2", turns="i2")
FIGURE = record(
    number="i2",
    status="i2",
    cell="i4",
    home="i4",  # the cell that it was found in or came to, which is all that the table knows
    kit="i2",
    is_hero="?",
    is_ally="?",
    is_goal="?",
    reads_scrolls="?",
    is_expert="?",
    has_tools="?",
    hangs_back="?",
    reaches_far="?",
    body="i2",
    full_body="i2",
    mind="i2",
    defense="i2",
    move="i2",
    move_dice="i2",
    attacks="i2",
    # In this turn.
    steps="i4",  # left, or NONE before they are rolled
    moved="?",
    acted="?",
    halted="?",  # by a trap
    has_played="?",  # in this round of a fight
    extra_attacks="i2",
    # In force.
    miss_turns="i2",
    sleep="i2",
    afraid="?",
    commanded="?",
    in_pit="?",
    boost_count="i2",
    attack_bonus="i2",
    defense_bonus="i2",
    endings="i2",
    passes="i2",
    weapon_count="i2",
    traits="i8",
    hand="i8",  # cards
    looted="i8",  # zones
    weapons=(WEAPON, MAX_WEAPONS),
    boosts=(BOOST, MAX_BOOSTS),
    uses=("u1", MAX_CARDS),
)
TREASURE = record(draw="i2", value="i2", returns="?")
TWIST = record(
    when="i2",
    after="i2",
    can_be_stopped="?",
    keeper="i2",
    keepers_body="i2",  # before any blow
    cell="i4",
    area="i8",  # zones
    start="i2",  # its steps are the `effects` from `start` up to `end`
    end="i2",
)
PLAY = record(
    ending="i8",
    round="i8",  # of the bots' turns, walking ones included
    clock="i8",  # the round at the table
    in_rounds="?",  # whether it is a fight at the table, as it is while a monster stands
    is_round_over="?",
    has_started="?",
    fallen="i8",  # a set of heroes
    last_progress="i8",
    salt="i8",
    figure_count="i8",
    awake_count="i8",
    bound_count="i8",
    deck_count="i8",
    kills="i8",
    goal_met="?",
    monsters_turn="?",
    # Sets of zones.
    seen="i8",
    traps_sought="i8",
    doors_sought="i8",
    looted="i8",
    searched="i8",  # for treasure; `looted` is those that are not worth it
    noted="i8",  # those whose first search comes to a note, and not to a card
    caches_taken=("i2", MAX_ZONES),
    # The fight.
    fighting="?",
    threat_stale="?",
    prey_stale="?",
    under_fire="?",  # whether a monster shot in the monsters' last turn
    calm="i8",  # rounds since the last blow
    # The walk.
    job="i8",
    subject="i8",  # the job's door, cell or zone
    leader="i8",
    explored="?",
    waited="i8",
    is_waiting="?",
    nearest="i8",  # the least that the party has had left to walk
    seeks_key="?",
    # The twists.
    twists="i8",  # those that have not ended
    eventful="?",  # whether something has happened that may set one off
    due=("i2", MAX_TWISTS),  # by the clock, or 0 before it is set off
    deck=("u1", MAX_DECK),
)
GAME = record(
    state="u8",
    stop="?",
    recording="?",
    # Tactics.
    careful="?",
    loots="?",
    clears="?",
    ruthless="?",
    returns="?",
    # The quest.
    goal="i8",
    goal_kills="i8",
    rooms="i8",  # zones
    wanderer="i8",  # kind
    cell_count="i8",
    party_count="i8",
    door_count="i8",
    trap_count="i8",
    corner_count="i8",
    home_count="i8",
    strides=("i8", 4),
    cards_for=("i8", len(Purpose)),
    free_cards="i8",  # those that take no action
    play=PLAY,
    first_play=PLAY,
    # The answers of the searches for a blow and for a card.
    foe_count="i8",
    chosen_cell="i8",
    chosen_figure="i8",
    chosen_card="i8",
    # A play that needs a kit that has not been worked out is taken back, to be played again.
    wanted_kit="i8",  # NONE while there is no such play
    wanted_change="i8",
    wanting_play="i8",
    is_taking_back="?",
    # Over all plays.
    endings=("i8", len(Ending)),
    first_with=("i8", len(Ending)),
    any_death="i8",
    first_death="i8",
    rounds="i8",
    deaths=("i8", MAX_PARTY),
    entered=("i8", MAX_ZONES),
    event_count="i8",
    kept_at="i8",  # the event at which the `kept_` records are copied from their namesakes
    kept_play=PLAY,
    # The long lists.
    awake=("i2", MAX_FIGURES),
    queue=("i2", MAX_FIGURES),
    foes=("i2", MAX_FIGURES),
    zones=(ZONE, MAX_ZONES),
    cards=(CARD, MAX_CARDS),
    twists=(TWIST, MAX_TWISTS),
    treasures=(TREASURE, MAX_DECK),
    doors=(DOOR, MAX_DOORS),
    first_doors=(DOOR, MAX_DOORS),
    traps=(TRAP, MAX_TRAPS),
    first_traps=(TRAP, MAX_TRAPS),
    cells=(CELL, MAX_CELLS),
    first_cells=(CELL, MAX_CELLS),
    figures=(FIGURE, MAX_FIGURES),
    first_figures=(FIGURE, MAX_FIGURES),
    kept_figures=(FIGURE, MAX_FIGURES),
    kits=(FIGURE, MAX_KITS),  # a hero with each set of gear that he may come to have
    kit_after=("i2", (MAX_KITS, MAX_CHANGES)),  # NONE where it has not been worked out
    finds=("i2", MAX_FINDS),  # a card, or MAX_CARDS and a change of gear
    caches=(HAUL, MAX_CACHES),
    loot=(HAUL, MAX_FIGURES),
    kinds=(FIGURE, MAX_KINDS),
    effects=(STEP, MAX_EFFECTS),
    summons=("i2", (MAX_CARDS, 6, MAX_SUMMONED + 1)),  # kinds for each face, ended by NONE
    zone_cells=("i4", 3 * MAX_CELLS),
    corners=("i4", MAX_CELLS),
    homes=("i4", MAX_CELLS),
    path=("i4", MAX_CELLS),
    delayed=("i4", MAX_CELLS),
    local=FILL,  # from one figure
    toward=FILL,  # from the party's destination
    threat=FILL,  # from the monsters
    prey=FILL,  # from the heroes
    body_lost=("i8", MAX_CELLS),
    deaths_at=("i8", MAX_CELLS),
    events=("i4", (MAX_EVENTS, 5)),
)
