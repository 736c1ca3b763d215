"""The players' view: a projection of the session that holds only what was revealed."""

from dataclasses import dataclass

from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.scene import HeroSheet, Scene
from gmscreen.session.actions.camp import is_between_quests, stored_party
from gmscreen.session.state import State
from gmscreen.session.topics.games import GAMES, game_named

WAITING = "The adventure has not begun."


@dataclass(frozen=True)
class PlayersView:
    """The open games as far as they are known, which is in front, and what the GM has shown."""

    scenes: dict[str, Scene]
    front: str
    shown: tuple[str, ...]
    camp: tuple[HeroSheet, ...] = ()
    """The heroes' sheets, while they are between quests and no dungeon is in front."""

    @property
    def scene(self) -> Scene | None:
        """The game that is being played."""
        return self.scenes.get(self.front)


def players_view(state: State, prefer: str = "") -> PlayersView:
    """The view, with the preferred game in front if it has begun, else the one acted on last."""
    scenes = {}
    for name in GAMES:
        scene = state.of(name) and game_named(name).scene(state.of(name))
        if scene:
            scenes[name] = scene
    front = max(scenes, key=lambda game: (game == prefer, state.tips.latest[game]), default="")
    shown = tuple(slip.text for slip in state.tray.shown)
    in_dungeon = front == "dungeon" and prefer != "party"
    return PlayersView(scenes, front, shown, () if in_dungeon else _camp(state))


def _camp(state: State) -> tuple[HeroSheet, ...]:
    party = stored_party(state).party
    if not is_between_quests(state) or not party.heroes:
        return ()
    common = [party.common] if party.common.gold or party.common.inventory else []
    return tuple(map(sheet_view, (*party.heroes, *common)))
