"""A long run of the referee: `python -m tests.playtest.checker PLAYS [QUEST_FILE ...]`."""

import sys
from collections import Counter
from pathlib import Path

from gmscreen.base.errors import GmError
from gmscreen.formats.importing import read_quest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.session.game_data import GameData
from tests.playtest.cases import ALL_TACTICS, CATALOG, case, drawn
from tests.playtest.referee import faults_in

_MOVES_SHOWN = 9


def plays_of(setup, seed):
    """One recording for each of the tactics."""
    packed = Packed(setup)
    return [record_play(packed, tactics, seed, k) for k, tactics in enumerate(ALL_TACTICS)]


def told(recording, fault):
    """The moves around a fault."""
    lines = []
    for index in range(max(0, fault.index - _MOVES_SHOWN), fault.index + 3):
        for move in recording.moves[index : index + 1]:
            mark = ">" if index == fault.index else " "
            what = getattr(move.what, "name", "")
            where = move.squares[0] if move.squares else move.numbers
            lines.append(
                f"{mark} {move.event.name} {move.who[-20:]} {move.whom[-20:]} {what} {where}"
            )
    return "\n".join(lines)


def quests_in(paths):
    box = GameData().box
    for path in paths:
        try:
            imported = read_quest(Path(path), CATALOG, box)
            quest = drawn(imported.scenario, imported.board)
            Packed(case(0, quest))
        except GmError as error:
            print(f"{path}: {error}")
        else:
            yield quest


def main(plays, paths):
    quests = list(quests_in(paths)) if paths else [None]
    broken = Counter()
    checked = moves = 0
    for number in range(-(-plays // len(ALL_TACTICS))):
        setup = case(number, quests[number % len(quests)])
        for k, recording in enumerate(plays_of(setup, number)):
            checked += 1
            moves += len(recording.moves)
            for fault in faults_in(setup, recording):
                if not broken[fault.rule]:
                    print(f"{fault.rule}: case {number}, play {k}\n{told(recording, fault)}")
                broken[fault.rule] += 1
    print(f"{checked:,} plays, {moves:,} moves, faults: {dict(broken) or 'none'}")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
