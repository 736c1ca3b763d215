"""All that a session holds at one moment, as plain values under flat keys.

The fixtures store these values as the release that wrote them saw them. When the models change,
this file follows the models and the fixtures stay as they are.
"""

import json
from typing import Any

from pydantic import TypeAdapter

from gmscreen.dungeon import scores
from gmscreen.dungeon.exports import dungeon_record
from gmscreen.dungeon.play.warrior_sheets import warrior_record
from gmscreen.formats.hero_file import read_hero
from gmscreen.formats.importing import read_quest
from gmscreen.formats.party_report import party_record
from gmscreen.formats.recap import view_record
from gmscreen.quest.play.winning import goal_unmet
from gmscreen.quest.views.reports import quest_record
from gmscreen.quest.views.scene import standings
from gmscreen.rolling.records import roll_record
from gmscreen.session.game_data import GameData
from gmscreen.session.history import runs
from gmscreen.session.players import players_view
from gmscreen.session.storage.database import FORMAT_VERSION

LATER = ("rolls", "notes")
"""The fields of a quest's record that are observed in another way."""
STATS = ("move", "movement_dice", "attack", "defense", "body", "mind")


def observed(session, number, version=FORMAT_VERSION):
    """The state just after an entry, as far as a version of the format knew of it."""
    state = session.timeline.state(number)
    values = dict(desk_values(state.tray))
    if state.quest:
        values |= prefixed("quest", quest_values(state.quest))
    if state.dungeon:
        values |= prefixed("dungeon", dungeon_values(state.dungeon))
    if state.campaign:
        values["campaign camp"] = party_record(state.campaign.camp, {})
        values["campaign chronicle"] = [
            chapter.model_dump(mode="json", exclude=None if chapter.on_paper else {"on_paper"})
            for chapter in state.campaign.chronicle
        ]
        if version < 3:
            for chapter in values["campaign chronicle"]:
                assert not chapter.pop("worded"), "no older format stored a chapter's rows"
    if state.warriors:
        values["warriors"] = [warrior_record(warrior) for warrior in state.warriors.values()]
    if state.teams:
        values |= prefixed("teams", teams_values(state.teams))
    view = without_sheets(view_record(players_view(state)))
    if version < 3:
        view = without_marks(view)
    values["players shown"] = view["shown"]
    for game in ("quest", "dungeon"):
        values |= prefixed(f"players {game}", (view[game] or {}).items())
    for entry in runs.recorded(session):
        if entry.number <= number:
            values[f"run {entry.number}"] = run_values(runs.run_at(session, entry))
    if version >= 2:
        values |= added_in_format_2(state)
    return json.loads(json.dumps(values))


def added_in_format_2(state):
    if state.quest:
        play = state.quest.play
        yield "quest sheets", party_record(play, {})
        yield "quest round", [play.round, sorted(play.acted), sorted(play.dead)]
        yield "quest keys", {id: [one.key, one.number] for id, one in play.called.items()}
        yield "quest conditions", as_data(play.conditions)
        yield "quest cards spent", sorted(play.cast.items())
        yield "quest twists", [dict(play.twists_due), sorted(play.twists_ended)]
        yield "quest deeds", [[deed.text, deed.say] for deed in play.deeds]
        yield "quest miniatures", as_data(state.quest.begun.box.figures)
    if state.campaign:
        yield "campaign arc", as_data(state.campaign.arc)
    if state.dungeon:
        yield "dungeon turn", as_data(state.dungeon.turn)
        yield "dungeon spoils", as_data(state.dungeon.spoils)
        yield "dungeon miniatures", as_data(state.dungeon.miniatures)


def observed_files(folder):
    """What the files in a GM's folder hold. It must be the one that GMSCREEN_HOME names."""
    data = GameData()
    imported = read_quest(folder / "quests" / "quest.toml", data.catalog, data.box)
    scenario = imported.scenario
    return {
        "quest rooms": as_data(scenario.rooms),
        "quest doors": as_data(scenario.doors),
        "quest pieces": as_data(scenario.pieces),
        "quest notes": as_data(scenario.notes),
        "quest story": as_data(scenario.story),
        "quest wandering": as_data(scenario.wandering),
        "hero": as_data(read_hero(folder / "hero.json")),
        "book profile": as_data(data.library.profiles["cockatrice"]),
        "book lookups": as_data(list(data.library.lookups.values())),
        "miniatures": as_data(data.miniatures),
        "box": as_data(data.box.figures),
    }


def as_data(value):
    """Models as plain values, without the fields that are at their defaults."""
    return TypeAdapter(Any).dump_python(value, mode="json", exclude_defaults=True)


def without_sheets(view):
    """The players' record without the heroes' sheets, which the fixtures do not hold."""
    for game in ("quest", "dungeon"):
        if view[game]:
            del view[game]["sheets"]
    return view


