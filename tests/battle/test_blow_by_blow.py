"""A line fight is replayed at the table with the same dice, and compared after every deed.

Everyone starts adjacent, so nobody moves. The cards are stripped of what line fights say that they
leave out, and are used at the first chance.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from gmscreen.battle.arena import Arena
from gmscreen.battle.kernel.layout import SPECIAL, Event
from gmscreen.catalog.effects import Modifier
from gmscreen.catalog.fighter import fighter_of
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.events import EndRound, ShakeOff, Strike, Use
from gmscreen.quest.play.figures import figure_of, innate_attacks, spells_left
from gmscreen.rules.dice import SYMBOLS, shows
from gmscreen.rules.durations import NEXT_MOVE, TURNS
from tests.battle.cards import battle, card, damage, fighter, heal, modifier
from tests.quest.drawn import monster
from tests.quest.table import CATALOG, SQUARES, Table, pool_of


def plain(entry):
    """Without what only the table knows, under an id that a session does not bring up to date."""
    if not entry.at_table.effects:
        return entry
    return entry.but(id=f"plain.{entry.id}", at_table=entry.at_table.but(effects=()))


def eager(ability):
    """At the table every spell takes the action, where line fights say that one does not."""
    ends_turn = ability.consumes_action or ability.type == "spell"
    return plain(ability).but(ai=ability.ai.but(use_when="always"), consumes_action=ends_turn)


SKILLS = [eager(one) for one in CATALOG.skills.values() if one.effects]
POTIONS = [eager(one) for one in CATALOG.items.values() if one.effects]
GEAR = [plain(one) for one in CATALOG.equipment.values()]
HOMEBREW = [
    *(
        card(
            modifier(attackBonus=2, defenseBonus=1, duration=duration),
            id=f"Blessing {duration}",
            consumesAction=False,
        )
        for duration in (1, 2, "battle", "next_attack", "next_defense", "until_damaged")
    ),
    card(
        modifier(attackBonus=-1, defenseBonus=-1, duration=2, stacking=True),
        id="Curse",
        target="enemy",
        consumesAction=False,
    ),
    card(damage(1), heal("2d4"), id="Leech", target="enemy", consumesAction=False),
]


@dataclass
class OnTheLine:
    """A figure as the kernel's events tell of it."""

    body: int
    uses: Counter
    is_asleep: bool = False
    to_miss: int = 0
    modifiers: list = field(default_factory=list)


def deeds_of(events):
    """The events, cut where a round or a deed begins. Its dice come before an attack or a roll."""
    deeds, dice = [], []
    for event in events:
        kind, _, _, second, _ = event
        is_attack = kind == Event.ATTACKED and second != SPECIAL
        if kind == Event.DIE:
            dice.append(event)
            continue
        if is_attack or kind in (Event.ROUND, Event.USED, Event.WAKING_ROLL):
            deeds.append([])
        deeds[-1] += [event, *dice]
        dice = []
    return deeds


