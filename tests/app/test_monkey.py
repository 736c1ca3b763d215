import pytest

from tests.app.monkey import monkey


@pytest.mark.parametrize("seed", [0, 2])
async def test_nothing_crashes_and_the_saved_session_is_the_live_one(seed):
    assert await monkey(seed, 150), "it changed nothing"


async def test_nothing_crashes_the_editor():
    assert "quest" in await monkey(1, 100, haunt="1fM")
