"""Format 1's boards, in which traps, rewards and the goal's artifact were known by their words."""

from gmscreen.catalog.entries import Ability
from gmscreen.heroes.items import Item, item_of
from gmscreen.quest.scenario.parts import Door, Find, Piece, Room
from gmscreen.quest.scenario.scenario import Placed, Scenario
from gmscreen.quest.scenario.story import Goal, Reward, Story
from gmscreen.quest.scenario.traps import Trap
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.storage.format_1 import Json, cards

_PIECE: Json = {
    "squares": [],
    "source": "",
    "figure": "",
    "template": "",
    "stats": None,
    "wounds": 0,
    "spells": [],
    "loot": [],
    "boss": False,
    "note": "",
    "stand_in": "",
    "pinned": False,
}
_ROOM: Json = {"doors": [], "theme": "", "say": "", "furniture": [], "added": False}
_TRAPS: dict[str, Json] = {
    "Pit": {"id": "pit", "damage": 1, "leaves": "pit"},
    "Spear trap": {"id": "spear", "dice": 1},
    "Falling block": {"id": "falling_block", "dice": 3, "leaves": "block"},
    "Trapped chest": {
        "id": "chest",
        "damage": 1,
        "trigger": "search",
        "disguise": "Treasure chest",
        "in_corridor": "pit",
    },
}
_GOLD_REWARDS: dict[str, Json] = {
    "50 gold for each hero": {"gold_each": 50},
    "100 gold for each hero": {"gold_each": 100},
    "200 gold to share": {"gold_shared": 200},
    "300 gold to share": {"gold_shared": 300},
    "Equipment worth up to 250 gold": {"gear_worth": 250},
}
_POTION_REWARD = "A Potion of Healing for each hero"


def quest_begun(event: Json) -> Json:
    """A quest began."""
    box = event["box"]
    figures = {name: {"stand_ins": []} | stock for name, stock in box["figures"].items()}
    return event | {"box": box | {"figures": figures}}


def progressed(event: Json) -> Json:
    """The rolling went on."""
    return {"step": 1, "room": ""} | event


def item(card: Json) -> Item:
    """A card that was only words, with the built-in card that its id names."""
    catalog, id = shipped_catalog(), card.get("id", "")
    words = {"name": card["name"], "id": id, "about": card.get("effect", "")}
    entry = catalog.items.get(id) or catalog.equipment.get(id) or catalog.skills.get(id)
    if entry is None:
        return Item.model_validate(words)
    thing = Item.model_validate(dict(item_of(entry)) | words)
    if id not in catalog.skills:
        return thing
    return thing.but(form="bottled" if thing.about.endswith("by anyone.") else "scroll")


def _find(card: Json) -> Find:
    id = f"{card.get('source', '')}#{card['name']}"
    return Find(id=id, item=item(card), gold=card.get("gold", 0))


def _spell(card: Json) -> Ability:
    id = card.get("id") or card["name"]
    unknown = Ability(id=id, name=card["name"], description=card.get("effect", ""), effects=())
    return shipped_catalog().skills.get(id, unknown)


def _nature(template: str, name: str) -> list[str]:
    built_in = shipped_catalog().combatants.get(template)
    return [*cards.traits(template, name), *(built_in.tags if built_in else ())]


def piece(stored: Json) -> Piece:
    """Something on the board."""
    stored = _PIECE | stored
    name = stored["name"]
    stored["spells"] = [_spell(card) for card in stored["spells"]]
    stored["loot"] = [_find(card) for card in stored["loot"]]
    if stored["stats"]:
        stored["stats"] = cards.stats(stored["stats"])
        stored["traits"] = _nature(stored["template"], name)
    if stored["kind"] == "furniture":
        stored["figure"] = name
    if stored["kind"] == "trap":
        stored["trap"] = Trap(name=name, **_TRAPS.get(name, {"damage": 1}))
    return Piece.model_validate(stored)


def _room(stored: Json) -> Room:
    stored = _ROOM | stored
    return Room.model_validate(
        stored | {"finds": [_find(card) for card in stored.get("finds", ())]}
    )


def _story(stored: Json) -> Story:
    goal = Goal.model_validate({"piece": "", "kills": 0, "added": False} | stored["goal"])
    text = stored["reward"]
    reward = Reward(text=text, **_GOLD_REWARDS.get(text, {}))
    if text == _POTION_REWARD:
        reward = reward.but(items_each=(item_of(shipped_catalog().items["potion.healing"]),))
    patterns = {
        line: stored[line].replace(goal.name, "{goal}").replace(stored["foes"], "{foes}")
        for line in ("briefing", "win")
    }
    return Story.model_validate(
        {"hint": ""} | stored | {"goal": goal, "reward": reward, "patterns": patterns}
    )


def placed(event: Json, before: Scenario) -> Placed:
    """The board changed."""
    doors = ({"secret": False, "pinned": False} | door for door in event.get("doors", {}).values())
    changes = Placed(
        rooms={letter: _room(room) for letter, room in event.get("rooms", {}).items()},
        doors=tuple(map(Door.model_validate, doors)),
        pieces=tuple(map(piece, event.get("pieces", {}).values())),
        dropped=event.get("dropped", ()),
        story=event.get("story") and _story(event["story"]),
        wandering=event.get("wandering") and piece(event["wandering"]),
    )
    scenario = before.after(changes)
    story, goal = scenario.story, scenario.goal
    if story is None or goal is None or goal.kind != "artifact":
        return changes
    bearer = scenario.pieces.get(goal.piece)
    finds = bearer.loot if bearer else scenario.rooms[goal.room].finds
    id = next((find.id for find in finds if goal.name.endswith(find.name)), "")
    return changes if id == goal.find else changes.but(story=story.but(goal=goal.but(find=id)))