class Replay:
    def __init__(self, session, heroes, foes, seed, rounds):
        self.fighters = [*heroes, *foes]
        self.arena = Arena(battle(heroes, foes, round_limit=rounds))
        self.arena.record["recording"] = True
        self.arena.play(seed, range(1))
        self.line = [OnTheLine(one.body, Counter()) for one in self.fighters]
        pieces = [
            monster(CATALOG, "Orc", square, id=f"m{number}").but(
                name=foe.name, stats=foe.stats, spells=foe.skills, gear=foe.equipment
            )
            for number, (foe, square) in enumerate(zip(foes, SQUARES, strict=False))
        ]
        self.table = Table(session, *pieces, heroes=heroes)
        self.ids = [one.id for one in (*self.table.quest.play.heroes, *pieces)]
        self.used = set()

    def run(self):
        record = self.arena.record
        round_before = self.table.round - 1
        for deed in deeds_of(record["events"][: int(record["event_count"])].tolist()):
            kind, number, first, second, _ = deed[0]
            faces = [event[2] for event in deed if event[0] == Event.DIE]
            if kind == Event.ROUND:
                while self.table.round < round_before + first:
                    self.settle(EndRound(), faces)
                self.compare(timed=range(len(self.ids)))
            elif tried := self.tried(kind, number, first, second):
                self.settle(tried, faces)
            assert faces == [], "the table threw fewer dice"
            for event in deed:
                self.follow(*event[:4])
            self.compare(timed=self.foes_of(number) if kind == Event.ATTACKED else ())
        self.check_the_events_against_the_record()
        return self

    def foes_of(self, number):
        side = self.fighters[number].side
        return [other for other, one in enumerate(self.fighters) if one.side != side]

    def tried(self, kind, number, first, second):
        id, holder = self.ids[number], self.fighters[number]
        if kind == Event.WAKING_ROLL:
            return ShakeOff(figure=id)
        if kind == Event.ATTACKED:
            name = self.arena.weapons[number][second].name
            weapon = next((gear.id for gear in holder.equipment if gear.name == name), "unarmed")
            return Strike(attacker=id, defender=self.ids[first], weapon=weapon)
        ability = self.arena.abilities[number][first]
        self.used.add(ability.id)
        if ability in holder.skills and innate_attacks(ability):
            return None
        ref = f"{'spell' if ability in holder.skills else 'item'} {ability.id}"
        return Use(user=id, card=ref, targets=(self.ids[second],))

    def settle(self, tried, faces):
        def answer(question):
            assert pool_of(question) <= len(faces), f"the table threw more dice: {question.text}"
            thrown = [faces.pop(0) for _ in range(pool_of(question))]
            if question.sought == "total":
                return sum(thrown)
            if question.sought == "mind":
                return thrown.count(6)
            return sum(shows(face, SYMBOLS[question.sought]) for face in thrown)

        self.table.settle(tried, answer)

    def follow(self, kind, number, first, second):
        figure = self.line[number]
        if kind in (Event.WOUNDED, Event.HEALED):
            figure.body = second
        elif kind == Event.USED:
            figure.uses[self.arena.abilities[number][first].id] += 1
        elif kind in (Event.MIND_ROLL, Event.WAKING_ROLL):
            figure.is_asleep = not first
        elif kind == Event.MISSED_TURN:
            figure.to_miss -= 1
        elif kind == Event.WORE_OFF:
            figure.modifiers.remove(first)
        elif kind == Event.AFFECTED:
            _, effect = self.arena.effects[first]
            figure.to_miss += effect.turns if effect.type == "miss_turns" else 0
            if isinstance(effect, Modifier) and (effect.stacking or first not in figure.modifiers):
                figure.modifiers.append(first)

    def modifiers(self, figure):
        """As the table keeps them. One for the next move waits on the line, where nobody moves."""
        steps = self.arena.record["effects"][figure.modifiers]
        return [(int(one["attack"]), int(one["defense"]), int(one["ending"])) for one in steps]

    def compare(self, timed):
        """The table counts turns as a side's turn ends, so only some can be `timed`."""
        quest = self.table.quest
        play = quest.play
        figures = [figure_of(quest, id) for id in self.ids]
        assert list(map(play.body, figures)) == [one.body for one in self.line]
        is_over = not any(one.body for one in self.line[len(play.heroes) :])
        for number, (figure, line) in enumerate(zip(figures, self.line, strict=True)):
            assert self.cards_at_the_table(figure) == self.cards_on_the_line(number), figure.name
            if is_over or not line.body:
                continue
            unseen = (NEXT_MOVE,) if number in timed else (NEXT_MOVE, TURNS)
            in_force = play.conditions_of(figure, "modified")
            theirs = [(one.attack, one.defend, one.ending) for one in in_force]
            assert sorted(one for one in theirs if one[2] not in unseen) == sorted(
                one for one in self.modifiers(line) if one[2] not in unseen
            ), figure.name
            assert bool(play.conditions_of(figure, "asleep")) == line.is_asleep, figure.name
            if number in timed:
                delays = play.conditions_of(figure, "delayed")
                assert sum(one.turns for one in delays) == line.to_miss, figure.name

    def cards_at_the_table(self, figure):
        items = [item.use for item in figure.inventory] if isinstance(figure, Hero) else []
        return Counter(one.id for one in (*spells_left(self.table.quest, figure), *items) if one)

    def cards_on_the_line(self, number):
        holder = self.fighters[number]
        held = Counter(one.id for one in holder.skills if not innate_attacks(one))
        held.update({item.id: count for item, count in holder.items})
        return held - self.line[number].uses

    def check_the_events_against_the_record(self):
        for line, figure in zip(self.line, self.arena.record["figures"], strict=False):
            attack = sum(one[0] for one in self.modifiers(line))
            defense = sum(one[1] for one in self.modifiers(line))
            assert (line.body, line.to_miss) == (figure["body"], figure["miss_turns"])
            assert (attack, defense) == (figure["attack_bonus"], figure["defense_bonus"])
            assert line.is_asleep == bool(figure["sleep"])


@pytest.mark.parametrize("ability", [*SKILLS, *POTIONS, *HOMEBREW], ids=lambda one: one.id)
def test_every_card_that_line_fights_play(session, ability):
    held = {"skills": (ability,)} if ability in SKILLS else {"items": ((ability, 3),)}
    heroes = [fighter("Hero", 3, 2, 30, mind=3, wounds=9, **held), fighter("Friend", 2, 2, 25)]
    foes = [fighter("Foe", 3, 3, 30, side="minion", mind=2, skills=held.get("skills", ()))]
    assert Replay(session, heroes, foes, seed=1, rounds=5).run().used == {ability.id}


@pytest.mark.parametrize("first", range(0, len(GEAR), 4))
def test_every_piece_of_gear(session, first):
    heroes = [
        fighter(f"Hero {number}", 1, 2, 6, equipment=(piece,))
        for number, piece in enumerate(GEAR[first : first + 4])
    ]
    foes = [fighter(f"Foe {number}", 5, 2, 12, side="minion") for number in range(3)]
    Replay(session, heroes, foes, seed=first, rounds=4).run()


def drawn_team(chance, side, size):
    templates = [one for one in CATALOG.combatants.values() if one.type == side]
    for template in chance.sample(templates, size):
        one = fighter_of(template, CATALOG)
        potions = chance.sample(POTIONS + HOMEBREW, 2) if side == "hero" else []
        yield one.but(
            skills=tuple(chance.sample(SKILLS, chance.choice((0, 1, 3)))),
            equipment=tuple(map(plain, one.equipment)),
            items=tuple((potion, chance.randint(1, 2)) for potion in potions),
        )


@pytest.mark.parametrize("seed", range(12))
def test_parties_drawn_at_random_fight_to_the_end(session, seed):
    chance = random.Random(seed)
    heroes, foes = (list(drawn_team(chance, side, 4)) for side in ("hero", "minion"))
    assert Replay(session, heroes, foes, seed, rounds=20).run().used
