"""A quest's doors, searches and end, which with Reveal only take the fight to be over."""

from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.maps.chart import Square
from gmscreen.quest.play import exploring, going_on, picks
from gmscreen.quest.play.events import Died, Ending, Wounded
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.rounds import is_fighting
from gmscreen.quest.play.sight import known_doors
from gmscreen.quest.play.winning import goal_in_reach
from gmscreen.session.actions import campaign, fighting, playing
from gmscreen.session.actions.deeds import begin_deed, done, in_play
from gmscreen.session.decisions import ActionContext, ActionRun, Decision


def open_way(context: ActionContext, id: str) -> Decision:
    """Go through a door or round a corner, and with Reveal only on to the next thing to see."""
    run = _after_the_fight(context)
    if in_play(context).play.way == "reveal":
        _walk(run, id, stops_at_doors=True)
    else:
        run.do(partial(playing.go_through, id=id))
    return run.decision()


def go_on(context: ActionContext) -> Decision:
    """End the fight and open the nearest door, unless that end has brought news of its own.

    Where the only way on is a secret door, the party finds that first.
    """
    run = _after_the_fight(context)
    if not _has_news(run):
        quest = in_play(run.context)
        doorways = [] if going_on.unlocked_ways(quest) else going_on.hidden_doorways(quest)
        if doorways:
            run.do(partial(playing.search, square=doorways[0], what="secret doors"))
        ways = going_on.unlocked_ways(in_play(run.context))
        if ways:
            _walk(run, ways[0].id, stops_at_doors=False)
    if not run.length:
        raise GmError("There is no way onward that the party knows of.")
    return run.decision()


def _has_news(run: ActionRun) -> bool:
    """Whether the end of a fight has brought words to read, more monsters, or the goal."""
    quest = in_play(run.context)
    deeds = quest.play.deeds.last(run.length)
    is_at_the_goal = goal_in_reach(quest) or going_on.rooms_to_loot(quest, is_stuck=False)
    has_words = any(deed.say or deed.viewpoint for deed in deeds)
    return bool(deeds and (has_words or is_fighting(quest) or is_at_the_goal))


def search(context: ActionContext, square: Square) -> Decision:
    """Search a place for whatever is chosen."""
    run = _after_the_fight(context)
    run.do(partial(playing.choose_search, square=square))
    return run.decision()


def _after_the_fight(context: ActionContext) -> ActionRun:
    """With Reveal only, the monsters are beaten and the captive is freed."""
    run = ActionRun(context, "quest")
    if in_play(context).play.way != "reveal":
        return run
    if is_fighting(in_play(context)):
        run.do(fighting.win)
    captive = going_on.captive(in_play(run.context))
    if captive:
        run.do(partial(playing.join, id=captive.id))
    return run


def _walk(run: ActionRun, id: str, stops_at_doors: bool) -> None:
    """Go round corners until a door is opened or something is met. Bare stretches go untold.

    It halts where the next leg would cross a trap that was not on the way when it set out.
    """
    told = going_on.traps_before(in_play(run.context), id)
    while True:
        before = in_play(run.context)
        run.context.object(exploring.against_opening(before, id))
        step = exploring.go_through(before, id)
        after = before.during(step)
        has_doors = _doors_of(after) > _doors_of(before)
        onward = [way.id for way in going_on.unlocked_ways(after)]
        if stops_at_doors:
            known = {way.id for way in going_on.unlocked_ways(before)}
            onward = [] if has_doors else [way for way in onward if way not in known]
        is_door = id in before.scenario.doors
        is_last = is_door or not onward or going_on.calls_for_a_halt(before, after)
        is_last = is_last or not going_on.traps_before(after, onward[0]) <= told
        if not is_last:
            step = step.but(text=step.text if has_doors else "", say="")
        run.do(partial(done, quest=before, deed=step))
        now = in_play(run.context)
        (finished,) = now.play.deeds.last(1)
        has_twist = now.play.twists_ended != before.play.twists_ended or finished.say
        if is_last or has_twist:
            return
        id = onward[0]


def _doors_of(quest: Quest) -> int:
    return len(known_doors(quest.scenario, quest.play))


def finish(context: ActionContext, how: Ending) -> Decision:
    """End a quest whose fights stayed on the table, once it is known who died in them."""
    doing = begin_deed(context)
    dead = picks.the_dead(doing)
    run = ActionRun(context, "quest")
    if dead:
        doing.add(f"{listed(hero.name for hero in dead)} fell on the way.")
        for hero in dead:
            doing.add("", Wounded(figure=hero.id, wounds=doing.play.body(hero)), Died(hero=hero.id))
        run.do(lambda context: Decision("quest", doing.deed.text, [doing.deed]))
    is_anyone_left = any(map(doing.play.body, doing.play.heroes))
    run.do(partial(campaign.finish, how=how if is_anyone_left else "lost"))
    return run.decision()
