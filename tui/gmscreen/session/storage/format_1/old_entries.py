"""A format-1 session, entry by entry. It knew traps, rewards and heroes by their words."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from gmscreen.base.frozen import Frozen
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
from gmscreen.rolling.traits import read_traits
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.storage.database import JournalEntry
from gmscreen.session.storage.format_1 import Json, old_cards
from gmscreen.session.topics.registry import StoredEvent, event_type, stored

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

_ROW = {
    "roll": [],
    "gives": {},
    "returns": False,
    "ask": False,
    "say": "",
    "note": "",
    "as_written": False,
}
_ROLL: Json = {
    "table": None,
    "edition": 0,
    "notation": "",
    "dice": [],
    "discarded": [],
    "weights": [],
    "origin": "source",
    "how": "rolled",
    "locked": False,
    "ruling": "",
    "modifier": 0,
    "filled": "",
}
_ENCOUNTER: Json = {
    "say": "",
    "note": "",
    "furniture": [],
    "features": [],
    "groups": [],
    "traps": [],
    "treasure": [],
    "locked": False,
    "unread": [],
}
_SCORED: Json = {
    "text": "",
    "details": [],
    "wounds": {},
    "settled": [],
    "gold": 0,
    "forgotten": [],
    "paid": [],
    "gone": [],
    "shared": 0,
    "spoils": [],
    "warriors": [],
    "retired": [],
    "turn": None,
    "ends_turn": False,
    "ending": "",
}
_OBJECTIVE_WAITS = "The objective does not fit here; it waits behind the next door."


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


def rolled(event: Json) -> Json:
    """Rolls were made."""
    event = {"rolls": [], "dropped": [], "attempts": {}} | event
    return event | {"rolls": [_ROLL | roll | {"row": _row(roll["row"])} for roll in event["rolls"]]}


def _row(row: Json) -> Json:
    """A row no longer keeps what was only needed to choose it."""
    kept = {field: row.get(field, default) for field, default in _ROW.items()}
    return kept | {"text": row["text"], "unremarkable": row["text"] == "No notable use"}


def explored(event: Json) -> Json:
    """A dungeon's map changed."""

    def each(field: str, migrate: Callable[[Json], Json]) -> Json:
        return {key: migrate(value) for key, value in event.get(field, {}).items()}

    return (
        {"dropped": [], "objective_waits": False}
        | event
        | {
            "tiles": each("tiles", _tile),
            "doors": each(
                "doors", lambda door: {"state": "closed", "to": 0, "hidden": False} | door
            ),
            "encounters": each("encounters", _encounter),
        }
    )


def _tile(tile: Json) -> Json:
    tile = {"objective": False, "say": "", "note": "", "ruling": ""} | tile
    return tile | {"defers_objective": tile["ruling"] == _OBJECTIVE_WAITS}


def _encounter(encounter: Json) -> Json:
    encounter = _ENCOUNTER | encounter
    return encounter | {
        "groups": [_group(group) for group in encounter["groups"]],
        "traps": [{"effect": "", "harm": None} | trap for trap in encounter["traps"]],
        "treasure": [{"worth": 0, "gold": 0} | treasure for treasure in encounter["treasure"]],
    }


def _group(group: Json) -> Json:
    profile = group.get("profile")
    return {"arms": ""} | group | {"profile": profile and _profile(profile)}


def _profile(profile: Json) -> Json:
    """Traits were a line of words."""
    return profile | {"traits": read_traits(profile.get("traits", "")).model_dump(mode="json")}


def scored(event: Json) -> Json:
    """The warriors did something."""
    return _SCORED | event


def noted(event: Json) -> Json:
    """The GM wrote a note."""
    return {"address": "", "adventure": 0} | event


def shown(event: Json) -> Json:
    """The GM showed something."""
    return {"address": ""} | event


_SAME_KIND: dict[str, Callable[[Json], Json]] = {
    "quest_begun": quest_begun,
    "progressed": progressed,
    "rolled": rolled,
    "dungeon_begun": dict,
    "explored": explored,
    "scored": scored,
    "tray_used": dict,
    "noted": noted,
    "shown": shown,
    "roster_changed": old_cards.roster_changed,
    "controls_set": old_cards.controls_set,
    "pack_set": old_cards.pack_set,
    "simulated": old_cards.simulated,
}


class _Known(NamedTuple):
    """What has to be known of a quest to read its next event."""

    scenario: Scenario = Scenario()
    heroes: frozenset[str] = frozenset()


class Migration:
    """Takes a session's entries in order."""

    def __init__(self) -> None:
        self._after: dict[int, _Known] = {}

    def migrate(self, entry: JournalEntry, events: Sequence[StoredEvent]) -> list[StoredEvent]:
        """An entry's events as today's."""
        known = self._after.get(entry.target, _Known())
        migrated = []
        for kind, body, _ in events:
            old = json.loads(body)
            event: Frozen
            if kind == "placed":
                event = placed(old, known.scenario)
                known = known._replace(scenario=known.scenario.after(event))
            elif kind == "played":
                known = known._replace(heroes=known.heroes | names_in(old))
                event = played(old, known.heroes)
            else:
                event = event_type(entry.topic, kind).model_validate(_SAME_KIND[kind](old))
            migrated.append(stored(entry.topic, event))
        self._after[entry.number] = known
        return migrated
