"""A recorded play as a log and as frames."""

from collections import Counter
from itertools import pairwise

import pytest

from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.frames import Playback
from gmscreen.quest.playtest.kernel.layout import Ending, Event
from gmscreen.quest.playtest.narration import ENDINGS, names_in
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.session.game_data import shipped_catalog, shipped_library
from tests.quest.test_playable import rolled

PLAYS = 4


@pytest.mark.parametrize("seed", range(12))
def test_films_tell_every_move_and_add_up_to_the_results(seed):
    packed = Packed(setup_of(rolled(seed, "2D6+6"), shipped_catalog(), shipped_library()))
    tactics = Tactics("reckless" if seed % 2 else "careful", loots=seed % 3 == 0)
    results = playtest(packed, tactics, PLAYS, seed, threads=1)
    deaths, endings = Counter(), Counter()
    for number in range(PLAYS):
        recording = record_play(packed, tactics, seed, number)
        film = Playback(packed.setup.quest, recording)
        assert all(line.end == following.start for line, following in pairwise(film.lines))
        assert film.lines[-1].end == len(recording.moves)
        walks = (line for line in film.lines if line.event == Event.STEPPED)
        steps = sum(int(line.text.split()[-1].rstrip(".")) for line in walks)
        assert steps == sum(move.event == Event.STEPPED for move in recording.moves)
        last = film.frames[-1]
        names = names_in(recording)
        assert len({names[id] for id in last.met}) == len(last.met)
        deaths.update(hero.id for hero in packed.party if not last.bodies[hero.id])
        endings[film.lines[-1].text] += 1
        for frame in film.frames[::40]:
            chart = film.chart(frame)
            for square in frame.squares.values():
                assert chart.floor[square].light == "lit"
                assert chart.marks[square].role in ("ally", "monster", "boss")
    assert deaths == Counter({hero.id: hero.deaths for hero in results.heroes})
    assert endings[ENDINGS[Ending.WON]] == results.successes
