"""Format 1's boards and deeds, in which traps, rewards and heroes were known by their words."""

from collections.abc import Collection, Iterator

from gmscreen.catalog.entries import Ability
from gmscreen.catalog.fighter import Fighter
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.party import COMMON
from gmscreen.heroes.sheet import Hero, hero_of
from gmscreen.quest.play import events
from gmscreen.quest.play.events import Attempt, Deed, Outcome
from gmscreen.quest.scenario.parts import Door, Find, Piece, Room
from gmscreen.quest.scenario.scenario import Placed, Scenario
from gmscreen.quest.scenario.story import Goal, Reward, Story
from gmscreen.quest.scenario.traps import Trap
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.storage.format_1 import Json, old_cards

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

_PARTY = "The party"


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
    return [*old_cards.traits(template, name), *(built_in.tags if built_in else ())]


def piece(stored: Json) -> Piece:
    """Something on the board."""
    stored = _PIECE | stored
    name = stored["name"]
    stored["spells"] = [_spell(card) for card in stored["spells"]]
    stored["loot"] = [_find(card) for card in stored["loot"]]
    if stored["stats"]:
        stored["stats"] = old_cards.stats(stored["stats"])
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


def _id_of(name: str) -> str:
    return COMMON.id if name == _PARTY else f"hero {name}"


def names_in(event: Json) -> set[str]:
    """The heroes whom a deed brings into the party."""
    return {card["name"] for card in (*(event.get("party") or ()), *event.get("joined", ()))}


def played(event: Json, heroes: Collection[str]) -> Deed:
    """A deed, given the names of all who have been in the party."""
    attempt = event.get("attempt")
    if attempt:
        attempt = Attempt.model_validate({"trap": ""} | attempt | {"hero": _id_of(attempt["hero"])})
    return Deed(
        number=event["number"],
        text=event.get("text", ""),
        say=event.get("say", ""),
        attempt=attempt,
        outcomes=(*_on_the_board(event), *_to_figures(event, heroes), *_to_belongings(event)),
    )


def _on_the_board(event: Json) -> Iterator[Outcome]:
    if event.get("forgotten"):
        yield events.Forgotten(ids=event["forgotten"])
    if event.get("revealed"):
        yield events.Revealed(squares=event["revealed"])
    for door in event.get("opened", ()):
        yield events.DoorOpened(door=door)
    if event.get("found"):
        yield events.Discovered(ids=event["found"])
    for id, how in event.get("spent", {}).items():
        yield events.TrapSprung(trap=id) if how == "sprung" else events.PieceRemoved(piece=id)
    for what, squares in event.get("sought", {}).items():
        yield events.Searched(what=what, squares=squares)
    if event.get("won") is not None:
        yield events.GoalMarked(won=event["won"])


def _hero(card: Json) -> Hero:
    return hero_of(Fighter.model_validate(old_cards.fighter(card)), _id_of(card["name"]))


def _to_figures(event: Json, heroes: Collection[str]) -> Iterator[Outcome]:
    party = event.get("party")
    if party is not None:
        wounds = {_id_of(card["name"]): card.get("wounds", 0) for card in party}
        yield events.PartyChosen(heroes=tuple(map(_hero, party)), wounds=wounds)
    for card in event.get("joined", ()):
        yield events.HeroJoined(hero=_hero(card), wounds=card.get("wounds", 0))
    for who, more in event.get("wounds", {}).items():
        yield events.Wounded(figure=_id_of(who) if who in heroes else who, wounds=more)
    if event.get("arrived"):
        yield events.MonsterArrived(monster=piece(event["arrived"]))


def _to_belongings(event: Json) -> Iterator[Outcome]:
    holder = _id_of(event.get("hero", _PARTY))
    if event.get("searched"):
        yield events.TreasureSought(area=event["searched"], hero=holder)
    if event.get("taken"):
        yield events.FindsTaken(ids=event["taken"])
    if event.get("gold"):
        yield events.GoldChanged(holder=holder, gold=event["gold"])
    for card in event.get("finds", ()):
        yield events.ItemGained(holder=holder, item=item(card).but(found=True))
    for card in event.get("used", ()):
        yield events.ItemLost(holder=holder, item=item(card).but(found=True))
