"""A bot's play, made again at the table with the same dice and cards.

The long form is `python -m tests.playtest.differential PLAYS [FOLDER_OF_QUEST_FILES]`.

The table is told only what a GM tells it: deeds, dice, and what depends on squares, which is who
is reached by a spell, who climbs out of a pit, who finds no free square, who is walled in and who
has left. It works out the rest, and is compared with the kernel's own records before every turn.
"""

import sys
from collections import Counter, deque
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain, takewhile
from pathlib import Path

from gmscreen.base.errors import GmError, Objection
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play import newcomers, rounds
from gmscreen.quest.play.attempts import TREASURE_DECK
from gmscreen.quest.play.conditions import after_moment
from gmscreen.quest.play.deaths import dying
from gmscreen.quest.play.events import Attempt, Strike, Use
from gmscreen.quest.play.figures import is_for_one_use, living_monsters, spells_left
from gmscreen.quest.play.quest import fold
from gmscreen.quest.play.sight import ways_on
from gmscreen.quest.play.usables import usables
from gmscreen.quest.playtest.engine import PackedCopy
from gmscreen.quest.playtest.kernel.layout import UNLIMITED, Event, Sought, Status
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.scenario.board import bits
from gmscreen.rules import durations
from gmscreen.session.actions import deeds, fighting, playing
from gmscreen.session.decisions import AGREED, ActionContext
from gmscreen.session.state import blank_state
from tests.playtest.cases import ALL_TACTICS, table_case
from tests.playtest.checker import quests_in
from tests.playtest.coverage import EVERYTHING, covered_by, showcases
from tests.session.first_choices import game_data

_SOUGHT = {Sought.TRAPS: "traps", Sought.DOORS: "secret doors"}
_SKULL, _NO_SKULL = "1", "4"
_COMPARED = [
    "body",
    "attack_bonus",
    "defense_bonus",
    "miss_turns",
    "sleep",
    "extra_attacks",
    "afraid",
    "commanded",
    "in_pit",
]
_WALKING = (Event.ROLLED_MOVE, Event.STEPPED)
_MOVES_SHOWN = 18


class Difference(AssertionError):
    """The table and the kernel disagree."""


def require(condition, words):
    if not condition:
        raise Difference(words)


class Told:
    """Stands for an action's `Answers`: the kernel's throws in their order, and the `given`."""

    thrown_by = "everyone"
    real_dice = True

    def __init__(self, moves):
        self.given = {}
        self.throws = deque()
        for place, move in enumerate(moves):
            first, second, third = move.numbers
            if move.event == Event.ATTACKED:
                self._keep(place, second, third)
            elif move.event == Event.TRIED:
                self._keep(place, 1, str(second))
            elif move.event in (Event.DEFENDED, Event.THREW):
                self._keep(place, first, second)

    def _keep(self, place, dice, count):
        if dice:
            self.throws.append((place, dice, count))

    def to(self, question):
        if not question.is_throw:
            require(question.key in self.given, f"the table asks: {question.text}")
            return self.given[question.key]
        require(self.throws, f"only the table throws: {question.text}")
        _, dice, count = self.throws.popleft()
        if question.dice:
            asked = len(question.dice.dice)
        else:
            asked = question.counts[0 if question.sought == "total" else -1]
        require(asked == dice, f"dice: the kernel threw {dice} for: {question.text}")
        if question.dice and isinstance(count, int):
            return _SKULL * count + _NO_SKULL * (dice - count)
        return str(count)

    def next_place(self):
        return self.throws[0][0] if self.throws else sys.maxsize


@dataclass(frozen=True)
class Stacked(ActionContext):
    """Draws the treasure card with this text, if the table's deck still has one."""

    card: str = ""

    def roller(self, tree, override=None, asks=True):
        roller = super().roller(tree, override, asks)
        others = {row.text for row in self.game_data.library[TREASURE_DECK].rows} - {self.card}
        roller.withheld = {TREASURE_DECK: others}
        return roller


