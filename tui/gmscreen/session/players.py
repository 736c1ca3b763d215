"""The players' view: a projection of the session that holds only what was revealed."""

from dataclasses import dataclass, replace

from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.scene import HeroSheet, Scene
from gmscreen.session.actions.camp import is_between_quests, stored_party
from gmscreen.session.state import SessionState
from gmscreen.session.timeline import Timeline
from gmscreen.session.topics.games import GAMES, game_named

WAITING = "The adventure has not begun."
_TOPICS_SEEN = {"quest": ("quest", "campaign"), "dungeon": ("dungeon",)}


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


def players_view(state: SessionState, prefer: str = "") -> PlayersView:
    """The view, with the preferred game in front if it has begun, else the one acted on last."""
    scenes = {game: scene for game in GAMES if (scene := _scene(state, game))}
    front = max(scenes, key=lambda game: (game == prefer, state.tips.latest[game]), default="")
    shown = tuple(roll.text for roll in state.tray.shown)
    in_dungeon = front == "dungeon" and prefer != "party"
    return PlayersView(scenes, front, shown, () if in_dungeon else _camp(state))


def live_view(timeline: Timeline, prefer: str = "") -> PlayersView:
    """The view for a screen that the players watch, which turns only when they see a change."""
    view = players_view(timeline.state(), prefer)
    if prefer in view.scenes or len(view.scenes) < len(GAMES):
        return view
    front = last_seen_to_change(timeline)
    camp = () if front == "dungeon" and prefer != "party" else _camp(timeline.state())
    return replace(view, front=front, camp=camp)


def last_seen_to_change(timeline: Timeline) -> str:
    """The game in which the players last saw a change.

    Going by the GM's last action would show them that something was done in secret.
    """
    after = timeline.state()
    for number in reversed(range(len(timeline.entries))):
        before = timeline.state(after=number)
        for game, topics in _TOPICS_SEEN.items():
            is_touched = any(
                before.tips.latest.get(one) != after.tips.latest.get(one) for one in topics
            )
            if is_touched and _seen(before, game) != _seen(after, game):
                return game
        after = before
    return ""


def _seen(state: SessionState, game: str) -> tuple[object, ...]:
    return _scene(state, game), _camp(state) if game == "quest" else ()


def _scene(state: SessionState, game: str) -> Scene | None:
    played = state.of(game)
    return game_named(game).scene(played) if played else None


def _camp(state: SessionState) -> tuple[HeroSheet, ...]:
    party = stored_party(state).party
    if not is_between_quests(state) or not party.heroes:
        return ()
    common = [party.common] if party.common.gold or party.common.inventory else []
    return tuple(map(sheet_view, (*party.heroes, *common)))
