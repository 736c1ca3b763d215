"""Every sort of action of both games, chosen at random whether or not the rules allow it."""

from functools import partial

from gmscreen.campaign import armoury, retyping
from gmscreen.dungeon.play import typed_sheets
from gmscreen.dungeon.play.warriors import WarriorItem
from gmscreen.dungeon.stat_lines import profile_fields, typed_profile
from gmscreen.quest.generation import twist_sites
from gmscreen.quest.scenario import placing
from gmscreen.rolling.editing import edited, fields_of
from gmscreen.rolling.overrides import Edit, Pick, Reroll
from gmscreen.session.actions import (
    arcs,
    campaign,
    dungeon_fights,
    dungeons,
    fighting,
    overriding,
    party,
    party_and_teams,
    playing,
    quest_drawing,
    quest_writing,
    quests,
    room_monsters,
    tray,
    warriors,
)
from gmscreen.session.actions.camp import party_now
from tests.helpers import AWKWARD_NAMES, told
from tests.session.evening import deed_in_quest

NAMES = [*AWKWARD_NAMES, "<zz>&amp;", 'say """so\\', "{villain}"]
WAYS = ("north", "east", "south", "west")


def in_quest(rng, session):
    quest = session.state.quest
    if quest is None or quest.play.ending or rng.random() < 0.01:
        if rng.random() < 0.15:
            return [quest_drawing.blank]
        in_arc = rng.random() < 0.7
        return [partial(quests.new, size=rng.choice(("5", "12")), stride="all", in_arc=in_arc)]
    if not quest.finished:
        return [partial(quests.advance, stride="all")]
    if rng.random() < 0.03:
        return [partial(campaign.finish, how=rng.choice(("won", "lost", None)))]
    if quest.play.started and not (quest.play.heroes and quest.play.revealed):
        return [campaign.finish]
    if quest.play.started and quest.scenario.rooms and rng.random() < 0.1:
        hero = rng.choice(quest.play.heroes).id
        return [
            partial(playing.reveal, letter=rng.choice(sorted(quest.scenario.rooms))),
            told(partial(fighting.tend, id=hero), rescue="", heir=rng.choice(quest.play.heroes).id),
            told(partial(fighting.end_condition, id=hero), effect="0"),
        ]
    return [deed_in_quest(rng, quest)]


def in_editor(rng, session):
    quest = session.state.quest
    if quest is None:
        return [quest_drawing.blank]
    scenario, text, way = quest.scenario, rng.choice(NAMES), rng.choice(WAYS)
    area = rng.choice([*scenario.rooms, rng.choice(sorted(quest.board.squares))])
    square = rng.choice(sorted(quest.board.squares[area]))
    twist = rng.choice(session.game_data.library[twist_sites.TABLE].outcomes)
    actions = [
        partial(
            quest_drawing.add_figure, square=square, name=rng.choice(("Orc", "Elf", "Gargoyle"))
        ),
        partial(quest_drawing.add_furniture, square=square, name="Treasure chest"),
        partial(quest_drawing.add_trap, square=square, name=rng.choice(("Pit", "Falling block"))),
        partial(quest_drawing.add_marker, square=square, name=text),
        partial(quest_drawing.add_door, square=square, way=way, secret=rng.random() < 0.3),
        partial(
            rng.choice((quest_drawing.add_entry, quest_drawing.add_exit)), square=square, way=way
        ),
        partial(rng.choice((quest_drawing.add_block, quest_drawing.add_stairs)), square=square),
        partial(rng.choice((quest_drawing.flip_room, quest_drawing.flip_rock)), square=square),
        partial(quest_writing.set_finds, square=square, text=f"{text}, 25 gold"),
        partial(quest_writing.add_note, square=square, text=text, when="searched"),
        partial(quest_writing.add_twist, square=square, row=twist),
        partial(quest_writing.add_general_note, text=text),
        partial(quest_writing.set_line, line=rng.choice(("title", "briefing", "win")), text=text),
        partial(quest_writing.set_reward, text=text, each="10", shared="101"),
        partial(quest_writing.set_wandering, name="Mummy"),
        partial(room_monsters.set_monsters, area=area, text="2 orcs, mummy"),
        quests.restock,
    ]
    for id in some(rng, [*scenario.pieces, *scenario.doors, *scenario.notes]):
        actions += [partial(quest_drawing.remove, id=id)] * 2
    for piece in some(rng, scenario.pieces.values()):
        actions.append(
            partial(
                rng.choice((quest_drawing.move, quest_drawing.turn)), id=piece.id, square=square
            )
        )
        for place in some(rng, placing.places(quest.board, scenario, piece.id)):
            actions.append(partial(quests.move, id=piece.id, place=place))
    for piece in some(rng, scenario.of_kind("monster", "ally")):
        card = quest_writing.card_of(piece) | {"Name": text}
        actions += [partial(quest_writing.set_card, id=piece.id, card=card)] * 2
    for id in some(rng, scenario.doors):
        actions.append(partial(quest_drawing.flip_secret, id=id))
        actions.append(partial(quest_drawing.move_door, id=id, square=square, way=way))
    return actions