def without_marks(view):
    """The players' record without the marks on monsters, which it has had since format 3."""
    for game in ("quest", "dungeon"):
        if view[game]:
            del view[game]["marked"]
    return view


def prefixed(prefix, pairs):
    return {f"{prefix} {key}": value for key, value in pairs}


def stat_values(stats):
    return stats and [getattr(stats, stat) for stat in STATS]


def tree_values(tree):
    yield "roll order", " ".join(tree.rolls)
    yield "attempts", dict(tree.attempts)
    for address, roll in tree.rolls.items():
        row = {"say": roll.row.say, "gives": list(roll.row.gives.items()), "roll": roll.row.roll}
        yield f"roll {address}", roll_record(roll) | row | {"label": roll.label}


def desk_values(desk):
    yield from prefixed("tray", tree_values(desk.tree)).items()
    yield "notes", [[note.text, note.address, note.adventure] for note in desk.notes]


def quest_values(quest):
    scenario, play = quest.scenario, quest.play
    record = quest_record(quest)
    yield from ((key, value) for key, value in record.items() if key not in LATER)
    if scenario.notes:
        yield "lettered notes", record["notes"]
    yield from tree_values(quest.tree)
    yield "number", quest.begun.number
    yield "next step", [int(quest.progress.step), quest.progress.room]
    for letter, room in scenario.rooms.items():
        finds = [[str(card), card.id in play.taken] for card in room.finds]
        yield f"room {letter}", {"theme": room.theme, "say": room.say, "finds": finds}
    for piece in (*scenario.pieces.values(), *play.arrivals):
        yield f"piece {piece.id}", piece_values(piece, play)
    yield "revealed", sorted(play.revealed)
    yield "opened", sorted(play.opened)
    yield "found", sorted(play.found)
    yield "sought", {what: sorted(squares) for what, squares in play.sought.items()}
    names = {hero.id: hero.name for hero in play.heroes}
    yield "searched", sorted([room, names[id]] for room, id in play.searched if id in names)
    yield "party", [outfit_values(hero) | {"body": play.body(hero)} for hero in play.heroes]
    yield "standings", standings(play)
    yield "won", play.won
    if scenario.story:
        yield "still to do", goal_unmet(quest)


def outfit_values(hero):
    outfit = tuple(item for item in hero.inventory if not item.found)
    return fighter_values(hero.but(inventory=outfit).as_fighter())


def piece_values(piece, play):
    return {
        "name": piece.name,
        "squares": piece.squares,
        "stats": stat_values(piece.stats),
        "body": play.body(piece),
        "spells": [card.id for card in piece.spells],
        "loot": [[str(card), card.id in play.taken] for card in piece.loot],
        "boss": piece.boss,
        "spent": play.spent.get(piece.id, ""),
    }


def dungeon_values(dungeon):
    record = dungeon_record(dungeon)
    yield from ((key, value) for key, value in record.items() if key != "rolls")
    yield from tree_values(dungeon.tree)
    yield "closed doors", dungeon.closed_doors
    yield "monsters", [[one.id, one.tile, one.left] for one in dungeon.monsters.values()]
    for address, encounter in dungeon.encounters.items():
        profiles = [
            group.profile and list(group.profile.stats.items()) for group in encounter.groups
        ]
        yield (
            f"encounter {address}",
            [encounter.title, encounter.features, encounter.unread, profiles],
        )
    yield "settled", sorted(dungeon.settled)
    yield "gold", scores.gold(dungeon)


def fighter_values(fighter):
    return {
        "name": fighter.name,
        "side": fighter.side,
        "template": fighter.template,
        "stats": stat_values(fighter.stats),
        "body": fighter.body,
        "skills": [card_values(skill) for skill in fighter.skills],
        "equipment": [[piece.id, piece.slot, len(piece.effects)] for piece in fighter.equipment],
        "items": [[*card_values(item), count] for item, count in fighter.items],
    }


def card_values(card):
    tactics = [card.timing, card.target, card.range, card.priority, card.ai.use_when]
    costs = [card.once_per_battle, card.consumes_action]
    return [card.id, card.name, *tactics, *costs, [effect.type for effect in card.effects]]


def battle_values(battle):
    teams = [[fighter_values(fighter) for fighter in team] for team in battle.teams]
    controls = (
        "iterations",
        "distance",
        "format",
        "round_limit",
        "seed",
        "first_team",
        "targeting",
    )
    return {"teams": teams, "controls": [getattr(battle.controls, name) for name in controls]}


def teams_values(teams):
    yield from battle_values(teams.battle).items()
    for figure in teams.custom.combatants:
        yield f"figure {figure.id}", [stat_values(figure.stats), list(figure.default_items.items())]
    yield "cards", [card_values(card) for card in (*teams.custom.skills, *teams.custom.items)]


def run_values(run):
    results = run.results
    counts = [results.fights, results.wins, results.deaths, sorted(results.rounds.items())]
    return {"battle": battle_values(run.battle), "seed": run.seed, "results": counts}
