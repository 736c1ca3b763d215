"""The players' view: a projection of the session that holds only what was revealed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gmscreen.dungeon.drawing import scene_of as dungeon_scene
from gmscreen.maps.scene import Scene
from gmscreen.quest.views.scene import scene_of as quest_scene
from gmscreen.session.history.timeline import State

WAITING = "The adventure has not begun."
SCENES: dict[str, Callable[[Any], Scene | None]] = {"quest": quest_scene, "dungeon": dungeon_scene}


@dataclass(frozen=True)
class PlayersView:
    """The open quest and dungeon as far as they are known, which of them is in front, and what the GM has shown."""

    scenes: dict[str, Scene]
    front: str
    shown: tuple[str, ...]

    @property
    def scene(self) -> Scene | None:
        """The game that is being played."""
        return self.scenes.get(self.front)


def players_view(state: State, prefer: str = "") -> PlayersView:
    """The view of a state, with the preferred game in front if it has begun, else the one acted on last."""
    found = {game: scene_of(state.of(game)) for game, scene_of in SCENES.items() if state.of(game)}
    scenes = {game: scene for game, scene in found.items() if scene}
    front = max(scenes, key=lambda game: (game == prefer, state.tips.latest[game]), default="")
    return PlayersView(scenes, front, tuple(slip.text for slip in state.tray.shown))