def in_camp(rng, session):
    everyone = party_now(session.state, session.catalog).party.everyone
    actions = [campaign.pool, campaign.share_out, party_and_teams.party_to_team]
    actions.append(rng.choice((partial(arcs.begin, length=3), arcs.begin, arcs.drop)))
    for hero in some(rng, everyone):
        who, other = hero.id, rng.choice(everyone).id
        offers = [*armoury.wares(session.catalog), *armoury.mercenaries(session.catalog)]
        field = rng.choice(sorted(retyping.FIELDS))
        actions += [
            partial(party.add, who=who, thing=rng.choice(NAMES), gold=500),
            partial(party.give_gold, who=who, gold=20, to=other),
            *(partial(campaign.buy, who=who, what=offer.id) for offer in rng.sample(offers, 3)),
            partial(campaign.move, who=who, place=rng.choice(("present", "absent", "fallen"))),
            partial(campaign.retype, who=who, changes={"name": rng.choice(NAMES)}),
            partial(campaign.retype, who=who, changes={field: rng.choice(("0", "3", ""))}),
            rng.choice((partial(campaign.welcome, hero=hero), partial(campaign.dismiss, who=who))),
        ]
        for item in some(rng, hero.inventory):
            verbs = campaign.sell, party.equip, party.put_away, party.drop
            actions += [partial(verb, who=who, item=item) for verb in verbs]
            actions.append(partial(party.give, who=who, item=item, to=other))
    return actions


def in_dungeon(rng, session):
    dungeon = session.state.dungeon
    if dungeon is None or dungeon.ending or rng.random() < 0.01:
        return [partial(dungeons.new, level=rng.randint(1, 10), length="short")]
    if rng.random() < 0.02:
        return [dungeon_fights.finish, dungeons.restock, dungeons.explore]
    tile = rng.randint(0, len(dungeon.tiles) + 1)
    living = [monster for monsters in dungeon.living.values() for monster in monsters]
    figures = [*dungeon.warriors, *(monster.id for monster in living)]
    actions = [partial(dungeons.open_door, id=id) for id in dungeon.closed_doors[:2]]
    actions += [partial(dungeons.power_phase, tile=tile), dungeon_fights.monsters_phase]
    actions.append(partial(dungeon_fights.move_fight, tile=tile))
    for warrior in some(rng, dungeon.warriors.values()):
        for what in some(rng, [*warrior.spells, *warrior.items]):
            targets = some(rng, figures)
            actions.append(partial(dungeon_fights.cast, by=warrior.id, what=what, targets=targets))
        actions.append(partial(dungeons.wound, id=warrior.id, change=rng.choice((-9, 9))))
        for monster in some(rng, living):
            for by, target in ((warrior.id, monster.id), (monster.id, warrior.id)):
                shoots = rng.random() < 0.2
                actions.append(partial(dungeon_fights.strike, by=by, target=target, shoots=shoots))
        for encounter in some(rng, dungeon.encounters.values()):
            for thing in (*encounter.traps, *encounter.treasure):
                settle = partial(dungeon_fights.settle, tile=encounter.tile, id=thing.id)
                actions.append(partial(settle, warrior=warrior.id))
    for monster in some(rng, living):
        actions += [partial(dungeons.wound, id=monster.id, change=-999)] * 3
        if monster.group.profile:
            actions.append(partial(renamed, group=monster.group, name=rng.choice(NAMES)))
    return actions


def renamed(context, group, name):
    profile = typed_profile(
        group.profile, profile_fields(group.profile) | {typed_sheets.NAME: name}
    )
    return dungeons.set_profile(context, group.name, profile)


def among_warriors(rng, session):
    everyone = list(warriors.warriors_now(session.context()).values())
    name = rng.choice(NAMES)
    actions = [partial(warriors.recruit, kind="wizard"), warriors.share_out]
    for warrior in some(rng, everyone):
        who, other = warrior.id, rng.choice(everyone).id
        fields = typed_sheets.warrior_fields(warrior) | {typed_sheets.NAME: name, "Wounds": "30"}
        actions += [
            partial(warriors.retire, who=who),
            partial(warriors.edit, who=who, fields=fields),
            partial(warriors.train, who=who, cost=50, fields=fields),
            partial(warriors.add, who=who, thing=name, gold=100),
            partial(warriors.buy, who=who, item=WarriorItem(name=name, armour=1), price=10),
            partial(warriors.give_gold, who=who, gold=5, to=other),
        ]
        for item in some(rng, warrior.items):
            actions.append(partial(warriors.sell, who=who, item=item, price=5))
            actions.append(partial(warriors.give, who=who, item=item, to=other))
    return actions


def with_rolls(rng, session):
    name = rng.choice(NAMES)
    actions = [partial(tray.note, text=name, shown=rng.random() < 0.5)]
    for game in filter(None, (session.state.quest, session.state.dungeon)):
        rolls = list(game.tree.rolls.values())
        for roll in (*some(rng, rolls), *some(rng, rolls[-8:])):
            actions += [
                partial(overriding.override, change=Reroll(roll.address)),
                partial(overriding.override, change=Reroll(roll.address.rpartition("/")[0])),
                partial(overriding.override, change=Pick(roll.address, rng.randint(1, 12))),
                partial(reworded, roll=roll, text=name),
                partial(overriding.lock, address=roll.address),
            ]
    return actions


def reworded(context, roll, text):
    fields = fields_of(roll.row)
    row = edited(roll.row, fields | {next(iter(fields)): text})
    return overriding.override(context, Edit(roll.address, row))


def some(rng, things):
    """One of the things, or none if there are none."""
    things = list(things)
    return rng.sample(things, min(1, len(things)))


GAMES = {
    "quest": [*[in_quest] * 6, in_editor, in_editor, in_camp, in_camp, with_rolls],
    "dungeon": [*[in_dungeon] * 6, among_warriors, with_rolls],
}
GAMES["both"] = GAMES["quest"] + GAMES["dungeon"]


def antic(rng, session, game="both"):
    return rng.choice(rng.choice(GAMES[game])(rng, session))
