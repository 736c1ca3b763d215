"""Replays a recording against the rules. It shares no logic with the kernel."""

from typing import NamedTuple

from gmscreen.catalog.at_table import Reminder
from gmscreen.catalog.effects import ExtraAttack, Heal, SpecialAttack
from gmscreen.quest.play.usables import takes_action
from gmscreen.quest.play.wounds import slain
from gmscreen.quest.playtest.kernel.layout import Ending, Event, Sought, State
from gmscreen.quest.playtest.replay import RecordedEvent
from gmscreen.quest.scenario.board import CORRIDOR
from tests.playtest.floor import Floor, apart
from tests.playtest.pawns import Pawn, Turn
from tests.playtest.plot import Plot

_NO_MOVE = RecordedEvent(Event.ROUND)
_TRAP_OUTCOMES = (Event.SPRANG, Event.JUMPED, Event.DISARMED)
_SIGHTS = (Event.REVEALED, Event.PLACED, Event.GOAL_MET)
_QUIET = (Event.STEPPED, Event.ROLLED_MOVE, Event.ARMED, Event.ATTACKED, Event.DEFENDED)
"""These set off no twist, and neither begin nor end a fight."""
_DELIBERATE = (Event.OPENED, Event.ARMED, Event.USED, Event.STEPPED, Event.SEARCHED)
"""Before these, a figure has had time to see whether the fight is over."""
_UPHEAVALS = (Event.PLACED, Event.OPENED, Event.DIED, Event.ESCAPED, Event.SPRANG, Event.JOINED)
"""After these, a fight may have begun or ended."""


class Fault(NamedTuple):
    rule: str
    index: int


def faults_in(setup, recording):
    """Each rule that a recording breaks, with the place of the move."""
    return Referee(setup, recording).faults()