class Replay:
    """An event that the table has to be told of has a method of its name."""

    def __init__(self, packed, tactics, seed, number):
        self.packed = packed
        self.quest = packed.setup.quest
        self.recording = record_play(packed, tactics, seed, number)
        self.moves = self.recording.in_full
        self.told = Told(self.moves)
        self.place = 0
        self.active = None
        self.is_in_a_twist = False
        self.ids = {}
        self.squares = {}
        self._arrivals = len(self.quest.play.arrivals)
        self._agreed = {}
        self._kernel = PackedCopy(packed, tactics)
        self._kernel.record["recording"] = True
        self._play_again = partial(self._kernel.play, seed, range(number, number + 1))
        for move in takewhile(lambda move: move.event != Event.ROUND, self.recording.moves):
            if move.event == Event.PLACED:
                self.squares[move.who] = move.squares[0]

    def run(self):
        is_started = self.quest.play.started
        self.do(playing.change_way if is_started else playing.start, way="score")
        for place, move in enumerate(self.moves):
            self.place = place
            if move.event in (Event.STEPPED, Event.PLACED):
                self.squares[move.who] = move.squares[0]
            tell = getattr(self, f"_{move.event.name.lower()}", None)
            try:
                if tell:
                    tell(move)
            except (GmError, Objection) as objection:
                raise Difference(f"the table objects: {objection}") from objection

    def do(self, action, given=(), card="", **arguments):
        self.told.given = {AGREED: "", "climbs": "0", **dict(given)}
        state = blank_state().supposing(quest=self.quest)
        context = Stacked(state, game_data(), lambda _: 0, answers=self.told, card=card)
        self.quest = reduce(fold, action(context, **arguments).events, self.quest)

    def id(self, who):
        return self.ids.get(who, who)

    def following(self):
        """The moves after this one, up to the next turn."""
        later = (self.moves[place] for place in range(self.place + 1, len(self.moves)))
        return takewhile(lambda move: move.event != Event.TURN, later)

    def around(self):
        lines = [deed.text for deed in self.quest.play.deeds.last(4)]
        moves = [move for move in self.moves[: self.place + 1] if move.event not in _WALKING]
        for move in moves[-_MOVES_SHOWN:]:
            what = getattr(move.what, "name", getattr(move.what, "twist", ""))
            lines.append(f"  {move.event.name} {move.who} {move.whom} {what} {move.numbers}")
        return "\n".join(lines)

    # Turns and time

    def _turn(self, move):
        self._end_turn()
        self.compare()
        self.active = move.who
        if next(self.following(), move).event == Event.THREW:
            self.do(fighting.shake_off, id=self.id(move.who))

    def _ended(self, _):
        self._end_turn()
        self.compare()

    def _end_turn(self):
        """One whom the table still expects to act passes."""
        who, self.active = self.active, None
        if (
            who
            and rounds.is_fighting(self.quest)
            and self.id(who) in (one.id for one in rounds.yet_to_act(self.quest))
        ):
            self.do(fighting.pass_turn, id=self.id(who))

    def _time_passed(self, move):
        if self.quest.play.round < move.numbers[0]:
            self._end_turn()
        self.active = None

    def _waited(self, _):
        self._end_turn()
        before = self.quest.play.round
        self.do(fighting.end_round)
        if self.quest.play.round == before:  # The first is taken for the round that has just ended.
            self.do(fighting.end_round)

    # Exploring

    def _twisted(self, _):
        self.is_in_a_twist = True

    def _twist_over(self, _):
        self.is_in_a_twist = False

    def _opened(self, move):
        if move.who:
            self.do(playing.go_through, id=move.what.id)

    def _revealed(self, move):
        is_by_a_door = self.moves[self.place - 1].event in (Event.OPENED, Event.REVEALED)
        if self.is_in_a_twist or is_by_a_door or self.quest.play.revealed.issuperset(move.squares):
            return
        quest = self.quest
        ways = ways_on(quest.board, quest.scenario, quest.play)
        corners = [way for way in ways if way.id.startswith("corner") and way.spot in move.squares]
        require(corners, "the table knows of no such corner")
        x, y = self.squares[self.active or self.walker()]
        nearest = min(corners, key=lambda way: abs(way.spot[0] - x) + abs(way.spot[1] - y))
        self.do(playing.go_through, id=nearest.id)

    def walker(self):
        return next(move.who for move in self.moves[self.place :: -1] if move.event == Event.TURN)

    def _placed(self, move):
        if move.numbers[1] >= 0:
            arrivals = self.quest.play.arrivals
            require(self._arrivals < len(arrivals), "a monster comes only in the kernel")
            self.ids[move.who] = arrivals[self._arrivals].id
            self._arrivals += 1

    def _no_room(self, _):
        self.do(playing.change_body, id=self.quest.play.arrivals[self._arrivals].id, change=-999)
        self._arrivals += 1

    def _joined(self, move):
        self.do(playing.join, id=move.who)
        self.ids[move.who] = self.quest.play.heroes[-1].id

    def _went_home(self, move):
        self.active = None
        staying = [hero for hero in self.quest.play.heroes if hero.id != self.id(move.who)]
        deed = newcomers.set_party(self.quest.play, staying)
        self.do(deeds.done, quest=self.quest, deed=deed)

    def _searched(self, move):
        square = self.squares[move.who]
        if move.numbers[0] in _SOUGHT:
            self.do(playing.search, square=square, what=_SOUGHT[move.numbers[0]])
            return
        for chest in self.packed.caches[self.quest.board.area[square]]:
            if any(find.id not in self.quest.play.taken for find in chest.loot):
                square = min(chest.squares, default=square)
                break
        drawn = self.moves[self.place + 1]
        tried = Attempt(what="treasure", hero=self.id(move.who), square=square)
        self.do(playing.attempt, card=getattr(drawn.what, "text", ""), tried=tried)

    # Traps

    def _stepped(self, move):
        conditions = self.quest.play.conditions.get(self.id(move.who), ())
        for place, condition in enumerate(conditions):
            if condition.state == "in_pit":
                self.do(fighting.end_condition, {"effect": str(place)}, id=self.id(move.who))

    def _tried(self, move):
        self._handle(move, "disarm" if move.numbers[2] else "jump")

    def _sprang(self, move):
        if self.moves[self.place - 1].event not in (Event.TRIED, Event.SEARCHED):
            self._handle(move, "spring")

    def _handle(self, move, what):
        trap = move.what
        tried = Attempt(what=what, hero=self.id(move.who), square=trap.squares[0], trap=trap.id)
        self.do(playing.attempt, tried=tried)

    def _walled_in(self, move):
        if not any(hero.id == self.id(move.who) for hero in dying(self.quest.play)):
            self.do(playing.change_body, id=self.id(move.who), change=-999)
        self._died(move)

    # Fighting

    def _armed(self, move):
        blow = self.moves[self.place + 1]
        weapon = move.what.gear.id if move.what.gear else "unarmed"
        strike = Strike(attacker=self.id(move.who), defender=self.id(blow.whom), weapon=weapon)
        self.do(fighting.fight, tried=strike)

    def _used(self, move):
        user = self.id(move.who)
        if any(hero.id == user for hero in dying(self.quest.play)):
            self.do(fighting.tend, {"rescue": move.what.ref}, id=user)
            return
        sequel = list(self.following())
        targets = [move.whom]
        if move.what.hits_many:
            targets = [one.who for one in sequel if one.event == Event.REACHED]
        ruined = next((one.what.id for one in sequel if one.event == Event.RUINED), "")
        ids = tuple(map(self.id, targets))
        self.do(
            fighting.fight, tried=Use(user=user, card=move.what.ref, targets=ids, option=ruined)
        )

    def _died(self, move):
        if isinstance(self.recording.figures[move.who], Hero):
            self.do(fighting.tend, {"rescue": "", "heir": ""}, id=self.id(move.who))

    # Comparing

    def compare(self):
        """The kernel plays again, and keeps its records as they were at this move."""
        record = self._kernel.record
        record["event_count"], record["kept_at"] = 0, self.place
        self._play_again()
        state, play = record["kept_play"], self.quest.play
        require(self.told.next_place() >= self.place, "only the kernel throws")
        same("the round", int(state["clock"]), play.round)
        zones = self.packed.ground.zones
        floor = sum_of(zone.floor for zone in zones)
        seen = sum_of(zone.floor for bit, zone in enumerate(zones) if state["seen"] >> bit & 1)
        same("revealed squares", seen, self.quest.board.mask(play.revealed) & floor)
        pending = [
            note.id for bit, note in enumerate(self.packed.twists) if state["twists"] >> bit & 1
        ]
        same(
            "twists",
            pending,
            [one.id for one in self.packed.twists if one.id not in play.twists_ended],
        )
        standing = [hero for hero in play.heroes if hero.id not in play.dead and play.body(hero)]
        at_table = {one.id: one for one in (*standing, *living_monsters(self.quest))}
        records = zip(
            self.recording.figures, record["kept_figures"][: state["figure_count"]], strict=False
        )
        up = {self.id(who): figure for who, figure in records if figure["status"] == Status.UP}
        same("who stands", sorted(up), sorted(at_table))
        for id, figure in up.items():
            self._compare_figure(at_table[id], figure)

    def _compare_figure(self, figure, record):
        """Unless nothing that would be read has changed since they last agreed."""
        play = self.quest.play
        conditions = play.conditions.get(figure.id)
        in_kernel = (
            record[_COMPARED].item(),
            record["hand"],
            record["uses"].tobytes(),
            record["kit"],
        )
        time = conditions and (play.round, record["has_played"])
        read = figure, play.wounds.get(figure.id), play.cast, conditions, time, in_kernel
        if self._agreed.get(figure.id) != read:
            same(figure.id, self._in_kernel(record), self._at_table(figure, record))
            self._agreed[figure.id] = read

    def _in_kernel(self, figure):
        cards, uses = self.packed.cards.usables, figure["uses"]
        facts = dict(zip(_COMPARED, figure[_COMPARED].item(), strict=True))
        held = (bit.bit_length() - 1 for bit in bits(int(figure["hand"])))
        facts["cards"] = {cards[number].ref: int(uses[number]) for number in held}
        if figure["is_hero"]:
            sheet = self.packed.kits.sheets[figure["kit"]]
            facts["gear"] = sorted(gear.id for gear in sheet.gear)
        return facts

    def _at_table(self, figure, record):
        """The table counts a side's turns down together, and the kernel each as it ends."""
        play = self.quest.play
        conditions = play.conditions_of(figure)
        if record["has_played"] and rounds.is_fighting(self.quest):
            due = [one for one in conditions if one.since <= play.round]
            conditions = (
                *after_moment(due, durations.TURNS),
                *(c for c in conditions if c not in due),
            )
        states = Counter(condition.state for condition in conditions)
        facts = {
            "body": play.body(figure),
            "attack_bonus": sum(condition.attack for condition in conditions),
            "defense_bonus": sum(condition.defend for condition in conditions),
            "miss_turns": sum(one.turns for one in conditions if one.state == "delayed"),
            "sleep": sum(one.mind_target for one in conditions if one.state == "asleep"),
            "extra_attacks": sum(
                one.state == "extra_attack" and not one.turns for one in conditions
            ),
            **{state: states[state] for state in ("afraid", "commanded", "in_pit")},
            "cards": dict(self._cards_of(figure)),
        }
        if isinstance(figure, Hero):
            facts["gear"] = sorted(gear.id for gear in figure.gear)
        return facts

    def _cards_of(self, figure):
        """Those that the bots can play, with their uses."""
        spells = Counter(spell.id for spell in spells_left(self.quest, figure))
        for usable in usables(self.quest, figure):
            if self.packed.cards.number(usable) is None:
                continue
            if usable.item and (figure.reads_scrolls or not usable.is_scroll):
                yield usable.ref, sum(map(usable.item.is_like, figure.inventory))
            elif usable.kind == "spell":
                yield (
                    usable.ref,
                    spells[usable.card.id] if is_for_one_use(usable.card) else UNLIMITED,
                )
            elif usable.kind == "power":
                yield usable.ref, 1


