"""A pack of each of the four shapes that the web simulator reads."""

import json

SHOT = {
    "id": "house.frost_dart",
    "name": "Frost Dart",
    "school": "ice",
    "source": "House",
    "type": "spell",
    "timing": "action",
    "target": "enemy",
    "range": 10,
    "priority": 60,
    "oncePerBattle": True,
    "consumesAction": True,
    "ai": {"useWhen": "enemy_alive"},
    "effects": [
        {
            "type": "direct_damage_with_combat_save",
            "damage": 1,
            "saveDice": 1,
            "saveSymbol": "whiteShield",
        }
    ],
}
PIKE = {
    "id": "weapon.pike",
    "name": "Pike",
    "slot": "weapon",
    "source": "House",
    "effects": [{"type": "set_attack_dice", "value": 3}, {"type": "set_attack_range", "value": 2}],
}
TONIC = {
    "id": "potion.tonic",
    "name": "Tonic",
    "source": "House",
    "type": "potion",
    "timing": "action",
    "target": "self",
    "range": 0,
    "priority": 75,
    "oncePerBattle": False,
    "consumesAction": True,
    "ai": {"useWhen": "self_missing_body"},
    "effects": [{"type": "heal_body", "amount": 1}],
}
RANGER = {
    "id": "house-ranger",
    "name": "Ranger",
    "label": "Ranger",
    "source": "House",
    "type": "hero",
    "stats": {
        "move": None,
        "movementDice": 2,
        "movementLabel": "2D6",
        "attack": 2,
        "defense": 2,
        "body": 7,
        "mind": 3,
    },
    "defaultSkills": ["house.frost_dart"],
    "defaultSkillGroups": [],
    "defaultEquipment": ["weapon.pike"],
    "defaultItems": {"potion.tonic": 2},
    "tags": ["hero"],
}
SHAPES = {"combatants": [RANGER], "spells": [SHOT], "equipment": [PIKE], "items": [TONIC]}


def pack(**lists):
    return json.dumps({"schemaVersion": 1} | (lists or SHAPES), indent=1, ensure_ascii=False)