class Referee:
    """An event with rules of its own has a method of its name."""

    def __init__(self, setup, recording):
        self.setup = setup
        self.play = play = setup.quest.play
        self.floor = Floor(setup.quest)
        self.moves = recording.moves
        self.pawns = {
            id: Pawn(figure, recording.bodies[id], play) for id, figure in recording.figures.items()
        }
        self.looted = set(play.searched)
        self.drawn = set()
        self.active = None
        self.have_played = set()
        self.round = 0
        self.clock = play.round
        self.doer = None
        self.index = 0
        self.was_a_fight = False
        self._fight = None
        self.is_goal_met = play.won
        self.someone_is_home = False
        self.broken = []
        self.plot = Plot(self)

    def faults(self):
        for index, move in enumerate(self.moves):
            self.index = index
            pawn = self.pawns.get(move.who)
            if self.plot.happening and move.event != Event.TWIST_OVER:
                self.plot.judge(pawn, move)
            elif move.event in _DELIBERATE:
                self.mind_the_fight()
            self.mind_the_doer(pawn, move)
            judge = getattr(self, f"_{move.event.name.lower()}", None)
            if judge:
                judge(pawn, move)
            if move.event in (*_UPHEAVALS, Event.WENT_HOME, Event.REVEALED):
                self._fight = None
            if move.event not in _QUIET:
                self.plot.watch()
        self.require(self.moves[-1].event == Event.ENDED, "no ending")
        return self.broken

    def require(self, condition, rule):
        if not condition:
            self.broken.append(Fault(rule, self.index))

    def near(self, offset):
        index = self.index + offset
        return self.moves[index] if 0 <= index < len(self.moves) else _NO_MOVE

    def next_deed(self):
        """The next move that is more than something coming into view."""
        offset = 1
        while self.near(offset).event in _SIGHTS:
            offset += 1
        return self.near(offset)

    def mind_the_fight(self):
        """What lasts for a fight ends with the last monster."""
        if self.was_a_fight and not self.monsters():
            for pawn in self.pawns.values():
                if pawn.is_hero:
                    pawn.lapse()
        self.was_a_fight = bool(self.monsters())

    def mind_the_doer(self, pawn, move):
        """Whose blow, search for treasure or trap the latest deed was."""
        is_looting = move.event == Event.SEARCHED and move.numbers[0] == Sought.TREASURE
        if self.plot.happening:
            return
        if is_looting or move.event in (Event.ARMED, *_TRAP_OUTCOMES):
            self.doer = pawn
        elif move.event in (Event.TURN, Event.REVEALED, *_DELIBERATE):
            self.doer = None

    def _time_passed(self, _, move):
        self.require(move.numbers[0] == self.clock + 1, "round out of order")
        self.clock += 1
        if self.active and self.monsters():
            self.active.turn.has_acted = False
        self.mind_the_fight()

    def standing(self):
        return [pawn for pawn in self.pawns.values() if pawn.square]

    def monsters(self):
        return [pawn for pawn in self.standing() if not pawn.is_hero]

    def sees(self, pawn, other):
        figures = {one.square for one in self.standing()}
        return self.floor.is_clear(pawn.square, other.square, figures)

    def stands_alone(self, pawn):
        sharers = [other for other in self.standing() if other.square == pawn.square]
        has_room = pawn.square in self.floor.stairs or pawn.square in self.floor.pits
        are_heroes = all(other.is_hero for other in sharers)
        self.require(len(sharers) <= 1 or (has_room and are_heroes), "shared square")

    def may_play(self, pawn):
        self.require(pawn is self.active, "out of turn")
        self.require(pawn.square and pawn.body, "not on the board")
        self.require(not pawn.turn.is_over, "turn was over")
        self.require("ASLEEP" not in pawn.states, "asleep")
        return pawn.square is not None

    def act(self, pawn):
        self.require(not pawn.turn.has_acted, "second action")
        pawn.turn.has_acted = True
        pawn.turn.move_is_over = pawn.turn.steps > 0
        self.stands_alone(pawn)

    def end_turn(self):
        pawn, self.active = self.active, None
        if pawn and pawn.square:
            self.stands_alone(pawn)
            self.require(pawn.square not in self.floor.rock, "inside rock")
            self.require(pawn.square not in self.floor.furniture, "on furniture")
        if pawn and pawn.turn.allowance is not None:
            pawn.passes.clear()
            pawn.wear_off("next_move")
        self.require(all(one.body for one in self.standing()), "alive at 0 Body")

    def _round(self, _, move):
        self.end_turn()
        self.require(move.numbers[0] == self.round + 1, "round out of order")
        self.round += 1
        self.have_played = set()

    def _turn(self, pawn, move):
        self.end_turn()
        self.mind_the_fight()
        self.require(pawn not in self.have_played, "second turn")
        if pawn.is_hero and "COMMANDED" not in pawn.states:
            self.require(all(one.is_hero for one in self.have_played), "hero after monsters")
        self.require(pawn.square and not pawn.is_bound, "not on the board")
        self.have_played.add(pawn)
        self.active = pawn
        pawn.turn = Turn()
        if "DELAYED" in pawn.states:
            self.require(self.near(1).event == Event.MISSED_TURN, "turn not missed")

    def _twisted(self, _, move):
        self.mind_the_fight()
        self.plot.begin(move.what)

    def _twist_over(self, _, move):
        self.require(move.what is self.plot.happening, "twist not begun")
        self.plot.happening = None
        self.mind_the_fight()

    def _escaped(self, pawn, move):
        self.require(self.plot.happening, "escaped by nothing")
        pawn.leave()

    def _missed_turn(self, pawn, move):
        pawn.turn.is_over |= self.was_a_fight
        pawn.states.discard("DELAYED")

    def _afflicted(self, pawn, move):
        pawn.states.add(State(move.numbers[0]).name)

    def _recovered(self, pawn, move):
        pawn.states.discard(State(move.numbers[0]).name)

    def _rolled_move(self, pawn, move):
        self.may_play(pawn)
        self.require(pawn.turn.allowance is None, "second move")
        self.require(move.numbers[0] in pawn.moves, "movement dice")
        pawn.turn.allowance = move.numbers[0]

    def _stepped(self, pawn, move):
        if not self.may_play(pawn):
            return
        floor, turn, (square,) = self.floor, pawn.turn, move.squares
        turn.steps += 1
        allowance = max(pawn.moves) if len(pawn.moves) == 1 else turn.allowance or 0
        self.require(turn.steps <= allowance, "too many steps")
        self.require(not turn.move_is_over, "split move")
        self.require(apart(pawn.square, square) == 1, "not one step")
        self.require(square in floor.seen, "unseen square")
        if "through_walls" not in pawn.passes:
            self.require(not floor.is_walled(pawn.square, square), "through a wall")
            self.require(square not in floor.rock, "into rock")
            self.require(square not in floor.furniture, "over furniture")
        foes = {other.square for other in self.standing() if other.is_hero != pawn.is_hero}
        if "through_figures" not in pawn.passes:
            self.require(square not in foes, "through a foe")
        pawn.square, pawn.in_pit = square, False
        is_borne = sum(other.square == square for other in self.standing()) > 1
        if pawn.is_hero and (square in floor.pits or (square in floor.armed and not is_borne)):
            self.require(self.next_deed().event in _TRAP_OUTCOMES, "trap ignored")

    def _placed(self, pawn, move):
        (square,) = move.squares
        is_party = any(hero.id == move.who for hero in self.play.heroes)
        pawn.is_bound = pawn.is_hero and not is_party and not pawn.was_met
        if self.round and (pawn.was_met or is_party):
            causes = (self.near(-offset).event for offset in range(1, 6))
            self.require({Event.USED, Event.SPRANG}.intersection(causes), "moved by nothing")
        pawn.square, pawn.was_met, pawn.is_gone = square, True, False
        self.require(square in self.floor.seen, "unseen square")
        self.require(square not in self.floor.rock | self.floor.furniture, "placed in a solid")
        self.stands_alone(pawn)

    def _joined(self, pawn, move):
        self.require(pawn.is_bound, "joined twice")
        pawn.is_bound = False

    def _revealed(self, _, move):
        if self.round:
            before = next(one for one in self.moves[self.index :: -1] if one.event != move.event)
            views = before.what.edge if before.event == Event.OPENED else (self.active.square,)
            self.require(set(views).intersection(move.squares), "revealed by nobody")
        self.floor.seen.update(move.squares)

    def _opened(self, pawn, move):
        door = move.what
        self.floor.open.add(frozenset(door.edge))
        if pawn is None:
            self.require(self.plot.happening, "opened by nothing")
            return
        self.may_play(pawn)
        self.require(not self.plot.is_locked(door), "locked door")
        self.require(pawn.is_hero, "monster opens a door")
        self.require(pawn.square in door.edge, "door out of reach")
        self.require(not door.secret or door.id in self.floor.known, "door not found")

    def _armed(self, pawn, move):
        gear = move.what.gear
        self.require(gear is None or gear in pawn.figure.gear, "weapon not held")
        pawn.weapon = move.what

    def _ruined(self, pawn, move):
        self.require(move.what in pawn.figure.inventory, "gear not held")
        self.require("rusts" in move.what.gear.traits, "cannot rust")
        pawn.lose(move.what)

    def _found_gear(self, pawn, move):
        pawn.find(move.what)

    def _attacked(self, pawn, move):
        victim, (_, dice, skulls) = self.pawns[move.whom], move.numbers
        self.require(0 <= skulls <= dice, "more skulls than dice")
        self.require(pawn.square and victim.square, "not on the board")
        if not (pawn.square and victim.square):
            return
        self._judge_damage(victim, skulls)
        if self.near(-1).event == Event.USED:
            effects = getattr(self.near(-1).what.card, "effects", ())
            special = [effect.dice for effect in effects if isinstance(effect, SpecialAttack)]
            self.require(special == [dice], "attack dice")
            return
        is_commanded = "COMMANDED" in pawn.states
        self.require(victim.is_hero != pawn.is_hero or is_commanded, "blow at a friend")
        self._count_blow(pawn, victim)
        self._judge_reach(pawn, victim)
        self.require(dice == pawn.attack_dice(victim), "attack dice")
        pawn.wear_off("next_attack")

    def _count_blow(self, pawn, victim):
        turn = pawn.turn
        is_ambush = not pawn.is_hero and self.active and self.active.is_hero
        if is_ambush:
            self.require(pawn.figure.id.startswith("newcomer"), "out of turn")
            self.require(victim is self.active, "ambush of another")
        else:
            self.may_play(pawn)
        if not turn.blows:
            self.act(pawn)
            turn.extra_blows = pawn.blows_in_store
        else:
            pawn.blows_in_store = max(pawn.blows_in_store - 1, 0)
        turn.blows += 1
        extra = turn.extra_blows + sum(bane.attacks for bane in pawn.banes(victim))
        self.require(turn.blows <= pawn.blows_a_turn + extra, "second action")

    def _judge_reach(self, pawn, victim):
        distance = apart(pawn.square, victim.square)
        is_diagonal = distance == 2 and all(
            a != b for a, b in zip(pawn.square, victim.square, strict=True)
        )
        if pawn.range > 1:
            flight = max(abs(a - b) for a, b in zip(pawn.square, victim.square, strict=True))
            self.require(flight <= pawn.range, "out of reach")
        elif not (is_diagonal and "diagonal" in pawn.weapon_traits):
            self.require(distance <= pawn.range, "out of reach")
        self.require(distance > 1 or "not_adjacent" not in pawn.weapon_traits, "too close")
        self.require(self.sees(pawn, victim), "blow out of sight")

    def _judge_damage(self, victim, skulls):
        after = 1
        if self.near(1).event == Event.DEFENDED:
            skulls -= self.near(1).numbers[1]
            after = 2
        else:
            self.require(not skulls or not victim.defence_dice, "no defence")
        wound = self.near(after)
        lost = wound.numbers[0] if wound.event == Event.WOUNDED else 0
        self.require(lost == min(max(skulls, 0), victim.body), "damage")

    def _defended(self, pawn, move):
        dice, blocks, _ = move.numbers
        self.require(dice == pawn.defence_dice and blocks <= dice, "defence dice")
        pawn.wear_off("next_defense")

    def _wounded(self, pawn, move):
        lost, left, _ = move.numbers
        self.require(lost > 0 and left == pawn.body - lost >= 0, "Body")
        pawn.body = left
        pawn.wear_off("until_damaged")
        if not left:
            pawn.fall()

    def _healed(self, pawn, move):
        gained, now, _ = move.numbers
        causes = (self.near(-1).event, self.near(-1 if pawn.body else -2).event)
        self.require(Event.USED in causes or self.plot.happening, "healed by nothing")
        self.require(now == pawn.body + gained <= pawn.full_body, "Body")
        if self.near(-1).event == Event.PLACED and not pawn.turn.has_acted:
            self.have_played.discard(pawn)
        pawn.body = now

    def _died(self, pawn, move):
        self.require(pawn.body == 0, "Body")
        pawn.leave()

    def _used(self, pawn, move):
        usable, target = move.what, self.pawns[move.whom]
        self.require(pawn.hand[usable.ref] > 0, "card not held")
        pawn.hand[usable.ref] -= 1
        if usable.item and usable.item.form == "scroll":
            self.require("caster" in pawn.figure.traits or pawn.figure.spells, "cannot read")
        if pawn.body == 0:
            self._judge_rescue(pawn, usable, target)
        elif takes_action(usable) or usable.kind == "spell":
            self.may_play(pawn)
            self.act(pawn)
        self._judge_aim(pawn, usable, target)
        for power in usable.card.at_table.powers:
            if isinstance(power, Reminder):
                target.passes.add(power.moves)
        if usable.kind != "power":
            target.boost(usable.card)
            for effect in usable.card.effects:
                if isinstance(effect, ExtraAttack):
                    target.blows_in_store += effect.attacks
                if isinstance(effect, Heal) and isinstance(effect.amount, int):
                    gain = min(effect.amount, target.full_body - target.body)
                    self.require(self.near(1).numbers[0] == gain, "healing")

    def _judge_rescue(self, pawn, usable, target):
        self.require(usable.heals and target is pawn, "not a rescue")
        if takes_action(usable) and pawn is self.active and self.was_a_fight:
            self.require(not pawn.turn.has_acted, "second action")

    def _judge_aim(self, pawn, usable, target):
        if usable.aim == "self":
            self.require(target is pawn, "wrong target")
        elif usable.aim in ("friend", "foe"):
            is_friend = target.is_hero == pawn.is_hero
            self.require(is_friend == (usable.aim == "friend"), "wrong target")
        if usable.aim == "fallen" or target is pawn:
            return
        self.require(pawn.square and target.square, "not on the board")
        if pawn.square and target.square and not (usable.heals and not self.is_a_fight()):
            self.require(self.sees(pawn, target), "cast out of sight")

    def is_a_fight(self):
        """Whether some monster could walk to some hero."""
        if self._fight is None:
            self._fight = self._monsters_reach_a_hero()
        return self._fight

    def _monsters_reach_a_hero(self):
        floor = self.floor
        reached = [monster.square for monster in self.monsters()]
        heroes = {one.square for one in self.standing() if one.is_hero and not one.is_bound}
        free = floor.seen - floor.rock - floor.furniture
        for x, y in reached:
            for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if square in free and not floor.is_walled((x, y), square):
                    free.remove(square)
                    reached.append(square)
        return not heroes.isdisjoint(reached)

    def _found_card(self, pawn, move):
        pawn.hand[move.what.ref] += 1

    def _searched(self, pawn, move):
        if not self.may_play(pawn):
            return
        self.act(pawn)
        self.require(pawn.is_hero, "monster searches")
        area = self.floor.area[pawn.square]
        if move.numbers[0] != Sought.TREASURE:
            self.require(not any(self.sees(pawn, one) for one in self.monsters()), "watched search")
            return
        self.require(area != CORRIDOR, "treasure in a corridor")
        self.require((area, move.who) not in self.looted, "searched twice")
        if self.near(1).event != Event.SPRANG:  # A trapped chest takes the search's place.
            self.looted.add((area, move.who))
        areas = {self.floor.area[monster.square] for monster in self.monsters()}
        self.require(area not in areas, "watched search")

    def _drew(self, pawn, move):
        self.require(move.numbers[0] not in self.drawn, "card drawn twice")
        if not move.what.returns:
            self.drawn.add(move.numbers[0])

    def _found(self, pawn, move, squares):
        areas = {self.floor.area[square] for square in squares}
        self.floor.known.add(move.what.id)
        if not self.plot.happening:
            self.require(pawn.turn.has_acted, "found with no search")
            self.require(self.floor.area.get(pawn.square) in areas, "found elsewhere")

    def _found_trap(self, pawn, move):
        self._found(pawn, move, move.what.squares)

    def _found_door(self, pawn, move):
        self._found(pawn, move, move.what.edge)

    def _jumped(self, pawn, move):
        self.require(move.what.id in self.floor.known, "trap not known")

    def _disarmed(self, pawn, move):
        if pawn is None:
            self.require(self.plot.happening, "disarmed by nothing")
            for square in move.what.squares:
                self.floor.armed.pop(square, None)
            return
        if not self.may_play(pawn):
            return
        self.act(pawn)
        self.require(move.what.id in self.floor.known, "trap not known")
        self.require(pawn.figure.has("trap_expert") or pawn.figure.has("disarms"), "no tools")
        self.require(self._take_away(pawn, move.what), "trap not armed")

    def _take_away(self, pawn, trap):
        """The squares that are no longer armed."""
        floor = self.floor
        squares = [square for square in trap.squares if floor.armed.pop(square, None)]
        if trap.trap.trigger == "step":
            self.require(any(apart(pawn.square, one) <= 1 for one in trap.squares), "trap far away")
        else:
            self.require(floor.area[pawn.square] == trap.area, "trap far away")
        return squares

    def _sprang(self, pawn, move):
        trap = move.what
        self.require(pawn.is_hero, "monster springs a trap")
        squares = self._take_away(pawn, trap)
        self.require(squares or pawn.square in self.floor.pits, "trap not armed")
        self.floor.known.add(trap.id)
        self.floor.leave(trap, squares)
        pawn.in_pit = pawn.square in self.floor.pits and bool(self.monsters())
        wound = self.near(1)
        lost = wound.numbers[0] if wound.event == Event.WOUNDED else 0
        least = min(trap.trap.damage, pawn.body)
        self.require(least <= lost <= trap.trap.damage + trap.trap.dice, "trap's damage")
        pawn.turn.is_over = lost > 0

    def _goal_met(self, _, move):
        self.require(self._is_goal_earned(), "goal not earned")
        self.is_goal_met = True

    def _is_goal_earned(self):
        quest = self.setup.quest
        goal, pieces = quest.scenario.goal, quest.scenario.pieces
        if goal is None:
            return True
        dead = [pawn for pawn in self.pawns.values() if not (pawn.is_hero or pawn.body)]
        if goal.kind == "kills":
            is_leaderless = goal.piece not in self.pawns or self.pawns[goal.piece] in dead
            return is_leaderless and len(dead) + len(slain(quest)) >= goal.kills
        if goal.kind == "archenemy":
            return self.pawns[goal.piece] in dead
        if goal.kind == "captive":
            return self.pawns[goal.piece].square and not self.pawns[goal.piece].is_bound
        if goal.kind == "exit":
            return not self.floor.seen.isdisjoint(pieces[goal.piece].squares)
        finds = [find for pawn in dead for find in pawn.figure.loot]
        searched = {area for area, _ in self.looted}
        finds += [find for area in searched for find in quest.scenario.treasure_in(area)]
        is_hoard_found = goal.kind == "hoard" and goal.room in searched
        return is_hoard_found or any(find.id == goal.find for find in finds)

    def _went_home(self, pawn, move):
        self.may_play(pawn)
        self.require(pawn.square in self.floor.ways_out or self.setup.only_room, "not at a way out")
        self.someone_is_home = True
        pawn.leave()

    def _walled_in(self, pawn, move):
        pawn.leave()
        pawn.body = 0

    def _ended(self, _, move):
        self.end_turn()
        heroes = [one for one in self.standing() if one.is_hero and not one.is_bound]
        if move.numbers[0] == Ending.WON and not self.setup.only_room:
            self.require(self.someone_is_home, "won with nobody home")
            self.require(self.is_goal_met, "won without the goal")
        if move.numbers[0] == Ending.LOST:
            self.require(all(one.figure.id in self.setup.allies for one in heroes), "lost too soon")
