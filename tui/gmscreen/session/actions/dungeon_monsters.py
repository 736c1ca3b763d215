"""Bringing the open dungeon up to date with the GM's miniatures and profiles."""

from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.state import Explored, Scored
from gmscreen.rolling.profiles import Profile
from gmscreen.session.actions.dungeons import TOPIC, agree_to, current
from gmscreen.session.decisions import ActionContext, Decision


def restock(context: ActionContext) -> Decision:
    """Play on with the miniatures that are owned now. Monsters already met stay."""
    waits = current(context).objective_waits
    event = Explored(miniatures=context.game_data.miniatures, objective_waits=waits)
    return Decision(TOPIC, "Changed the dungeon's miniatures", [event])


def set_profile(context: ActionContext, name: str, profile: Profile) -> Decision:
    """Give a profile to the monsters of a name, in each group that is still unbeaten."""
    dungeon = current(context)
    unbeaten = {one.group.id for one in dungeon.monsters.values() if one.left}

    def changed(group: Group) -> Group:
        if group.name != name or group.id not in unbeaten:
            return group
        return group.but(name=profile.name, profile=profile)

    encounters = {}
    for address, encounter in dungeon.encounters.items():
        groups = tuple(map(changed, encounter.groups))
        if groups != encounter.groups:
            encounters[address] = encounter.but(groups=groups)
    event = Explored(encounters=encounters, objective_waits=dungeon.objective_waits)
    slain = {
        one.id: changed(one.group).wounds
        for one in dungeon.monsters.values()
        if not one.left and changed(one.group) != one.group
    }
    stay_dead = Scored(wounds=slain, gone=tuple(sorted(dungeon.gone & slain.keys())))
    agree_to(context, [event, stay_dead])
    return Decision(TOPIC, f"Changed the profile of {profile.name}", [event, stay_dead])
