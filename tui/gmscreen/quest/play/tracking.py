"""Deeds that keep the score: Body, gold and finds, newcomers, and the goal."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import Fact, distinct, listed, tallied
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.play.exploring import searchable
from gmscreen.quest.play.sight import monsters_met, standing_pieces
from gmscreen.quest.play.state import PARTY, Played, find_id, full_body
from gmscreen.quest.scenario.scenario import Card, Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name

BASE_HEROES = ("barbarian", "dwarf", "elf", "wizard")


def base_party(catalog: Catalog) -> tuple[Fighter, ...]:
    """The four heroes of the base game."""
    return tuple(fighter_of(catalog.figure(id), catalog) for id in BASE_HEROES)


def as_fighter(piece: Piece, catalog: Catalog) -> Fighter:
    """A figure on the board with the stats and spells that it was rolled with. Its loot is not in use."""
    if piece.stats is None:
        raise GmError(f"{piece.name} has no stats, because it is in no pack.")
    template = catalog.combatants.get(piece.template)
    usual = fighter_of(template, catalog) if template and piece.kind == "monster" else None
    skills = tuple(catalog.skills[card.id] for card in piece.spells if card.id in catalog.skills)
    if usual:
        return usual.but(stats=piece.stats, skills=skills or usual.skills)
    side = "hero" if piece.kind == "ally" else "minion"
    return Fighter(
        name=piece.name, side=side, stats=piece.stats, skills=skills, wounds=piece.wounds
    )


def hero_named(quest: Quest, name: str) -> Fighter:
    """The member of the party with this name, whatever its case."""
    for hero in sorted(quest.play.party, key=lambda hero: hero.name != name):
        if hero.name.casefold() == name.casefold():
            return hero
    raise GmError(
        f"Nobody in the party is called {name}.{suggest(name, (hero.name for hero in quest.play.party))}"
    )


def hurt(quest: Quest, who: Fighter | Piece, damage: int) -> tuple[dict[str, int], str]:
    """The wounds for some damage, or healing if it is negative, and the sentence that tells of them."""
    body = quest.play.body(who)
    left = max(0, min(body - damage, full_body(who)))
    wounds = {who.name if isinstance(who, Fighter) else who.id: body - left}
    if left == body:
        return {}, f"{who.name} is unhurt."
    if not left:
        return wounds, f"{who.name} {'falls' if isinstance(who, Fighter) else 'is slain'}."
    return wounds, f"{who.name} {'loses' if left < body else 'regains'} {abs(body - left)} Body."


def change_body(quest: Quest, id: str, change: int) -> Played:
    """Wound or heal a hero, by name, or a monster, by id. A slain monster drops its loot."""
    play = quest.play
    monsters = {monster.id: monster for monster in monsters_met(quest.board, quest.scenario, play)}
    if id in quest.scenario.pieces and id not in monsters:
        raise GmError("The heroes have not met that figure.")
    who = monsters.get(id) or hero_named(quest, id)
    wounds, text = hurt(quest, who, -change)
    if not wounds:
        raise GmError(f"{who.name} has {'full' if change > 0 else 'no'} Body already.")
    deed = Played(number=play.next_number, text=text, wounds=wounds)
    loot = who.loot if isinstance(who, Piece) and play.body(who) + change <= 0 else ()
    if loot := tuple(card for card in loot if find_id(card) not in play.taken):
        return deed.but(
            text=f"{text} It drops {listed(map(str, loot))}.",
            finds=loot,
            taken=tuple(map(find_id, loot)),
        )
    return deed


def change_purse(
    quest: Quest, name: str, gold: int, gained: str, used: str, catalog: Catalog
) -> Played:
    """Give or take gold, add a find, or use one up."""
    play = quest.play
    hero = (
        PARTY
        if name.casefold() in ("", "party", PARTY.casefold())
        else hero_named(quest, name).name
    )
    carried = {card.name.casefold(): card for card in play.carried(hero)}
    if used and used.casefold() not in carried:
        raise GmError(
            f"{hero} has no {used}.{suggest(used, (card.name for card in carried.values()))}"
        )
    if play.gold.get(hero, 0) + gold < 0:
        raise GmError(f"{hero} has only {play.gold.get(hero, 0)} gold.")
    entry = catalog.card(gained) or catalog.card(gained.title().replace(" Of ", " of "))
    finds = (Card(name=entry.name, id=entry.id) if entry else Card(name=gained),) if gained else ()
    spent = (carried[used.casefold()],) if used else ()
    parts = [f"{'gains' if gold > 0 else 'gives up'} {abs(gold)} gold"] if gold else []
    parts += [f"gains {card.name}" for card in finds] + [f"uses {card.name}" for card in spent]
    if not parts:
        raise GmError("Fill in some gold or a find.")
    return Played(
        number=play.next_number,
        text=f"{hero} {listed(parts)}.",
        hero=hero,
        gold=gold,
        finds=finds,
        used=spent,
    )


def wandering(quest: Quest, square: Square) -> Piece:
    """The wandering monster, on the free square nearest to one. Hidden traps do not turn it aside."""
    play, monster = quest.play, quest.scenario.wandering
    assert monster is not None, "a finished quest has a wandering monster"
    free = searchable(quest, square).difference(
        *(piece.squares for piece in standing_pieces(quest.scenario, play))
    )
    place = min(sorted(free), key=lambda other: apart(other, square), default=square)
    return monster.but(
        id=f"wandering {play.next_number}", area=quest.board.area[place], squares=(place,)
    )


def summon(quest: Quest, square: Square) -> Played:
    """Bring on the wandering monster."""
    monster = wandering(quest, square)
    text = f"A wandering {monster.name} appears in {area_name(monster.area)}."
    return Played(number=quest.play.next_number, text=text, arrived=monster)


def allies_met(quest: Quest) -> list[Piece]:
    """The allies in revealed places who have not joined yet."""
    return [
        ally
        for ally in quest.scenario.of_kind("ally")
        if ally.id not in quest.play.spent
        and quest.play.revealed.issuperset(ally.squares or quest.board.squares[ally.area])
    ]


def join(quest: Quest, id: str, catalog: Catalog) -> Played:
    """An ally joins the party."""
    ally = next((ally for ally in allies_met(quest) if ally.id == id), None)
    if ally is None:
        raise GmError("The heroes have not met that ally.")
    (hero,) = told_apart(
        [as_fighter(ally, catalog).but(name=f"{ally.name} ally")], quest.play.party
    )
    return Played(
        number=quest.play.next_number,
        text=f"The {ally.name} joins the party.",
        joined=(hero,),
        spent={id: "gone"},
    )


def told_apart(heroes: Sequence[Fighter], others: Sequence[Fighter] = ()) -> tuple[Fighter, ...]:
    """The heroes, numbered where they would share a name."""
    names = distinct([hero.name for hero in heroes], [PARTY, *(other.name for other in others)])
    return tuple(hero.but(name=name) for hero, name in zip(heroes, names, strict=True))


def set_party(quest: Quest, heroes: Sequence[Fighter]) -> Played:
    """Make some heroes the party. One who is in it already keeps any wounds, unless the new card has its own."""
    party = tuple(
        hero.but(wounds=hero.wounds or min(quest.play.wounds.get(hero.name, 0), hero.stats.body))
        for hero in told_apart(heroes)
    )
    return Played(
        number=quest.play.next_number,
        text=f"The party is {listed(h.name for h in party)}.",
        party=party,
    )


def chosen_party(quest: Quest) -> tuple[Fighter, ...]:
    """The heroes that the GM last made its party, healed, without the allies who have joined since."""
    chosen = [deed.party for deed in quest.play.deeds if deed.party and not deed.revealed]
    return tuple(hero.but(wounds=0) for hero in chosen[-1]) if chosen else ()


def slain(quest: Quest) -> list[Piece]:
    """The monsters that have no Body left."""
    return [
        monster
        for monster in monsters_met(quest.board, quest.scenario, quest.play)
        if not quest.play.body(monster)
    ]


def goal_unmet(quest: Quest) -> str:
    """What the record says is still to do, or ""."""
    assert quest.scenario.story is not None, "a finished quest has a story"
    goal, play, dead = quest.scenario.story.goal, quest.play, slain(quest)
    room = quest.scenario.rooms[goal.room]
    sought = [
        *room.finds,
        *(card for piece in quest.scenario.by_area.get(goal.room, ()) for card in piece.loot),
    ]
    taken = [card for card in sought if find_id(card) in play.taken]
    unmet, why = {
        "kills": (len(dead) < goal.kills, f"Only {len(dead)} of {goal.kills} monsters are slain."),
        "artifact": (
            not any(goal.name.endswith(card.name) for card in taken),
            f"Nobody has found {goal.name}.",
        ),
        "captive": (goal.piece not in play.spent, f"Nobody has freed {goal.name}."),
        "archenemy": (
            all(piece.id != goal.piece for piece in dead),
            f"Nobody has slain {goal.name}.",
        ),
        "exit": (not quest.is_revealed(goal.room), "Nobody has found the way out."),
        "hoard": (not set(room.finds) & set(taken), "Nobody has found the hoard."),
    }[goal.kind]
    return why if unmet else ""


def mark_goal(quest: Quest) -> Played:
    """Mark the goal met, or take that back."""
    won = not quest.play.won
    return Played(
        number=quest.play.next_number,
        text="The goal is met!" if won else "The quest goes on.",
        won=won,
    )


def summary(quest: Quest) -> list[Fact]:
    """How the quest went, from nothing but what the players know."""
    play, story = quest.play, quest.scenario.story
    rooms = [letter for letter in quest.scenario.rooms if quest.is_revealed(letter)]
    facts = [
        ("Goal", "met" if play.won else "not met"),
        *([("Reward", story.reward)] if story and play.won else []),
    ]
    facts += [
        ("Rooms explored", str(len(rooms))),
        ("Slain", listed(tallied(monster.name for monster in slain(quest))) or "none"),
        ("Gold found", str(sum(play.gold.values()))),
    ]
    return facts
