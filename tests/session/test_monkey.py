import pytest

from tests.session.monkey import monkey


@pytest.mark.parametrize(
    ("seed", "topics"),
    [(0, {"quest", "dungeon"}), (1, {"dungeon"}), (2, {"quest"})],
)
def test_replay_is_live_and_every_export_is_sound(seed, topics):
    assert topics <= monkey(seed, 150)
