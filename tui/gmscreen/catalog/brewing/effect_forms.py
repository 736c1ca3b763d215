"""What a form asks about each type of effect, and how a card with that effect is usually used."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gmscreen.catalog.brewing.questions import (
    FRACTION,
    TEXT,
    WORD,
    Question,
    number_or,
    picked,
    required,
    summons,
    typed,
)
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.wording import SYMBOLS

SIGHT = 12
"""The range of the built-in spells, which reach whatever their caster sees."""


class Use(NamedTuple):
    """The answers about a skill or an item that follow from its first effect."""

    target: str
    priority: int = 60
    when: str = "enemy_alive"
    timing: str = "action"
    aim: str | None = None


class EffectForm(NamedTuple):
    """`start` holds a new effect's values. One that is `table_only` goes in `atTable`."""

    label: str
    start: Mapping[str, Any]
    questions: Sequence[Question] = ()
    use: Use = Use("enemy")
    table_only: bool = False


_ON_A_FRIEND = Use("ally_or_self", 40, "not_buffed")
_ON_ITS_USER = Use("self", 60, "always")
_ENDINGS = {
    "battle": "battle",
    "next_attack": "next attack",
    "next_move": "next move",
    "next_defense": "next defence",
    "until_damaged": "until wounded",
}
_MOVES = {
    "": "nothing",
    "through_walls": "a move through walls",
    "through_figures": "a move through figures",
    "away": "its user vanishes",
}

ABILITY_EFFECTS = {
    "direct_damage_with_combat_save": EffectForm(
        "damage",
        {"damage": 2, "save_dice": 0, "save_symbol": "whiteShield"},
        [
            typed("Damage", "damage", "Body that the target loses"),
            typed("Save dice", "save_dice", "combat dice that the target rolls"),
            picked("Saves on", "save_symbol", "each one saves 1 Body", {None: "nothing"} | SYMBOLS),
        ],
        Use("enemy", 70),
    ),
    "heal_body": EffectForm(
        "healing",
        {"amount": 4},
        [typed("Heals", "amount", "Body, or dice such as 1d6", TEXT)],
        Use("ally_or_self", 90, "ally_missing_body"),
    ),
    "status_modifier": EffectForm(
        "a bonus or a penalty",
        {
            "attack_bonus": 1,
            "defense_bonus": 0,
            "move_multiplier": 1,
            "ignore_blocking": False,
            "ignore_terrain": False,
            "duration": "battle",
            "stacking": False,
        },
        [
            typed("Attack", "attack_bonus", "more dice, or -1 for fewer"),
            typed("Defend", "defense_bonus", "more dice, or -1 for fewer"),
            typed("Move ×", "move_multiplier", "2 doubles it, 0.5 halves it", FRACTION),
            typed("Lasts", "duration", "3 (turns), next attack, battle…", number_or(_ENDINGS)),
            picked("Stacks", "stacking", "a second use adds to the first"),
            picked("Past figures", "ignore_blocking", "it ignores blocking"),
            picked("Past terrain", "ignore_terrain", "it ignores terrain"),
        ],
        _ON_A_FRIEND,
    ),
    "sleep_with_mind_save": EffectForm(
        "sleep", {"save_target": 6}, [typed("Wakes on", "save_target", "or more, on any Mind die")]
    ),
    "miss_turns": EffectForm("missed turns", {"turns": 1}, [typed("Turns", "turns")]),
    "next_attack_dice": EffectForm(
        "a special attack", {"dice": 4}, [typed("Dice", "dice", "the target defends as usual")]
    ),
    "extra_attack": EffectForm(
        "extra attacks",
        {"attacks": 1},
        [typed("Attacks", "attacks", "more in this turn")],
        Use("self", 60, "has_attack_target", "before_attack"),
    ),
}

GEAR_EFFECTS = {
    "set_attack_dice": EffectForm(
        "attack dice", {"value": 3}, [typed("Dice", "value", "in place of its bearer's Attack")]
    ),
    "set_attack_range": EffectForm("range", {"value": SIGHT}, [typed("Squares", "value")]),
    "add_defense_dice": EffectForm(
        "more Defend dice", {"value": 1}, [typed("Dice", "value", "added to its bearer's Defend")]
    ),
    "set_movement_dice": EffectForm(
        "Move dice", {"value": 1}, [typed("Dice", "value", "in place of its bearer's own")]
    ),
    "blocks_equipment_slot": EffectForm(
        "blocks a slot",
        {"slot": "off_hand"},
        [typed("Slot", "slot", "off_hand, if it takes both hands", required(WORD))],
    ),
    "add_stat": EffectForm(
        "more Body or Mind",
        {"stat": "body", "value": 1},
        [picked("Stat", "stat", "", {"body": "Body", "mind": "Mind"}), typed("Adds", "value")],
        table_only=True,
    ),
    "bane": EffectForm(
        "a bane",
        {"trait": "undead", "dice": 1, "attacks": 0},
        [
            typed("Against", "trait", "a trait or tag: undead, orc", required(WORD)),
            typed("More dice", "dice"),
            typed("More attacks", "attacks"),
        ],
        table_only=True,
    ),
}


def powers(catalog: Catalog) -> dict[str, EffectForm]:
    """The effects of using any card that only a real board knows."""
    states = {"afraid": "afraid", "commanded": "commanded"}
    edges = {"unblockable": "allows no defence", "lucky": "rerolls a die"}
    forms = {
        "until_mind_roll": EffectForm(
            "fear or command",
            {"state": "afraid", "at_once": False},
            [
                picked("Becomes", "state", "until it passes a Mind roll", states),
                picked("Rolls at once", "at_once", "it may resist straight away"),
            ],
        ),
        "miss_turn_unless_mind_roll": EffectForm("a hold", {}),
        "summon": EffectForm(
            "summoning",
            {"rows": [{"up_to": 6, "figures": ["skeleton", "skeleton"]}]},
            [typed("Brings", "rows", "by a die: 3: 2 orcs; 6: 4 orcs", summons(catalog))],
            _ON_ITS_USER,
        ),
        "destroy": EffectForm(
            "destruction",
            {"trait": "undead"},
            [typed("Destroys", "trait", "a trait or tag: undead, orc", required(WORD))],
        ),
        "ruin_gear": EffectForm(
            "ruins gear",
            {"trait": "rusts"},
            [typed("Gear's trait", "trait", "metal gear has rusts", required(WORD))],
        ),
        "revive": EffectForm("revival", {}, use=_ON_A_FRIEND._replace(aim="fallen")),
        "recall_spell": EffectForm("recalls a spell", {}, use=_ON_ITS_USER),
        "next_attack": EffectForm(
            "a better attack",
            {"state": "unblockable"},
            [picked("Next attack", "state", "", edges)],
            _ON_ITS_USER,
        ),
        "on_the_board": EffectForm(
            "a reminder",
            {"text": "", "next_move": False, "moves": ""},
            [
                typed("Says", "text", spelling=TEXT),
                picked("Next move", "next_move", "it lasts for the next move"),
                picked("In a playtest", "moves", "what it does there", _MOVES),
            ],
            _ON_A_FRIEND,
        ),
    }
    return {type: form._replace(table_only=True) for type, form in forms.items()}
