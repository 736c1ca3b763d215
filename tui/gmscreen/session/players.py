"""The players' view: a projection of the session that holds only what was revealed."""

from dataclasses import dataclass

from gmscreen.maps.scene import Scene
from gmscreen.session.state import State
from gmscreen.session.topics.registry import GAMES

WAITING = "The adventure has not begun."


@dataclass(frozen=True)
class PlayersView:
    """The open games as far as they are known, which is in front, and what the GM has shown."""

    scenes: dict[str, Scene]
    front: str
    shown: tuple[str, ...]

    @property
    def scene(self) -> Scene | None:
        """The game that is being played."""
        return self.scenes.get(self.front)


def players_view(state: State, prefer: str = "") -> PlayersView:
    """The view, with the preferred game in front if it has begun, else the one acted on last."""
    scenes = {}
    for name, game in GAMES.items():
        scene = state.of(name) and game.scene(state.of(name))
        if scene:
            scenes[name] = scene
    front = max(scenes, key=lambda game: (game == prefer, state.tips.latest[game]), default="")
    return PlayersView(scenes, front, tuple(slip.text for slip in state.tray.shown))