def sum_of(masks):
    return reduce(int.__or__, masks, 0)


def same(what, in_kernel, at_table):
    if in_kernel == at_table:
        return
    if isinstance(in_kernel, dict):
        for key, value in in_kernel.items():
            same(f"{key}: {what}", value, at_table.get(key))
    raise Difference(f"{what}: {in_kernel} in the kernel, {at_table} at the table")


def cases(numbers, quests):
    """A packed quest, tactics and a seed for each number. Every other is of one of any `quests`."""
    for number in numbers:
        quest = quests[number // 2 % len(quests)] if quests and number % 2 else None
        yield Packed(table_case(number, quest)), ALL_TACTICS[number // 2 % len(ALL_TACTICS)], number


def main(plays, folder=None):
    """`plays` is how many, or a range such as 500-1000. The showcases go before play 0."""
    first, _, last = plays.rpartition("-")
    numbers = range(int(first or 0), int(last))
    quests = list(quests_in(sorted(Path(folder).iterdir()))) if folder else []
    missing = set(EVERYTHING if 0 in numbers else ())
    played = different = 0
    for packed, tactics, seed in chain(showcases() if missing else (), cases(numbers, quests)):
        replay = Replay(packed, tactics, seed, 0)
        played += 1
        try:
            replay.run()
        except Difference as difference:
            different += 1
            print(f"Play {seed}: {difference}\n{replay.around()}", flush=True)
        missing -= covered_by(replay.recording)
    print(f"{played:,} plays, of which {different} differ. Not covered: {sorted(missing)}")
    return bool(different or missing)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
